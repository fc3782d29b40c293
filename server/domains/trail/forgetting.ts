import { rmSync } from 'node:fs';
import type { AuditTable } from '@contract/audits/trail';
import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { type Chain, chainOf } from './chain';
import { type Entry, KINDS } from './entries';
import { queue } from './intake';
import { recordingPath } from './recordings';
import { beforeStart, startData } from './remains';
import { NO_TIP } from './seals';
import { matches } from './versions';

const ENTRIES_A_STEP = 500;

/** Only its link stays, which the entries after it need. A recording's keeps the name of its file until that is gone. */
function empty({ services, seals }: Chain, entry: Entry): void {
  const emptied = { link: entry.link, subject: entry.action === 'recording' ? entry.subject : '' };
  services.database.run(sql`update trail_entries
    set place = null, subject = ${emptied.subject}, data = ${seals.ofCleaned(emptied)} where id = ${entry.id}`);
}

/**
 * Call it just before cleaning deletes these rows, as older than `before`. A row that is not what the trail says keeps
 * its entries, and so counts as removed: nobody can have the server clean a row by changing its date.
 */
export function forgetRows(context: Context, kind: AuditTable, ids: readonly string[], before: number): void {
  const chain = chainOf(context.services);
  const layout = chain.layouts[kind];
  const found = context.services.database.all<Entry & { content: string }>(sql`
    select entry.*, ${layout.valuesOf('audited')} as content from ${layout.table} as audited
    cross join trail_entries as entry on entry.kind = ${kind} and entry.place = audited.rowid and entry.subject = audited.id
    where ${isIn('audited.id', ids)} order by entry.id`);
  const rows = new Map<string, typeof found>();
  for (const entry of found) rows.set(entry.subject, [...(rows.get(entry.subject) ?? []), entry]);
  const dates: number[] = [];
  for (const entries of rows.values()) {
    const versions = entries.filter(({ action }) => action !== 'recording');
    const last = versions.at(-1);
    if (!last || last.dated >= before || !matches(chain.seals, layout, versions, last.content)) continue;
    for (const entry of entries) empty(chain, entry);
    dates.push(last.dated);
  }
  if (dates.length > 0)
    queue(context, 'cleaned', kind, { count: dates.length, from: Math.min(...dates), to: Math.max(...dates) });
}

/** One step. Returns whether there was anything to do. */
export function forgetNotes(context: Context, kind: 'notes' | 'checkpoints', before: number): boolean {
  const chain = chainOf(context.services);
  const oldest = context.services.database.all<Entry>(
    sql`select * from trail_entries where kind = ${kind} and place = 0 order by id limit ${sql.lit(ENTRIES_A_STEP)}`,
  );
  const expired = oldest.filter((entry) => entry.dated < before && entry.digest === chain.seals.ofData(entry));
  for (const entry of expired) empty(chain, entry);
  return expired.length > 0;
}

/** It stops at the first link that does not hold, be that for a row that is still kept or for a forgery. */
function dropStart({ services, seals }: Chain, kind: string): boolean {
  const { database, folder } = services;
  const emptied = database.all<Entry>(
    sql`select * from trail_entries where kind = ${kind} and place is null order by id limit ${sql.lit(ENTRIES_A_STEP)}`,
  );
  const given = emptied[0] && beforeStart(seals, emptied[0]);
  let before = given ?? NO_TIP;
  let start: { entry: Entry; data: string } | undefined;
  for (const entry of emptied) {
    const isCleaned = before === given || entry.data === seals.ofCleaned(entry);
    if (!isCleaned || entry.link !== seals.link(before, entry.id, entry.time, entry)) break;
    // A kill may have come between the session's deletion and its file's.
    if (before !== given && entry.subject) rmSync(recordingPath(folder, entry.subject), { force: true });
    start = { entry, data: startData(seals, entry, before) };
    before = entry;
  }
  if (!start || start.entry.data === start.data) return false;
  const { id } = start.entry;
  database.run(sql`delete from trail_entries indexed by trail_entries_by_kind_place
    where kind = ${kind} and place is null and id < ${id}`);
  database.run(sql`update trail_entries set subject = '', data = ${start.data} where id = ${id}`);
  return true;
}

/** One step of dropping the emptied entries that each chain begins with. Returns whether there were any. */
export function dropForgotten(context: Context): boolean {
  return KINDS.some((kind) => dropStart(chainOf(context.services), kind));
}
