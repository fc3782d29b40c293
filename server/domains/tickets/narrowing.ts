import { isObject } from '@contract/api/json';
import { formatWireTime } from '@contract/time/datetime';
import { datetime, text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseFields } from '../../engine/records/input';
import { actorName, addOperation } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { referenced, ticketsInProgress } from '../common/beyondScope';
import { type AccessDetails, isAccessRequest, termsOf } from './details';
import type { Ticket } from './tickets';

const fields = { apply_date_expired: datetime(), apply_assets: list(text({ required: true, max: 36 }), { min: 1 }) };

/** What an approver leaves of a request. */
export type Narrowing = { apply_date_expired?: number; apply_assets?: string[] };

export function narrowingIn(context: Context): Narrowing {
  const { body } = context.request;
  return isObject(body) ? parseFields(fields, body, context) : {};
}

const hostsOf = (terms: AccessDetails): string[] => (terms.type === 'apply_asset' ? terms.apply_assets : []);

function logNarrowing(ticket: Ticket, before: AccessDetails, after: AccessDetails, context: Context): void {
  const change = (read: (terms: AccessDetails) => string): { old: string; new: string } => ({
    old: read(before),
    new: read(after),
  });
  const changes = Object.entries({
    date_expired: change(({ apply_date_expired }) => formatWireTime(apply_date_expired, context.request.zone)),
    assets: change((terms) => (terms.type === 'apply_asset' ? terms.apply_assets_display.join(', ') : '')),
  }).filter(([, values]) => values.old !== values.new);
  addOperation(context.within(ticket.org_id), context.modelOf('tickets'), {
    action: 'update',
    record: ticket,
    changes: Object.fromEntries(changes),
  });
  context
    .records('ticketComments')
    .insert({ ticket: ticket.id, user: context.caller.id, user_display: actorName(context), event: 'narrowed' });
}

/** Shortens the period or strikes hosts. It never gives more than was asked for, or than an earlier level left. */
export function narrow(ticket: Ticket, limits: Narrowing, context: Context): Ticket {
  const { details } = ticket;
  const { t, request } = context;
  if (limits.apply_date_expired === undefined && !limits.apply_assets) return ticket;
  if (!isAccessRequest(details)) throw invalidField('type', t('ticket.nothingToNarrow'));
  const terms = termsOf(details);
  const end = limits.apply_date_expired ?? terms.apply_date_expired;
  const hosts = [...new Set(limits.apply_assets ?? hostsOf(terms))];
  if (end > terms.apply_date_expired) throw invalidField('apply_date_expired', t('ticket.cannotLengthen'));
  if (end <= request.time) throw invalidField('apply_date_expired', t('ticket.endIsPast'));
  if (end <= terms.apply_date_start) throw invalidField('apply_date_expired', t('grant.endsBeforeStart'));
  const offered = new Set(hostsOf(terms));
  if (!hosts.every((id) => offered.has(id))) throw invalidField('apply_assets', t('ticket.cannotAddHosts'));
  if (end === terms.apply_date_expired && hosts.length === offered.size) return ticket;
  const narrowed = { ...details, approved: { end, hosts } };
  ticketsInProgress(context).set(ticket, { details: narrowed });
  logNarrowing(ticket, terms, termsOf(narrowed), context);
  return referenced(context, 'tickets', ticket.id);
}
