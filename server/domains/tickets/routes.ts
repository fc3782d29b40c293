import { recordPath, RESOURCES } from '@contract/endpoints';
import type { Method } from '@contract/api/http';
import { isObject } from '@contract/api/json';
import type { Metadata } from '@contract/api/metadata';
import { isRequestType } from '@contract/tickets/tickets';
import type { Context } from '../../engine/requests/context';
import { invalidField, refusal } from '../../engine/requests/errors';
import { choice } from '../../engine/fields/scalars';
import { parseBody, parseFields } from '../../engine/records/input';
import { answerList } from '../../engine/queries/listQuery';
import { describeModel } from '../../engine/requests/metadata';
import { presenter } from '../../engine/records/output';
import { created, defineOperation, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { narrowingIn } from './narrowing';
import { describeRequest, openRequest } from './requests';
import { commentBody, type Ticket, ticketComments, tickets } from './tickets';
import { decide, reply } from './workflow';

const rule = signedIn;
const many = RESOURCES.tickets.path;
const one = recordPath('tickets');

const addressed = (context: Context): Ticket => context.records('tickets').get(context.parameter('id'));

function commentedOn(context: Context): Ticket {
  const id = context.request.query.ticket_id;
  if (!id) throw invalidField('ticket_id', context.t('invalid.required'));
  return context.records('tickets').get(id);
}

/** As on a core, the query says which kind of request the POST entry describes. */
function describeTickets(context: Context): Metadata {
  const { type, action } = context.request.query;
  const POST =
    action === 'open' && isRequestType(type)
      ? describeRequest(type, context)
      : describeModel(tickets, 'write', context);
  return { actions: { GET: describeModel(tickets, 'GET', context), POST } };
}

const notAllowed = (method: Method, path: string): Route => ({
  method,
  path,
  rule,
  run({ t }) {
    throw refusal(405, 'method_not_allowed', t('ticket.noPlainWrites'));
  },
});

/** A core takes a decision with any body or none, and so a script may name no level. */
function namedLevel(context: Context): 1 | 2 | undefined {
  const { body } = context.request;
  const fields = { approval_level: choice('approvalLevel', [1, 2]) };
  return isObject(body) ? parseFields(fields, body, context).approval_level : undefined;
}

const DECISIONS = [
  ['approveTicket', 'approved'],
  ['rejectTicket', 'rejected'],
  ['closeTicket', 'closed'],
] as const;

/** Written out, since a ticket changes through its workflow alone. */
export const ticketRoutes: Route[] = [
  { method: 'GET', path: many, rule, run: (context) => answerList(tickets, context) },
  { method: 'GET', path: one, rule, run: (context) => presenter(tickets, context)(addressed(context)) },
  { method: 'OPTIONS', path: many, rule, run: describeTickets },
  {
    method: 'OPTIONS',
    path: one,
    rule,
    run: (context) => ({ actions: { GET: describeModel(tickets, 'GET', context) } }),
  },
  notAllowed('POST', many),
  ...(['PUT', 'PATCH', 'DELETE'] as const).map((method) => notAllowed(method, one)),
  defineOperation('openTicket', {
    rule,
    run(context) {
      const opened = openRequest(context.request.body, context);
      const parts = opened.length > 1 ? opened.map(({ id }) => id) : undefined;
      return created({ ...presenter(tickets, context)(opened[0]), parts });
    },
  }),
  ...DECISIONS.map(([name, decision]) =>
    defineOperation(name, {
      rule,
      run(context) {
        const narrowing = decision === 'approved' ? narrowingIn(context) : {};
        decide(addressed(context), decision, context, namedLevel(context), narrowing);
        return presenter(tickets, context)(addressed(context));
      },
    }),
  ),
  defineOperation('ticketComments', {
    rule,
    run: (context) =>
      context
        .records('ticketComments')
        .all({ ticket: commentedOn(context).id })
        .map(presenter(ticketComments, context)),
  }),
  defineOperation('commentOnTicket', {
    rule,
    run(context) {
      const ticket = commentedOn(context);
      const { body } = parseBody({ body: commentBody }, context);
      return created(presenter(ticketComments, context)(reply(ticket, body, context)));
    },
  }),
];
