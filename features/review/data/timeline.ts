import { OPERATIONS, type ResourceName } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/http';
import { type Row, textOf } from '@contract/json';
import { collectionUrl, type Send, toPage } from '@store/resourceRequests';
import { timeOf } from './fromCore';

export const EVENT_KINDS = ['login', 'session', 'command', 'transfer', 'change', 'password'] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export interface TimelineQuery {
  name: string;
  username: string;
  from: string;
  to: string;
  kinds: readonly EventKind[];
  /** For each log. */
  limit: number;
}

export interface TimelineEvent {
  kind: EventKind;
  time: number;
  row: Row;
}

export interface Timeline {
  /** Newest first, and without a gap. */
  events: TimelineEvent[];
  hasMore: boolean;
}

const LOGS: Record<EventKind, { resource: ResourceName; time: (row: Row) => number }> = {
  login: { resource: 'loginLogs', time: (row) => timeOf(row.datetime) },
  session: { resource: 'sessions', time: (row) => timeOf(row.date_start) },
  command: { resource: 'commands', time: (row) => Number(row.timestamp) * 1000 },
  transfer: { resource: 'ftpLogs', time: (row) => timeOf(row.date_start) },
  change: { resource: 'operationLogs', time: (row) => timeOf(row.datetime) },
  password: { resource: 'passwordChangeLogs', time: (row) => timeOf(row.datetime) },
};

/** A core lists commands one storage at a time. */
async function commandStorages(send: Send, period: Parameters): Promise<Parameters[]> {
  const tree = (await send({ url: buildUrl(OPERATIONS.commandStorageTree.path, { real: 1, ...period }) })) as Row[];
  return tree.filter(({ valid }) => valid).map(({ id }) => ({ command_storage_id: textOf(id), order: '-timestamp' }));
}

/** Logs hold names, not ids. So they are searched by the name that the person has now. */
export async function readTimeline(send: Send, query: TimelineQuery): Promise<Timeline> {
  const { name, username, from, to, kinds, limit } = query;
  const period = { date_from: from, date_to: to };
  const readLog = async (kind: EventKind, more: Parameters): Promise<Timeline> => {
    const who = kind === 'login' ? { username } : { user: `${name}(${username})` };
    const url = collectionUrl(LOGS[kind].resource, { ...who, ...period, ...more, offset: 0, limit });
    const { results, next } = toPage(await send({ url }));
    return { events: results.map((row) => ({ kind, row, time: LOGS[kind].time(row) })), hasMore: next !== null };
  };
  const storages = kinds.includes('command') ? await commandStorages(send, period) : [];
  const logs = await Promise.all(
    kinds.flatMap((kind) => (kind === 'command' ? storages : [{}]).map((more) => readLog(kind, more))),
  );
  // Before the oldest entry of a log that has more, the other logs alone would tell half of the story.
  const horizons = logs.filter(({ hasMore }) => hasMore).map(({ events }) => events.at(-1)?.time ?? 0);
  const horizon = Math.max(0, ...horizons);
  const events = logs.flatMap((log) => log.events).filter(({ time }) => time >= horizon);
  return { events: events.sort((left, right) => right.time - left.time), hasMore: horizons.length > 0 };
}
