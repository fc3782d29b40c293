import { type Decision, isRequestType } from '@contract/tickets';
import type { Context } from '../../engine/context';
import { findLabel } from '../../engine/metadata';
import { type Fact, type Notice, notify } from '../messages/notify';
import { refreshConsoles } from '../messages/siteMessages';
import { summariseDetails } from './details';
import { organisationName, type Ticket } from './tickets';

function noticeAbout(ticket: Ticket, subject: string, context: Context, leading: readonly Fact[] = []): Notice {
  const fact = (name: string, value: string): Fact => [findLabel(name, context, 'tickets') ?? name, value];
  return {
    subject,
    facts: [
      ...leading,
      fact('applicant', ticket.applicant_display),
      fact('org_name', organisationName(ticket, context)),
      ...summariseDetails(ticket.details, context),
      fact('comment', ticket.comment),
    ],
    link: { path: `/tickets/tickets/${ticket.id}`, text: context.t('ticket.view') },
  };
}

export function askApprovers(ticket: Ticket, context: Context): void {
  notify(context, ticket.process_map[ticket.approval_step - 1]?.assignees ?? [], (worded) =>
    noticeAbout(ticket, worded.t('ticket.notice.waiting', { title: ticket.title }), worded),
  );
}

/** Whoever waits for a confirmation is looking at its outcome already, so only requests are answered by message. */
export function tellApplicant(ticket: Ticket, decision: Exclude<Decision, 'closed'>, context: Context): void {
  if (!ticket.applicant || !isRequestType(ticket.type)) return;
  const { id } = context.caller;
  const remark = context.records('ticketComments').all({ ticket: ticket.id, user: id, event: 'reply' }).at(-1);
  const key = ticket.status === 'open' ? 'advanced' : decision;
  notify(context, [ticket.applicant], (worded) =>
    noticeAbout(ticket, worded.t(`ticket.notice.${key}`, { title: ticket.title }), worded, [
      [worded.t('ticket.decidedBy'), worded.describe('users', id)],
      [worded.t('ticket.remark'), remark?.body ?? ''],
    ]),
  );
}

/** Keeps the counts, queues and open pages of everybody who can see the ticket up to date. */
export function refreshParticipants({ id, applicant }: Ticket, context: Context): void {
  const assignees = context.records('ticketAssignees').all({ ticket: id });
  refreshConsoles(context, [...assignees.map(({ user }) => user), ...(applicant ? [applicant] : [])]);
}
