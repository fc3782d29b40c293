import { once } from 'node:events';
import { sql } from 'kysely';
import { ROOT_ORGANISATION_ID } from '@contract/identity';
import { CONFIRMATION_TYPES, type Decision, type Outcome, outcomeOf } from '@contract/tickets';
import { allOf, type Condition, equals, isIn } from '../../engine/conditions';
import type { Context } from '../../engine/context';
import { membershipsOf } from '../identity/membership';
import type { Details } from './details';
import { decisionEvent, openTicket, settle } from './workflow';

/** Nobody still waits for a confirmation after this long, and approving it then would be a guess. */
const LIFETIME = 60 * 60 * 1000;

/** What is held until a reviewer decides. All but `command` and `username` are ids. */
export type Confirmation = {
  applicant: string;
  reviewers: readonly string[];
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
  const organisationId = asset?.org_id ?? membershipsOf(context, held.applicant)[0]?.org ?? ROOT_ORGANISATION_ID;
  const username = context.lookup('users', held.applicant)?.username ?? '';
  return openTicket(
    {
      title: context.t(`ticket.title.${held.type}`, { username, hostname: asset?.hostname ?? '' }),
      applicant: held.applicant,
      details: detailsOf(held, context),
      levels: [{ strategy: 'custom_user', assignees: held.reviewers }],
    },
    context.within(organisationId),
  ).id;
}

export function confirmationOutcome(context: Context, ticketId: string): Outcome {
  const ticket = context.unscoped().records('tickets').find(ticketId);
  return ticket ? outcomeOf(ticket) : 'closed';
}

function closeOpen(context: Context, which: Condition): void {
  const open = context
    .unscoped()
    .records('tickets')
    .all(allOf([equals('status', 'open'), which]));
  for (const ticket of open) settle(ticket, 'closed', context);
}

/** For when whoever waited has given up. A ticket that has been decided stays as it is. */
export function withdrawConfirmation(context: Context, ticketId: string): void {
  closeOpen(context, equals('tickets.id', ticketId));
}

/** Call it outside a transaction. When `givenUp` aborts or the server stops, the ticket is withdrawn. */
export async function awaitConfirmation(context: Context, ticketId: string, givenUp: AbortSignal): Promise<Decision> {
  const { events, background } = context.services;
  const known = confirmationOutcome(context, ticketId);
  if (known !== 'pending') return known;
  const signal = AbortSignal.any([givenUp, background.signal]);
  await once(events, decisionEvent(ticketId), { signal }).catch(() =>
    context.transaction((later) => withdrawConfirmation(later, ticketId)),
  );
  const outcome = confirmationOutcome(context, ticketId);
  return outcome === 'pending' || signal.aborted ? 'closed' : outcome;
}

export function closeStaleConfirmations(context: Context): void {
  closeOpen(context, allOf([isIn('type', CONFIRMATION_TYPES), sql`date_created < ${context.request.time - LIFETIME}`]));
}

/** No terminal outlives the server, so what one was waiting for can no longer happen. */
export function closeTerminalConfirmations(context: Context): void {
  closeOpen(context, isIn('type', ['login_asset_confirm', 'command_confirm']));
}
