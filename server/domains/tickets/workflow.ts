import { type Decision, outcomeOf, waitsFor } from '@contract/tickets';
import type { Context } from '../../engine/context';
import { forbidden, refusal } from '../../engine/errors';
import { actorName, addOperation } from '../../engine/operationLog';
import type { Stored } from '../../engine/tables';
import type { Details } from './details';
import { approversOf, type Level } from './flows';
import { grantAccess } from './grant';
import { askApprovers, passOnComment, refreshParticipants, retireNotices, tellApplicant } from './notices';
import type { Step, Ticket } from './tickets';

export const decisionEvent = (ticketId: string): string => `tickets/${ticketId}`;

interface Actor {
  id: string | null;
  name: string;
}

function progressInWords(ticket: Ticket, { t }: Context): string {
  return t(`ticket.progress.${outcomeOf(ticket)}`, { level: ticket.approval_step });
}

/**
 * Each step goes into the conversation, and into the operation log of the ticket's own organisation, wherever the
 * person who took it belongs.
 */
function recordStep(ticket: Ticket, before: Ticket | undefined, actor: Actor, context: Context): void {
  const event = before && ticket.state !== 'open' ? ticket.state : 'opened';
  context.records('ticketComments').insert({ ticket: ticket.id, user: actor.id, user_display: actor.name, event });
  addOperation(context.within(ticket.org_id), context.modelOf('tickets'), {
    action: before ? 'update' : 'create',
    record: ticket,
    changes: {
      process_map: { old: before ? progressInWords(before, context) : '', new: progressInWords(ticket, context) },
    },
  });
}

function handToApprovers(ticket: Ticket, context: Context): void {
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
  return { strategy: level.strategy, state: 'notified', assignees, assignees_display: names };
}

/** Two levels mean two people where anybody else can still decide the second, so a repeated click cannot pass both. */
function without(step: Step, userId: string | null, context: Context): Step {
  const place = step.assignees.indexOf(userId ?? '');
  const hasOther = approversOf(step, context).some((id) => id !== userId && step.assignees.includes(id));
  if (place < 0 || !hasOther) return step;
  return {
    ...step,
    assignees: step.assignees.toSpliced(place, 1),
    assignees_display: step.assignees_display.toSpliced(place, 1),
  };
}

export interface Opening {
  id?: string;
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
  recordStep(ticket, undefined, { id: values.applicant, name }, context);
  handToApprovers(ticket, context);
  refreshParticipants(ticket, context);
  return ticket;
}

function requireOpen(ticket: Ticket, { t }: Context): void {
  if (ticket.status === 'closed') throw refusal(400, 'ticket_closed', t('ticket.alreadyClosed'));
}

/** Applies a decision to an open ticket's current level, without asking who may take it. */
export function settle(before: Ticket, decision: Decision, context: Context): void {
  const { time } = context.request;
  const actor = { id: context.signedIn?.id ?? null, name: actorName(context) };
  const goesOn = decision === 'approved' && before.approval_step < before.process_map.length;
  const tickets = context.unscoped().records('tickets');
  tickets.set(before, {
    state: decision,
    date_updated: time,
    ...(goesOn ? { approval_step: 2 } : { status: 'closed' }),
    process_map: before.process_map.map((step, index) => {
      if (index === before.approval_step - 1)
        return { ...step, state: decision, decided: { by: actor.id ?? '', name: actor.name, time } };
      return goesOn ? without(step, actor.id, context.within(before.org_id)) : step;
    }),
  });
  const ticket = tickets.get(before.id);
  const { details } = ticket;
  recordStep(ticket, before, actor, context);
  retireNotices(before, context);
  if (goesOn) handToApprovers(ticket, context);
  else if (decision === 'approved' && (details.type === 'apply_asset' || details.type === 'apply_application'))
    grantAccess(ticket, details, context);
  if (decision !== 'closed') tellApplicant(ticket, decision, context);
  refreshParticipants(ticket, context);
  context.afterCommit(() => context.services.events.emit(decisionEvent(ticket.id)));
}

/** The caller's decision. Transactions never interleave, so the second of two approvers finds the level settled. */
export function decide(ticket: Ticket, decision: Decision, context: Context): void {
  const { caller, t } = context;
  requireOpen(ticket, context);
  if (decision === 'closed') {
    if (ticket.applicant !== caller.id) throw forbidden(t('ticket.notApplicant'));
  } else {
    const step = ticket.process_map[ticket.approval_step - 1];
    if (!step || !waitsFor(ticket, caller.id)) throw forbidden(t('ticket.notApprover'));
    if (!approversOf(step, context.within(ticket.org_id)).includes(caller.id)) throw forbidden(t('ticket.roleLost'));
  }
  settle(ticket, decision, context);
}

export function reply(ticket: Ticket, body: string, context: Context): Stored<'ticketComments'> {
  requireOpen(ticket, context);
  passOnComment(ticket, body, context);
  refreshParticipants(ticket, context);
  return context
    .records('ticketComments')
    .insert({ ticket: ticket.id, user: context.caller.id, user_display: actorName(context), body });
}
