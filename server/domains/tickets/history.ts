import { outcomeOf } from '@contract/tickets/tickets';
import type { Context } from '../../engine/requests/context';
import { actorName, addOperation } from '../../engine/records/operationLog';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { callerFor } from '../identity/signIns';
import type { Ticket } from './tickets';

type TicketEvent = Stored<'ticketComments'>['event'];

/** For a step that is the applicant's, although no request of theirs is signed in: a held sign-in, or a job. */
export function asApplicant({ applicant }: Pick<Ticket, 'applicant'>, context: Context): Context {
  const user = context.lookup('users', applicant ?? '');
  return context.as(user && callerFor(user, context));
}

function progressInWords(ticket: Ticket, { t, request }: Context): string {
  const level = ticket.approval_step;
  if (ticket.cause)
    return t('ticket.progress.ended', { level, cause: choiceName(request.language, 'closeCause', ticket.cause) });
  return t(`ticket.progress.${ticket.needs_approver ? 'stranded' : outcomeOf(ticket)}`, { level });
}

function approverNames({ process_map, approval_step }: Ticket): string {
  return process_map[approval_step - 1]?.assignees_display.join(', ') ?? '';
}

/**
 * Each step goes into the conversation, and into the operation log of the ticket's own organisation, wherever the
 * person who took it belongs.
 */
export function recordStep(event: TicketEvent, before: Ticket | undefined, ticket: Ticket, context: Context): void {
  const reassignment = event === 'reassigned' && before && { old: approverNames(before), new: approverNames(ticket) };
  context
    .records('ticketComments')
    .insert({
      ticket: ticket.id,
      user: context.signedIn?.id ?? null,
      user_display: actorName(context),
      event,
      body: reassignment ? reassignment.new : '',
    });
  const changes = {
    process_map: { old: before ? progressInWords(before, context) : '', new: progressInWords(ticket, context) },
    ...(reassignment && { approvers: reassignment }),
  };
  const action = before ? 'update' : 'create';
  addOperation(context.within(ticket.org_id), context.modelOf('tickets'), { action, record: ticket, changes });
}
