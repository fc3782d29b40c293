import type { JsonObject } from '@contract/api/json';
import type { AuditTable } from '@contract/audits/trail';
import type { AnyRecord } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { type Entry, isNoteKind } from './entries';
import { queue } from './intake';
import type { RecordingHash } from './recordings';

type Happening =
  /** Without `changed` the row is new. `record` is as it is now. */
  | { type: 'row'; table: AuditTable; id: string; changed?: string[]; record: AnyRecord }
  | ({ type: 'recording'; session: string } & RecordingHash)
  | { type: 'note'; name: string; data: JsonObject };

export type TrailEvent = { position: number; time: number } & Happening;

/** Adds an event that has no row of its own, when the transaction commits. It is kept as long as the operation log. */
export function appendEvent(context: Context, name: string, data: JsonObject): void {
  queue(context, 'notes', name, data);
}

export function lastPosition({ services }: Context): number {
  return Number(services.database.all(sql`select max(id) as id from trail_entries`)[0]?.id);
}

export function timeOfEventAfter({ services }: Context, position: number): number | undefined {
  const query = sql`select time from trail_entries where id > ${position} order by id limit 1`;
  return services.database.all<{ time: number }>(query)[0]?.time;
}

/** A forged entry must not hold up those after it. */
function dataOf({ data }: Entry): JsonObject {
  try {
    return { ...(JSON.parse(data) as JsonObject) };
  } catch {
    return {};
  }
}

function happeningOf(entry: Entry, context: Context): Happening | undefined {
  const { kind, action, subject, place } = entry;
  if (place === null || action === 'upgrade') return undefined;
  if (isNoteKind(kind)) return { type: 'note', name: subject, data: dataOf(entry) };
  if (action === 'recording') {
    const { sha256, size, atUpgrade } = dataOf(entry) as RecordingHash & { atUpgrade?: true };
    return atUpgrade ? undefined : { type: 'recording', session: subject, sha256, size };
  }
  const model = context.services.models.get(kind);
  const record = model && context.recordsOf(model).reloadAll([subject])[0];
  const changed = action === 'change' ? Object.keys(dataOf(entry)) : undefined;
  return record && { type: 'row', table: kind, id: subject, changed, record };
}

/**
 * The events of every organisation, in order. What has been cleaned or was sealed at the upgrade is left out, so the
 * position may move on without any.
 */
export function eventsAfter(
  context: Context,
  position: number,
  limit: number,
): { events: TrailEvent[]; position: number } {
  const entries = context.services.database.all<Entry>(
    sql`select * from trail_entries where id > ${position} order by id limit ${limit}`,
  );
  const events = entries.flatMap((entry) => {
    const happening = happeningOf(entry, context);
    return happening ? [{ position: entry.id, time: entry.time, ...happening }] : [];
  });
  return { events, position: entries.at(-1)?.id ?? position };
}
