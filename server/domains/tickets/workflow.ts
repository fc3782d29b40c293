import { type CloseCause, type Decision, waitsFor } from '@contract/tickets/tickets';
import type { Context } from '../../engine/requests/context';
import { forbidden, refusal } from '../../engine/requests/errors';
import { actorName } from '../../engine/records/operationLog';
import { recheckSoon } from '../../engine/work/system';
import type { Stored } from '../../engine/models/tables';
import { referenced, ticketsInProgress } from '../common/beyondScope';
import { ableApprovers, approversOf, isValidUser, type Level } from './approvers';
import { type Details, isAccessRequest, termsOf } from './details';
import { grantAccess } from './grant';
import { asApplicant, recordStep } from './history';
import { narrow, type Narrowing } from './narrowing';
import { askApprovers, passOnComment, refreshParticipants, retireNotices, tellApplicant } from './notices';
import type { Step, Ticket } from './tickets';

export const decisionEvent = (ticketId: string): string => `tickets/${ticketId}`;

export function handToApprovers(ticket: Ticket, context: Context): void {
  for (const user of ticket.process_map[ticket.approval_step - 1]?.assignees ?? []) {
    if (context.lookup('users', user)) context.records('ticketAssignees').create({ ticket: ticket.id, user });
  }
  askApprovers(ticket, context);
}

/** Nobody approves their own ticket while somebody else can. */
function stepFor(level: Level, applicant: string, context: Context): Step {
  const approvers = approversOf(level, context);
  if (approvers.length === 0) throw refusal(400, 'no_approver', context.t('ticket.noApprover'));
  const others = approvers.filter((id) => id !== applicant);
  const assignees = others.length > 0 ? others : approvers;
  const names = assignees.map((id) => context.describe('users', id));
  return {
    strategy: level.strategy,
    state: 'notified',
    assignees,
    assignees_display: names,
    asks_owners: level.asks_owners,
  };
}

export function without(step: Step, userId: string): Step {
  const place = step.assignees.indexOf(userId);
  if (place < 0) return step;
  return {
    ...step,
    assignees: step.assignees.toSpliced(place, 1),
    assignees_display: step.assignees_display.toSpliced(place, 1),
  };
}

/** Two levels mean two people, where anybody else can still decide the second. */
function afterFirstLevel(step: Step, firstApprover: string, context: Context): Step {
  const hasOther = approversOf(step, context).some((id) => id !== firstApprover && step.assignees.includes(id));
  return hasOther ? without(step, firstApprover) : step;
}

export interface Opening {
  id?: string;
  rule?: string;
  title: string;
  comment?: string;
  applicant: string;
  details: Details;
  levels: readonly Level[];
}

/** Opens a ticket in the context's organisation. */
export function openTicket({ levels, ...values }: Opening, context: Context): Ticket {
  const name = context.describe('users', values.applicant);
  const ticket = context
    .records('tickets')
    .insert({
      ...values,
      type: values.details.type,
      applicant_display: name,
      org_id: context.organisationId,
      process_map: levels.map((level) => stepFor(level, values.applicant, context)),
    });
  recordStep('opened', undefined, ticket, asApplicant(ticket, context));
  handToApprovers(ticket, context);
  refreshParticipants(ticket, context);
  return ticket;
}

export function requireOpen(ticket: Ticket, { t }: Context): void {
  if (ticket.status === 'closed') throw refusal(400, 'ticket_closed', t('ticket.alreadyClosed'));
}

/** Applies a decision to an open ticket's current level, without asking who may take it. */
export function settle(before: Ticket, decision: Decision, context: Context, cause?: CloseCause): void {
  const { time } = context.request;
  const actor = { id: context.signedIn?.id ?? '', name: actorName(context) };
  const goesOn = decision === 'approved' && before.approval_step < before.process_map.length;
  ticketsInProgress(context).set(before, {
    state: decision,
    cause,
    needs_approver: false,
    date_updated: time,
    ...(goesOn ? { approval_step: 2 } : { status: 'closed' }),
    process_map: before.process_map.map((step, index) => {
      if (index === before.approval_step - 1)
        return { ...step, state: decision, decided: { by: actor.id, name: actor.name, time } };
      return goesOn ? afterFirstLevel(step, actor.id, context.within(before.org_id)) : step;
    }),
  });
  const ticket = referenced(context, 'tickets', before.id);
  const { details } = ticket;
  recordStep(cause ?? decision, before, ticket, context);
  retireNotices(before, context);
  if (goesOn) handToApprovers(ticket, context);
  else if (decision === 'approved' && isAccessRequest(details)) grantAccess(ticket, termsOf(details), context);
  // The second level's approvers were chosen at the start, and may have gone since.
  if (goesOn) recheckSoon(context);
  if (decision !== 'closed') tellApplicant(ticket, decision, context);
  refreshParticipants(ticket, context);
  context.afterCommit(() => context.services.events.emit(decisionEvent(ticket.id)));
}

/**
 * The caller's decision, for the level that they were looking at. Transactions never interleave, so the second of two
 * approvers, or of two clicks, finds that level settled.
 */
export function decide(
  ticket: Ticket,
  decision: Decision,
  context: Context,
  level = ticket.approval_step,
  narrowing: Narrowing = {},
): void {
  const { caller, t } = context;
  requireOpen(ticket, context);
  if (decision === 'closed') {
    if (ticket.applicant !== caller.id) throw forbidden(t('ticket.notApplicant'));
  } else {
    if (level !== ticket.approval_step)
      throw refusal(400, 'other_level', t('ticket.otherLevel', { level, current: ticket.approval_step }));
    if (!waitsFor(ticket, caller.id)) throw forbidden(t('ticket.notApprover'));
    if (!ableApprovers(ticket, context).includes(caller.id)) throw forbidden(t('ticket.roleLost'));
    // An expiry passes up to a minute before the request is withdrawn.
    if (decision === 'approved' && ticket.applicant && !isValidUser(ticket.applicant, context))
      throw refusal(400, 'applicant_barred', t('ticket.applicantBarred'));
  }
  settle(narrow(ticket, narrowing, context), decision, context);
}

export function reply(ticket: Ticket, body: string, context: Context): Stored<'ticketComments'> {
  requireOpen(ticket, context);
  passOnComment(ticket, body, context);
  refreshParticipants(ticket, context);
  return context
    .records('ticketComments')
    .insert({ ticket: ticket.id, user: context.caller.id, user_display: actorName(context), body });
}
