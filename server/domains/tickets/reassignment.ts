import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { UndecidedTicket } from '@contract/tickets/tickets';
import { allOf, anyOf, type Condition, contains, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { forbidden, invalidField, refusal } from '../../engine/requests/errors';
import { text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseBody } from '../../engine/records/input';
import { presenter } from '../../engine/records/output';
import { defineOperation, type Route } from '../../engine/requests/route';
import { admin, signedIn } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { allUsers, ticketsInProgress } from '../common/beyondScope';
import { ableApprovers, adminsFor } from './approvers';
import { recordStep } from './history';
import { askAdminsToReassign, refreshParticipants, retireAdminNotices, retireNotices } from './notices';
import { type Step, type Ticket, tickets } from './tickets';
import { handToApprovers, requireOpen, without } from './workflow';

const MOST_SUGGESTIONS = 10;

const fields = { assignees: list(text({ required: true, max: 36 }), { min: 1, max: 100 }) };

/** Marks the open tickets that nobody can decide and tells the admins, once each. An approver may also come back. */
export function findStrandedTickets(context: Context): void {
  const records = ticketsInProgress(context);
  for (const before of records.all()) {
    const isStranded = ableApprovers(before, context).length === 0;
    if (isStranded === before.needs_approver) continue;
    records.set(before, { needs_approver: isStranded, shows_to_admins: true });
    const ticket = records.get(before.id);
    if (isStranded) {
      recordStep('stranded', before, ticket, context);
      askAdminsToReassign(ticket, context);
    } else {
      retireAdminNotices(ticket, context);
    }
    refreshParticipants(ticket, context);
  }
}

/** Takes people off the levels that the organisation's tickets have yet to pass. */
export function leaveTickets(userIds: ReadonlySet<string>, context: Context): void {
  const records = ticketsInProgress(context);
  for (const ticket of records.all({ org_id: context.organisationId })) {
    const leavers = ticket.process_map.flatMap(({ assignees }) => assignees.filter((id) => userIds.has(id)));
    if (leavers.length === 0) continue;
    const steps = ticket.process_map.map((step) => (step.decided ? step : leavers.reduce(without, step)));
    records.set(ticket, { process_map: steps });
    for (const user of leavers) context.records('ticketAssignees').erase({ ticket: ticket.id, user });
  }
}

/** Only a ticket that nobody can decide, so that no admin takes one away from the approvers whom its flow names. */
function ticketToReassign(context: Context): Ticket {
  const ticket = context.records('tickets').get(context.parameter('ticket'));
  if (!adminsFor(ticket, context).includes(context.caller.id)) throw forbidden(context.t('ticket.cannotReassign'));
  requireOpen(ticket, context);
  if (ableApprovers(ticket, context).length > 0) throw refusal(400, 'has_approver', context.t('ticket.hasApprover'));
  return ticket;
}

/** Those who belong to the ticket's organisation and can sign in, apart from its applicant. */
function candidatesFor({ org_id: org, applicant }: Ticket, context: Context): Condition {
  const members = context.records('organisationMembers').select('user', { org });
  return allOf([
    equals('users.is_active', 1),
    sql`users.date_expired > ${context.request.time} and users.id is not ${applicant}`,
    org === ROOT_ORGANISATION_ID ? undefined : anyOf([sql`users.role != 'User'`, sql`users.id in (${members})`]),
  ]);
}

function reassign(before: Ticket, assignees: string[], context: Context): Ticket {
  const records = context.records('tickets');
  const step: Step = {
    strategy: 'custom_user',
    state: 'notified',
    assignees,
    assignees_display: assignees.map((id) => context.describe('users', id)),
  };
  records.set(before, {
    process_map: before.process_map.with(before.approval_step - 1, step),
    needs_approver: false,
    date_updated: context.request.time,
  });
  const ticket = records.get(before.id);
  recordStep('reassigned', before, ticket, context);
  retireNotices(before, context);
  handToApprovers(ticket, context);
  refreshParticipants(ticket, context);
  return ticket;
}

/** Tickets span organisations, so these check the caller's role in the ticket's own. */
export const reassignmentRoutes: Route[] = [
  defineOperation('undecidedTickets', {
    rule: admin,
    run: (context): UndecidedTicket[] =>
      ticketsInProgress(context)
        .all(context.isRoot ? undefined : { org_id: context.organisationId })
        .filter((ticket) => adminsFor(ticket, context).includes(context.caller.id))
        .map((ticket) => ({ title: ticket.title, approvers: ableApprovers(ticket, context) })),
  }),
  defineOperation('suggestApprovers', {
    rule: signedIn,
    run(context) {
      const term = context.request.query.search?.trim() ?? '';
      const ticket = ticketToReassign(context);
      const everybody = allUsers(context);
      const members = context.records('organisationMembers').select('user', { org: ticket.org_id });
      // System admins are named as approvers everywhere. Any other outsider is found by their whole username.
      const isKnown =
        context.caller.role === 'Admin' ? undefined : sql`(users.role = 'Admin' or users.id in (${members}))`;
      const byPart = allOf([isKnown, anyOf([contains('name', term), contains('username', term)])]);
      const matches = anyOf([byPart, everybody.hasNames({ username: term })]);
      return everybody
        .all(allOf([candidatesFor(ticket, context), matches]), { limit: MOST_SUGGESTIONS })
        .map(({ id, name, username }) => ({ id, name, username }));
    },
  }),
  defineOperation('reassignTicket', {
    rule: signedIn,
    run(context) {
      const ticket = ticketToReassign(context);
      const assignees = [...new Set(parseBody(fields, context).assignees)];
      const fitting = allOf([candidatesFor(ticket, context), isIn('users.id', assignees)]);
      if (allUsers(context).count(fitting) < assignees.length)
        throw invalidField('assignees', context.t('ticket.unfitApprover'));
      return presenter(tickets, context)(reassign(ticket, assignees, context));
    },
  }),
];
