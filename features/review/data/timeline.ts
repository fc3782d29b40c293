import type { ResourceName, RowOf } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { personLabel } from '@contract/identity/identity';
import { isSameName } from '@contract/text/names';
import { partsOf, textsCalled } from '@features/audits/public';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import { timeOf } from '@contract/time/timeOf';

export const EVENT_KINDS = [
  'login',
  'session',
  'command',
  'batch',
  'transfer',
  'forward',
  'change',
  'account',
  'password',
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

/** Sign-ins and passwords are a person's alone. */
export const HOST_KINDS: readonly EventKind[] = ['session', 'command', 'batch', 'transfer', 'forward', 'change'];

type Person = Record<'id' | 'name' | 'username', string>;

/** A host has a timeline only where the logs go by id. */
export type TimelineSubject = { user: Person } | { asset: { id: string } };

export type TimelineQuery = TimelineSubject & {
  /** Whether the server's logs go by id. */
  hasIds: boolean;
  period: Parameters;
  kinds: readonly EventKind[];
  /** For each log. */
  limit: number;
};

interface EventRows {
  login: RowOf<'loginLogs'>;
  session: RowOf<'sessions'>;
  command: RowOf<'commands'>;
  batch: RowOf<'batchCommandLogs'>;
  transfer: RowOf<'ftpLogs'>;
  forward: RowOf<'forwardLogs'>;
  change: RowOf<'operationLogs'>;
  account: RowOf<'operationLogs'>;
  password: RowOf<'passwordChangeLogs'>;
}

type Entry = { [Kind in EventKind]: { kind: Kind; row: EventRows[Kind] } }[EventKind];

export type TimelineEvent = Entry & { time: number };

export interface Timeline {
  /** Newest first, and without a gap. */
  events: TimelineEvent[];
  hasMore: boolean;
}

function timeOfEntry({ row }: Entry): number {
  if ('timestamp' in row) return row.timestamp * 1000;
  return timeOf('datetime' in row ? row.datetime : row.date_start);
}

type Reading = readonly [kind: EventKind, resource: ResourceName, filters: Parameters];

/** A core lists commands one storage at a time. */
async function commandStorages(send: Send, period: Parameters): Promise<Parameters[]> {
  const tree = await send(operationApi('commandStorageTree'), { parameters: { real: 1, ...period } });
  return tree.filter(({ valid }) => valid).map(({ id }) => ({ command_storage_id: id, order: '-timestamp' }));
}

/** A core's logs hold no ids, so there a person is followed by username, under each name that went with it. */
async function labelsOnCore(send: Send, { name, username }: Person): Promise<string[]> {
  const stored = await textsCalled('users', username, send, false);
  const own = stored.filter((label) => isSameName(partsOf(label).qualifier, username));
  return [...new Set([personLabel(name, username), ...own])];
}

const readingsOfHost = (asset_id: string, storages: readonly Parameters[]): Reading[] => [
  ['session', 'sessions', { asset_id }],
  ...storages.map((storage): Reading => ['command', 'commands', { asset_id, ...storage }]),
  ['batch', 'batchCommandLogs', { asset: asset_id }],
  ['transfer', 'ftpLogs', { asset_id }],
  ['forward', 'forwardLogs', { asset_id }],
  ['change', 'operationLogs', { asset: asset_id }],
];

async function readingsFor(send: Send, query: TimelineQuery): Promise<Reading[]> {
  const { hasIds, kinds, period } = query;
  const storages = kinds.includes('command') ? await commandStorages(send, period) : [];
  if ('asset' in query) return readingsOfHost(query.asset.id, storages).filter(([kind]) => kinds.includes(kind));
  const { user } = query;
  const labels = hasIds ? [user.id] : await labelsOnCore(send, user);
  const username = hasIds ? user.id : user.username;
  const readings: Reading[] = [
    ['login', 'loginLogs', { username }],
    ['batch', 'batchCommandLogs', { user__username: username }],
    ...labels.flatMap((label): Reading[] => [
      ['session', 'sessions', { user: label }],
      ...storages.map((storage): Reading => ['command', 'commands', { user: label, ...storage }]),
      ['transfer', 'ftpLogs', { user: label }],
      ...(hasIds ? [['forward', 'forwardLogs', { user: label }] as const] : []),
      ['change', 'operationLogs', { user: label }],
      ['password', 'passwordChangeLogs', { user: label }],
    ]),
    hasIds ? ['account', 'userChanges', { user: user.id }] : ['account', 'operationLogs', { search: `(${username})` }],
  ];
  return readings.filter(([kind]) => kinds.includes(kind));
}

export async function readTimeline(send: Send, query: TimelineQuery): Promise<Timeline> {
  const { period, limit } = query;
  const readLog = async ([kind, resource, filters]: Reading): Promise<Timeline> => {
    const parameters = { ...filters, ...period, offset: 0, limit };
    const { results, next } = await send(resourceApi(resource).list, { parameters });
    const entries = results.map((row) => ({ kind, row }) as Entry);
    return { events: entries.map((entry) => ({ ...entry, time: timeOfEntry(entry) })), hasMore: next !== null };
  };
  const logs = await Promise.all((await readingsFor(send, query)).map(readLog));
  // Before the oldest entry of a log that has more, the other logs alone would tell half of the story.
  const horizons = logs.filter(({ hasMore }) => hasMore).map(({ events }) => events.at(-1)?.time ?? 0);
  const horizon = Math.max(0, ...horizons);
  const events = logs.flatMap((log) => log.events).filter(({ time }) => time >= horizon);
  // What people do to their own account is in two of the readings.
  const distinct = [...new Map(events.map((event) => [event.row.id, event])).values()];
  return { events: distinct.sort((left, right) => right.time - left.time), hasMore: horizons.length > 0 };
}
