import { randomUUID } from 'node:crypto';
import { ALL_APPLICATION_TYPES, APPLICATION_CATEGORIES, categoryOf, protocolFor } from '@contract/assets/applications';
import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import type { Json } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { isHostProtocol } from '@contract/assets/protocols';
import { isTooLong, needsReason, type RequestLimits } from '@contract/tickets/limits';
import { isRequestType, REQUEST_TYPES, type RequestType } from '@contract/tickets/tickets';
import type { Context } from '../../engine/requests/context';
import { Faults, forbidden, Invalid, invalidField, refusal } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { reference } from '../../engine/fields/relations';
import { choice, datetime, text } from '../../engine/fields/scalars';
import { dictionary, list } from '../../engine/fields/structures';
import { parseBody, parseFields } from '../../engine/records/input';
import { describeFields } from '../../engine/requests/metadata';
import type { TableName } from '../../engine/models/tables';
import { requestedOrganisationId } from '../identity/organisations';
import { grantActions } from '../permissions/assetPermissions';
import { settingsOf } from '../settings/values';
import { approversOf, type Level } from './approvers';
import type { AccessDetails, ApplicationRequest, AssetRequest } from './details';
import { flowFor } from './flows';
import { belongsHere } from './grant';
import { splitByOwners } from './owners';
import type { Ticket } from './tickets';
import { openTicket } from './workflow';

const required = true;
const MOST_TARGETS = 1000;
const MOST_PARTS = 20;

const idsOf = (table: TableName): Field<string[]> => {
  const ids = list(
    { ...reference(table), metadata: () => ({ type: 'string' }) },
    { required, min: 1, max: MOST_TARGETS },
  );
  return { ...ids, parse: (input, context) => [...new Set(ids.parse(input, context))] };
};

const sharedFields = {
  apply_system_users: idsOf('systemUsers'),
  apply_date_start: datetime({ required }),
  apply_date_expired: datetime({ required }),
};

const assetFields = {
  apply_assets: idsOf('assets'),
  apply_actions: {
    ...grantActions,
    options: { required },
    metadata: (context) => ({ ...grantActions.metadata(context), default: undefined }),
  } satisfies typeof grantActions,
  ...sharedFields,
};

const applicationFields = {
  apply_category: choice('applicationCategory', APPLICATION_CATEGORIES, { required }),
  apply_type: choice('applicationType', ALL_APPLICATION_TYPES, { required }),
  apply_applications: idsOf('applications'),
  ...sharedFields,
};

const headFields = {
  title: text({ required, max: 256 }),
  type: choice('ticketType', REQUEST_TYPES, { required }),
  org_id: text({ required, max: 36 }),
  comment: text({ max: 1024 }),
  meta: dictionary({ required }),
};

/** What a request of this type takes, and what the server adds to its `meta`. */
export function describeRequest(type: RequestType, context: Context): FieldMap {
  const names = list(text(), { readOnly: true });
  const name = text({ readOnly: true });
  const own =
    type === 'apply_asset'
      ? { ...assetFields, apply_assets_display: names, apply_actions_display: names }
      : {
          ...applicationFields,
          apply_category_display: name,
          apply_type_display: name,
          apply_applications_display: names,
        };
  const children = describeFields(
    { apply_permission_name: text({ max: 128 }), ...own, apply_system_users_display: names },
    context,
  );
  const head = describeFields(headFields, context, 'tickets');
  return { ...head, meta: { ...head.meta, type: 'nested object', child: undefined, children } };
}

type Asked<Request> = Omit<Request, 'apply_permission_name' | 'apply_system_users_display'>;

function askForAssets(meta: Json, faults: Faults, context: Context): Asked<AssetRequest> {
  const asked = parseBody(assetFields, context, meta);
  if (!(asked.apply_actions & GRANT_ACTION_FLAGS.connect))
    faults.add('apply_actions', context.t('ticket.needsConnect'));
  if (!asked.apply_system_users.every((id) => isHostProtocol(context.lookup('systemUsers', id)?.protocol ?? '')))
    faults.add('apply_system_users', context.t('ticket.notForHosts'));
  const names = asked.apply_assets.map((id) => context.describe('assets', id));
  return { ...asked, type: 'apply_asset', apply_assets_display: names };
}

function askForApplications(meta: Json, faults: Faults, context: Context): Asked<ApplicationRequest> {
  const { t } = context;
  const asked = parseBody(applicationFields, context, meta);
  const type = asked.apply_type;
  const protocol = protocolFor(type);
  if (categoryOf(type) !== asked.apply_category) faults.add('apply_type', t('application.wrongCategory'));
  if (asked.apply_applications.some((id) => context.lookup('applications', id)?.type !== type))
    faults.add('apply_applications', t('application.wrongType', { type }));
  if (asked.apply_system_users.some((id) => context.lookup('systemUsers', id)?.protocol !== protocol))
    faults.add('apply_system_users', t('application.wrongProtocol', { protocol }));
  const names = asked.apply_applications.map((id) => context.describe('applications', id));
  return { ...asked, type: 'apply_application', apply_applications_display: names };
}

function parseMeta(type: RequestType, meta: Json, context: Context): AccessDetails {
  const faults = new Faults();
  const asked = (type === 'apply_asset' ? askForAssets : askForApplications)(meta, faults, context);
  if (asked.apply_date_expired <= asked.apply_date_start)
    faults.add('apply_date_expired', context.t('grant.endsBeforeStart'));
  if (asked.apply_date_expired <= context.request.time) faults.add('apply_date_expired', context.t('ticket.endIsPast'));
  faults.throwIfAny();
  const names = asked.apply_system_users.map((id) => context.describe('systemUsers', id));
  return { ...asked, apply_permission_name: '', apply_system_users_display: names };
}

function underMeta<Result>(parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    throw error instanceof Invalid ? new Invalid({ meta: error.body }) : error;
  }
}

function requireWithinLimits(details: AccessDetails, reason: string, limits: RequestLimits, context: Context): void {
  const { t, request } = context;
  const { apply_date_start: start, apply_date_expired: end } = details;
  const faults: Record<string, Json> = {};
  if (isTooLong(limits, start, end, request.time)) {
    const hours = limits.longest_hours;
    const longest = hours % 24 === 0 ? t('ticket.days', { count: hours / 24 }) : t('ticket.hours', { count: hours });
    faults.meta = { apply_date_expired: [t('ticket.tooLong', { longest })] };
  }
  if (needsReason(limits, end, request.time) && !reason.trim())
    faults.comment = [t(limits.needs_reason === 'always' ? 'ticket.needsReason' : 'ticket.needsReasonWhenLong')];
  if (Object.keys(faults).length > 0) throw new Invalid(faults);
}

/** Without an owner the level's own strategy decides, but here not even a lone admin approves their own request. */
function levelWith(owners: readonly string[], level: Level, context: Context): Level {
  if (!level.asks_owners) return level;
  if (owners.length > 0) return { strategy: 'custom_user', assignees: owners, asks_owners: true };
  if (approversOf(level, context).every((id) => id === context.caller.id))
    throw refusal(400, 'no_approver', context.t('ticket.noApprover'));
  return { ...level, asks_owners: false };
}

const shortened = (title: string, length: number): string => Array.from(title).slice(0, length).join('');

/**
 * The caller's request for access. Its `org_id` picks the flow, and bounds what it can name. It becomes one ticket, or
 * one for each set of owners.
 */
export function openRequest(body: Json, context: Context): [Ticket, ...Ticket[]] {
  const { t, caller } = context;
  if (!settingsOf(context).TICKETS_ENABLED) throw forbidden(t('ticket.switchedOff'));
  const { title = '', type, org_id, comment, meta = {} } = parseFields(headFields, body, context);
  if (!isRequestType(type) || type !== (context.request.query.type ?? type))
    throw invalidField('type', t('ticket.typesDiffer'));
  const organisationId = requestedOrganisationId(context, org_id);
  const home = context.within(organisationId ?? '');
  if (!organisationId || !belongsHere(caller.id, home)) throw invalidField('org_id', t('ticket.notMember'));
  const details = underMeta(() => parseMeta(type, meta, home));
  const flow = flowFor(type, home);
  requireWithinLimits(details, comment ?? '', flow, home);
  const asksOwners = details.type === 'apply_asset' && flow.rules.some((level) => level.asks_owners);
  const parts = asksOwners ? splitByOwners(details, caller.id, home) : [{ details, owners: [] }];
  if (parts.length > MOST_PARTS)
    throw new Invalid({ meta: { apply_assets: [t('ticket.tooManyOwners', { max: MOST_PARTS })] } });
  const opened = parts.map((part, index) => {
    const id = randomUUID();
    return openTicket(
      {
        id,
        title: parts.length > 1 ? `${shortened(title, 240)} (${index + 1}/${parts.length})` : title,
        comment,
        applicant: caller.id,
        details: { ...part.details, apply_permission_name: `${shortened(title, 100)} (${id.slice(0, 8)})` },
        levels: flow.rules.map((level) => levelWith(part.owners, level, home)),
      },
      home,
    );
  });
  // A request names at least one target.
  return opened as [Ticket, ...Ticket[]];
}
