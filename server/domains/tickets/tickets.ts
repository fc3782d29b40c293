import { formatWireTime } from '@contract/time/datetime';
import {
  type ApprovalStrategy,
  CLOSE_CAUSES,
  type Decision,
  TICKET_TYPES,
  type TicketRow,
  type TicketStep,
} from '@contract/tickets/tickets';
import {
  allOf,
  anyOf,
  type Condition,
  contains,
  equals,
  isIn,
  isSameName,
  NEVER,
} from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, yesOrNoFilter } from '../../engine/models/derived';
import type { Field } from '../../engine/fields/field';
import { createdAt, updatedAt } from '../../engine/fields/common';
import { optionalReference, reference } from '../../engine/fields/relations';
import { boolean, choice, text } from '../../engine/fields/scalars';
import { dictionary, nullable } from '../../engine/fields/structures';
import { linkEnd } from '../../engine/models/link';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { sql } from '../../storage/sql';
import { idsCalled } from '../audits/holders';
import { summarise } from '../identity/organisations';
import { factsAsHtml } from '../messages/postMessage';
import { ableApprovers, adminsFor } from './approvers';
import { type Details, presentDetails, summariseDetails } from './details';
import { inThisOrganisation } from '../common/thisOrganisation';

export interface Step {
  strategy: ApprovalStrategy;
  state: 'notified' | Decision;
  assignees: string[];
  assignees_display: string[];
  asks_owners?: boolean;
  decided?: { by: string; name: string; time: number };
}

/** JSON that only this domain writes, so it needs a type and no parser. */
const stored = <Value>(): Field<Value> => dictionary({ hidden: true }) as unknown as Field<Value>;

const readOnly = true;

const fields = {
  title: text({ readOnly, filter: true, order: true }),
  type: choice('ticketType', TICKET_TYPES, { readOnly, default: 'general', filter: true }),
  details: stored<Details>(),
  state: choice('ticketState', ['open', 'approved', 'rejected', 'closed'], { readOnly, default: 'open', order: true }),
  status: choice('ticketStatus', ['open', 'closed'], { readOnly, default: 'open', filter: true, order: true }),
  approval_step: choice('approvalLevel', [1, 2], { readOnly, default: 1 }),
  process_map: stored<Step[]>(),
  cause: nullable(choice('closeCause', CLOSE_CAUSES, { readOnly })),
  /** The rule that holds a confirmation. A bare id, since the ticket has to notice its deletion. */
  rule: text({ hidden: true }),
  /** Nobody is left who can decide its present level. */
  needs_approver: boolean({ readOnly, filter: true }),
  /** Stays set once it has needed an approver, so that the admins who were told can follow it to its end. */
  shows_to_admins: boolean({ hidden: true }),
  applicant: optionalReference('users', { readOnly, filter: true }),
  applicant_display: text({ readOnly, filter: true, order: true }),
  comment: text({ readOnly }),
  /** A field, not the scope: people see their tickets across organisations. */
  org_id: reference('organisations', { readOnly }),
  date_created: { ...createdAt(), options: { ...createdAt().options, order: true } },
  date_updated: updatedAt(),
};

/** Everybody on a level that the ticket has reached. */
const assigneeFields = { ticket: linkEnd('tickets'), user: linkEnd('users') };

export const commentBody = text({ required: true, max: 4096 });

const commentFields = {
  ticket: reference('tickets', { readOnly }),
  user: optionalReference('users', { readOnly }),
  user_display: text({ readOnly }),
  /** Anything but `reply` is a step of the ticket, which is worded for each reader. */
  event: choice(
    'ticketEvent',
    ['reply', 'opened', 'approved', 'rejected', 'closed', 'stranded', 'reassigned', 'narrowed', ...CLOSE_CAUSES],
    { hidden: true },
  ),
  body: commentBody,
  date_created: createdAt(),
  date_updated: updatedAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    tickets: typeof fields;
    ticketAssignees: typeof assigneeFields;
    ticketComments: typeof commentFields;
  }
}

export type Ticket = Stored<'tickets'>;

const assignedTo = (userId: string): Condition =>
  sql`tickets.id in (select ticket from ticket_assignees where user = ${userId})`;

function visibleTickets(context: Context): Condition {
  const caller = context.signedIn;
  if (!caller) return NEVER;
  const administered = context.records('organisationMembers').select('org', { user: caller.id, role: 'Admin' });
  const overseen = allOf([
    equals('tickets.shows_to_admins', 1),
    caller.role === 'Admin' ? undefined : sql`tickets.org_id in (${administered})`,
  ]);
  return anyOf([equals('tickets.applicant', caller.id), assignedTo(caller.id), overseen]);
}

function waitingFor(userId: string, context: Context): Condition {
  const assigned = context.records('tickets').all(allOf([equals('status', 'open'), assignedTo(userId)]));
  const waiting = assigned.filter((ticket) => ableApprovers(ticket, context).includes(userId));
  return isIn(
    'tickets.id',
    waiting.map(({ id }) => id),
  );
}

export function canReassign(ticket: Ticket, context: Context): boolean {
  return ticket.needs_approver && adminsFor(ticket, context).includes(context.caller.id);
}

export function organisationName({ org_id: id }: { org_id: string }, context: Context): string {
  return summarise({ id, name: context.describe('organisations', id) }, context).name;
}

function presentSteps({ process_map, approval_step, date_created }: Ticket, { request }: Context): TicketStep[] {
  return process_map.map(({ state, assignees, assignees_display, decided }, index) => ({
    approval_level: index + 1,
    state,
    assignees,
    assignees_display,
    // As on a core, a level that waits has the time at which it was reached.
    ...(index < approval_step && {
      approval_date: formatWireTime((decided ?? process_map[index - 1]?.decided)?.time ?? date_created, request.zone),
      processor: decided?.by ?? '',
      processor_display: decided?.name ?? '',
    }),
  }));
}

/** As on a core, a list says what its tickets ask for only when it is narrowed to one type. */
function isMixedList({ request: { method, parameters, query } }: Context): boolean {
  return method === 'GET' && !parameters.id && !query.type;
}

/** The permission's dates as they are now, since an applicant may not read the permission. Null where there is none. */
function grantedPeriod({ id, type, org_id }: Ticket, context: Context): TicketRow['granted'] {
  const table = type === 'apply_asset' ? 'assetPermissions' : 'applicationPermissions';
  const permission = context.within(org_id).records(table).find(id);
  if (!permission) return null;
  return {
    date_start: formatWireTime(permission.date_start, context.request.zone),
    date_expired: formatWireTime(permission.date_expired, context.request.zone),
  };
}

export const tickets = defineModel('tickets', {
  scope: visibleTickets,
  fields,
  derived: {
    id: { metadata: () => ({ type: 'string', read_only: true }), value: ({ id }) => id },
    type_display: displayOf('type'),
    status_display: displayOf('status'),
    cause_display: computed(({ cause }, { request }) =>
      cause ? choiceName(request.language, 'closeCause', cause) : '',
    ),
    can_reassign: computed(canReassign, 'boolean'),
    meta: {
      metadata: () => ({ type: 'nested object', required: true, read_only: false }),
      value: ({ details }, context) => (isMixedList(context) ? {} : presentDetails(details, context)),
    },
    granted: computed((ticket, context) => (isMixedList(context) ? undefined : grantedPeriod(ticket, context))),
    process_map: { metadata: () => ({ type: 'field', default: [] }), value: presentSteps },
    org_name: computed(organisationName),
    in_this_org: yesOrNoFilter,
    body: computed(({ details }, context) => factsAsHtml(summariseDetails(details, context)).markup),
  },
  filters: {
    id: (id) => equals('tickets.id', id),
    // A core fails on `search`, so the console sends free text here. A part of the title is enough for this server.
    title: (part) => contains('tickets.title', part),
    applicant_display: (name, context) =>
      anyOf([isIn('applicant', idsCalled(context, 'users', name)), isSameName('applicant_display', name)]),
    assignees__id: assignedTo,
    waiting_for: waitingFor,
    in_this_org: inThisOrganisation('tickets.org_id'),
  },
  indexes: [['status'], ['shows_to_admins']],
  search: ['title', 'applicant_display'],
  order: '-date_created',
  describe: ({ title }) => title,
});

export const ticketComments = defineModel('ticketComments', {
  scope: 'global',
  fields: commentFields,
  derived: {
    body: computed(({ event, body, user_display: name }, { t }) =>
      event === 'reply' ? body : t(`ticket.event.${event}`, { name, approvers: body }),
    ),
  },
  order: 'date_created',
  describe: false,
});

export const ticketAssignees = defineModel('ticketAssignees', {
  scope: 'global',
  fields: assigneeFields,
  integerId: true,
  unique: [['ticket', 'user']],
  ignoreDuplicates: true,
  describe: false,
});
