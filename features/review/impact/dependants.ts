import { groupedBy } from '@contract/access/coverage';
import { lineageOf } from '@contract/access/snapshot';
import { fullNameOf, keyOf, type RowOf, type ResourceName } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { hasExtension } from '@contract/settings/publicSettings';
import type { ForecastContext } from '@kit/consequences/writes';
import { allows } from '@kit/registry/access';
import { formatDate } from '@kit/text/dates';
import type { MessageKey } from '@kit/text/useText';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import { readAll } from '../data/readAll';
import { mapInTurns } from '../data/turns';
import { type Tie, TIES } from './ties';
import type { StoredRecord } from './written';

/** For more records than this, reading a list whole takes fewer calls than asking about each. */
const MOST_NARROWED = 20;

/** One record that a deletion reaches. */
export interface Dependant {
  text: MessageKey;
  name: string;
  isLoss?: boolean;
}

/** Asking about more people than this, one call each, would outlast anybody's patience. */
const MOST_ASKED_ABOUT = 100;

/** Undefined where they are too many to read. */
async function candidatesFor(
  { resource, narrow }: Tie,
  records: readonly StoredRecord[],
  { send, viewer }: ForecastContext,
): Promise<Row[] | undefined> {
  let queries = narrow && records.length <= MOST_NARROWED ? records.map(narrow) : [{}];
  // A core lists login rules for one user at a time only.
  if (resource === 'loginRules' && !hasExtension(viewer.settings, 'accessReview')) {
    const page = { offset: 0, limit: MOST_ASKED_ABOUT + 1 };
    const users = narrow ? records : (await send(resourceApi('users').list, { parameters: page })).results;
    if (users.length > MOST_ASKED_ABOUT) return undefined;
    queries = users.map(({ id }) => ({ user: id }));
  }
  // Command rules are listed under their filters only.
  if (resource === 'commandRules' && !queries[0]?.filter)
    queries = (await readAll(send, 'commandFilters')).map(({ id }) => ({ filter: id }));
  const rows = new Map<string, Row>();
  for (const query of queries) {
    for (const row of await readAll(send, resource, query)) rows.set(keyOf(resource, row), row);
  }
  return [...rows.values()];
}

/** `records` are deleted, and `gone` holds them with all that goes as a part of them. */
async function tiedTo(
  tie: Tie,
  records: readonly StoredRecord[],
  gone: readonly StoredRecord[],
  context: ForecastContext,
): Promise<Dependant[]> {
  const { viewer, language, t } = context;
  const { resource, by = 'id', when = () => true } = tie;
  if (!allows(tie.access, viewer) || !records.some(when)) return [];
  const keys = new Set(gone.map((record) => record[by]));
  const goneIds = new Set(gone.map(({ id }) => id));
  const text = tie.whenRetired && hasExtension(viewer.settings, 'machineAccounts') ? tie.whenRetired : tie.text;
  const candidates = await candidatesFor(tie, records, context);
  if (!candidates) return [{ text: 'review:tie.unread', name: t('navigation:loginRules') }];
  const found = await mapInTurns(candidates, (row): Dependant[] => {
    const naming = tie.listsIn(row).filter((list) => list.some((key) => keys.has(key)));
    if (naming.length === 0 || goneIds.has(keyOf(resource, row))) return [];
    const isLast = tie.whenLast && naming.some((list) => list.every((key) => keys.has(key)));
    // A run has no name.
    const name =
      tie.text === 'review:tie.runs'
        ? formatDate((row as RowOf<'assetPlanExecutions'>).date_start ?? '', language)
        : fullNameOf(resource, row);
    return [{ text: isLast && tie.whenLast ? tie.whenLast : text, name, isLoss: tie.isLoss }];
  });
  return found.flat();
}

async function nodesBelow(records: readonly StoredRecord[], send: Send): Promise<RowOf<'nodes'>[]> {
  const keys = new Set(records.map(({ key }) => key));
  const isBelow = ({ key }: RowOf<'nodes'>): boolean =>
    lineageOf(key)
      .slice(0, -1)
      .some((above) => keys.has(above));
  return (await readAll(send, 'nodes')).filter(isBelow);
}

/** Without an active gateway, a domain's hosts are connected to directly. */
async function domainsLeftOpen(records: readonly StoredRecord[], send: Send): Promise<Dependant[]> {
  const ids = new Set(records.map(({ id }) => id));
  const active = (await readAll(send, 'gateways')).filter((gateway) => gateway.is_active);
  const left = groupedBy(active, ({ domain }) => domain)
    .filter((gateways) => gateways.every(({ id }) => ids.has(id)))
    .map(([{ domain }]) => domain);
  return (await readAll(send, 'domains'))
    .filter(({ id }) => left.includes(id))
    .map(({ name }) => ({ text: 'review:tie.noGateway', name }));
}

async function subscriptionsOf(
  field: 'users' | 'groups',
  records: readonly StoredRecord[],
  send: Send,
): Promise<Dependant[]> {
  const ids = new Set(records.map(({ id }) => id));
  const categories = await send(operationApi('subscriptions'));
  return categories
    .flatMap(({ children }) => children)
    .filter((subscription) => subscription[field].some((id) => ids.has(id)))
    .map((subscription) => ({ text: 'review:tie.subscriptions', name: subscription.message_type_label }));
}

/** Only the embedded server tells an admin of tickets that are not their own. */
async function ticketsWaitingFor(
  records: readonly StoredRecord[],
  { send, viewer }: ForecastContext,
): Promise<Dependant[]> {
  if (!hasExtension(viewer.settings, 'ticketTracking')) return [];
  const ids = new Set(records.map(({ id }) => id));
  const isLeaving = (id: string): boolean => ids.has(id);
  const tickets = await send(operationApi('undecidedTickets'));
  return tickets
    .filter(({ approvers }) => approvers.some(isLeaving))
    .map(({ title, approvers }) => ({
      text: approvers.every(isLeaving) ? 'review:tie.strandedTickets' : 'review:tie.tickets',
      name: title,
    }));
}

/** A system user holds a secret of its own, beside those of its accounts. */
function ownSecretsOf(
  resource: ResourceName,
  records: readonly StoredRecord[],
  { viewer }: ForecastContext,
): Dependant[] {
  const text = hasExtension(viewer.settings, 'machineAccounts') ? 'review:tie.uncopiedSecrets' : 'review:tie.secrets';
  return records
    .filter(({ login_mode }) => login_mode !== 'manual')
    .map((record) => ({ text, name: fullNameOf(resource, record), isLoss: true }));
}

/** What else goes or changes when these records are deleted, as far as the viewer may read it. */
export async function dependantsOf(
  resource: ResourceName,
  records: readonly StoredRecord[],
  context: ForecastContext,
): Promise<Dependant[]> {
  const { send, viewer } = context;
  if (resource === 'gateways') return domainsLeftOpen(records, send);
  const below = resource === 'nodes' ? await nodesBelow(records, send) : [];
  const canSubscribe = (resource === 'users' || resource === 'groups') && allows({ permission: 'superAdmin' }, viewer);
  const found = await Promise.all([
    ...(TIES[resource] ?? []).map((tie) => tiedTo(tie, records, [...records, ...below], context)),
    canSubscribe ? subscriptionsOf(resource, records, send) : [],
    resource === 'users' || resource === 'organisationMembers' ? ticketsWaitingFor(records, context) : [],
  ]);
  return [
    ...(resource === 'systemUsers' || resource === 'adminUsers' ? ownSecretsOf(resource, records, context) : []),
    ...below.map((node): Dependant => ({ text: 'review:tie.nodes', name: fullNameOf('nodes', node), isLoss: true })),
    ...found.flat(),
  ];
}
