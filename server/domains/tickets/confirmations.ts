import { once } from 'node:events';
import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import {
  type CloseCause,
  CONFIRMATION_TYPES,
  type Decision,
  type Outcome,
  outcomeOf,
  type TicketType,
} from '@contract/tickets/tickets';
import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { defineWrite } from '../../engine/work/writes';
import { findReferenced, referenced, ticketsInProgress } from '../common/beyondScope';
import { ownOrganisationsOf } from '../identity/membership';
import { isValidUser } from './approvers';
import type { Details } from './details';
import { asApplicant } from './history';
import { isRuleLifted } from './holdingRules';
import type { Ticket } from './tickets';
import { decisionEvent, openTicket, settle } from './workflow';

/** Nobody still waits for a confirmation after this long, and approving it then would be a guess. */
const LIFETIME = 60 * 60 * 1000;

/** What is held until a reviewer decides. All but `command` and `username` are ids. */
export type Confirmation = {
  applicant: string;
  reviewers: readonly string[];
  /** The rule that holds it. The ticket closes when that no longer asks for approval. */
  rule?: string;
  /** For a batch command, whose reviewer has to see every host in one ticket. */
  otherAssets?: readonly string[];
  /** The name that the connection signs in with, which need not be the system user's own. */
  username?: string;
} & (
  | { type: 'login_confirm' }
  | { type: 'login_asset_confirm'; asset: string; systemUser: string }
  | { type: 'command_confirm'; asset: string; systemUser: string; command: string; session: string; rule: string }
);

function detailsOf(held: Confirmation, context: Context): Details {
  const { address, time } = context.request;
  if (held.type === 'login_confirm')
    return { type: held.type, apply_login_ip: address, apply_login_city: '', apply_login_datetime: time };
  const user = context.describe('users', held.applicant);
  const asset = [held.asset, ...(held.otherAssets ?? [])].map((id) => context.describe('assets', id)).join(', ');
  const systemUser = held.username
    ? `${context.lookup('systemUsers', held.systemUser)?.name}(${held.username})`
    : context.describe('systemUsers', held.systemUser);
  if (held.type === 'login_asset_confirm')
    return { type: held.type, apply_login_user: user, apply_login_asset: asset, apply_login_system_user: systemUser };
  return {
    type: held.type,
    apply_run_user: user,
    apply_run_asset: asset,
    apply_run_system_user: systemUser,
    apply_run_command: held.command,
    apply_from_session_id: held.session,
    apply_from_cmd_filter_id: context.lookup('commandRules', held.rule)?.filter ?? '',
    apply_from_cmd_filter_rule_id: held.rule,
  };
}

/** Opens the ticket, tells the reviewers and returns its id. Throws a `Refusal` when no reviewer can sign in. */
export function openConfirmation(context: Context, held: Confirmation): string {
  const asset = held.type === 'login_confirm' ? undefined : context.lookup('assets', held.asset);
  const organisationId = asset?.org_id ?? ownOrganisationsOf(context, held.applicant)[0] ?? ROOT_ORGANISATION_ID;
  const username = context.lookup('users', held.applicant)?.username ?? '';
  return openTicket(
    {
      title: context.t(`ticket.title.${held.type}`, { username, hostname: asset?.hostname ?? '' }),
      applicant: held.applicant,
      rule: held.rule,
      details: detailsOf(held, context),
      levels: [{ strategy: 'custom_user', assignees: held.reviewers }],
    },
    context.within(organisationId),
  ).id;
}

export function confirmationOutcome(context: Context, ticketId: string): Outcome {
  const ticket = findReferenced(context, 'tickets', ticketId);
  return ticket ? outcomeOf(ticket) : 'closed';
}

/** Closes a ticket for a cause, or else as withdrawn by its applicant. One that has been decided stays as it is. */
export function closeConfirmation(context: Context, ticketId: string, cause?: CloseCause): void {
  const ticket = findReferenced(context, 'tickets', ticketId);
  if (ticket?.status !== 'open') return;
  settle(ticket, 'closed', cause ? context.as(undefined) : asApplicant(ticket, context), cause);
}

/** Why a ticket ended without approval, as a sentence for whoever waited. */
export function whyNotApproved(context: Context, ticketId: string): string {
  const ticket = referenced(context, 'tickets', ticketId);
  if (ticket.cause) return context.t(`ticket.event.${ticket.cause}`);
  const name = ticket.process_map[0]?.decided?.name ?? '';
  return context.t(ticket.state === 'rejected' ? 'ticket.event.rejected' : 'ticket.event.closed', { name });
}

/** What can end a wait from the side of whoever waits. */
interface Interruptions {
  withdrawn?: AbortSignal;
  disconnected?: AbortSignal;
}

/** Whether a ticket's rule is still the one that decides about what waits. */
export type StillHeld = (context: Context) => boolean;

export const askForConfirmation = defineWrite('askForConfirmation', openConfirmation);

export const giveUpConfirmation = defineWrite(
  'giveUpConfirmation',
  (context, { id, cause }: { id: string; cause?: CloseCause }) => closeConfirmation(context, id, cause),
);

/** Only whoever waits knows what the rule was matched against, so each looks for themselves. */
const RULES_CHANGED = 'approvalRulesChanged';

/** Call it outside a transaction. When it is interrupted or the server stops, the ticket is closed. */
export async function awaitConfirmation(
  context: Context,
  ticketId: string,
  isStillHeld: StillHeld,
  { withdrawn, disconnected }: Interruptions,
): Promise<Decision> {
  const { events, background } = context.services;
  const known = confirmationOutcome(context, ticketId);
  if (known !== 'pending') return known;
  const signal = AbortSignal.any([withdrawn, disconnected, background.signal].filter((each) => each !== undefined));
  const lookAgain = (): void =>
    background.run(
      () => context.transaction(isStillHeld) || giveUpConfirmation(context, { id: ticketId, cause: 'rule_lifted' }),
    );
  events.on(RULES_CHANGED, lookAgain);
  await once(events, decisionEvent(ticketId), { signal })
    .catch(() => {
      const cause = background.signal.aborted ? 'server_stopped' : withdrawn?.aborted ? undefined : 'disconnected';
      return giveUpConfirmation(context, { id: ticketId, cause });
    })
    .finally(() => events.off(RULES_CHANGED, lookAgain));
  const outcome = confirmationOutcome(context, ticketId);
  return outcome === 'pending' || signal.aborted ? 'closed' : outcome;
}

/** Why there is no longer any point in deciding an open confirmation, if so. */
export function overtakenBy(ticket: Ticket, context: Context): CloseCause | undefined {
  if (ticket.date_created < context.request.time - LIFETIME) return 'timed_out';
  if (!isValidUser(ticket.applicant, context)) return 'applicant_barred';
  return isRuleLifted(ticket, context) ? 'rule_lifted' : undefined;
}

function openOfTypes(types: readonly TicketType[], context: Context): Ticket[] {
  return ticketsInProgress(context).all(isIn('type', types));
}

export function closeOvertakenConfirmations(context: Context): void {
  for (const ticket of openOfTypes(CONFIRMATION_TYPES, context)) {
    const cause = overtakenBy(ticket, context);
    if (cause) closeConfirmation(context, ticket.id, cause);
  }
  context.afterCommit(() => context.services.events.emit(RULES_CHANGED));
}

/** No terminal outlives the server, so what one was waiting for can no longer happen. */
export function closeTerminalConfirmations(context: Context): void {
  for (const { id } of openOfTypes(['login_asset_confirm', 'command_confirm'], context))
    closeConfirmation(context, id, 'server_stopped');
}
