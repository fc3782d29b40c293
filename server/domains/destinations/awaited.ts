// What cleaning has to leave for now, because a destination has not had it yet.
import { AUDIT_TABLES } from '@contract/audits/trail';
import type { TableName } from '../../engine/models/tables';
import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { timeOfEventAfter } from '../trail/events';
import { isChat } from './chatServices';

/** A paused destination counts too: it goes on from its place. */
function lowestPosition(context: Context): number | undefined {
  const streams = context.records('destinations').all(undefined, { order: 'position' });
  return streams.find(({ type }) => !isChat(type))?.position;
}

/** Those of the rows that no destination still waits for, nor for a later change to them. */
export function withoutAwaited(context: Context, table: TableName, ids: readonly string[]): readonly string[] {
  const position = lowestPosition(context);
  if (position === undefined || !AUDIT_TABLES.some((name) => name === table)) return ids;
  const rows = context.services.database
    .all(sql`select audited.id from ${sql.ref(context.modelOf(table).table)} as audited
    cross join trail_entries as entry indexed by trail_entries_by_kind_place
      on entry.kind = ${table} and entry.place = audited.rowid
    where ${isIn('audited.id', ids)} and entry.id > ${position}`);
  const awaited = new Set(rows.map(({ id }) => id));
  return ids.filter((id) => !awaited.has(id));
}

/** Every destination has had the events from before this time. */
export function deliveredUntil(context: Context): number {
  const position = lowestPosition(context);
  return (position === undefined ? undefined : timeOfEventAfter(context, position)) ?? Infinity;
}
