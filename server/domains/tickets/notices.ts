import { buildUrl } from '@contract/api/http';
import { DETAIL_PATHS } from '@contract/tickets/ticketPages';
import { type Decision, isRequestType } from '@contract/tickets/tickets';
import type { Context } from '../../engine/requests/context';
import { findLabel } from '../../engine/requests/metadata';
import { notify } from '../messages/notify';
import type { Fact, Notice, Wording } from '../common/notices';
import { refreshConsoles, retireMessages } from '../messages/siteMessages';
import { adminsFor } from './approvers';
import { summariseDetails } from './details';
import { organisationName, type Ticket } from './tickets';

const pageOf = ({ id }: Ticket): string => buildUrl(DETAIL_PATHS.general, { id });

const approversNow = (ticket: Ticket): string[] => ticket.process_map[ticket.approval_step - 1]?.assignees ?? [];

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
    link: { path: pageOf(ticket), text: context.t('ticket.view') },
  };
}

export function askApprovers(ticket: Ticket, context: Context): void {
  notify(context, approversNow(ticket), (worded) =>
    noticeAbout(ticket, worded.t('ticket.notice.waiting', { title: ticket.title }), worded),
  );
}

export function askAdminsToReassign(ticket: Ticket, context: Context): void {
  notify(context, adminsFor(ticket, context), (worded) =>
    noticeAbout(ticket, worded.t('ticket.notice.stranded', { title: ticket.title }), worded, [
      [
        worded.t('ticket.lostApprovers'),
        ticket.process_map[ticket.approval_step - 1]?.assignees_display.join(', ') ?? '',
      ],
    ]),
  );
}

export function retireAdminNotices(ticket: Ticket, context: Context): void {
  retireMessages(context, adminsFor(ticket, context), pageOf(ticket));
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

/** No mail: a comment often comes with a decision, whose own notice quotes it. */
export function passOnComment(ticket: Ticket, body: string, context: Context): void {
  const { id } = context.caller;
  const others = [...approversNow(ticket), ticket.applicant ?? id].filter((each) => each !== id);
  const wording: Wording = (worded) =>
    noticeAbout(ticket, worded.t('ticket.notice.comment', { title: ticket.title }), worded, [
      [worded.describe('users', id), body],
    ]);
  notify(context, others, wording, () => false);
}

/** Once a level is decided, what its approvers and the applicant were told about it is no longer news. */
export function retireNotices(ticket: Ticket, context: Context): void {
  retireMessages(context, [...approversNow(ticket), ticket.applicant ?? ''], pageOf(ticket));
  if (ticket.needs_approver) retireAdminNotices(ticket, context);
}

/** Keeps the counts, queues and open pages of everybody who can see the ticket up to date. */
export function refreshParticipants({ id, applicant }: Ticket, context: Context): void {
  const assignees = context.records('ticketAssignees').all({ ticket: id });
  refreshConsoles(context, [...assignees.map(({ user }) => user), ...(applicant ? [applicant] : [])]);
}
