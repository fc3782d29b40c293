import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { AUDIT_TABLES } from '@contract/audits/trail';
import { isFromBeforeTrail, markTrailBegun } from '../../storage/keyCheck';
import { sql } from '../../storage/sql';
import { Chain, type TrailServices } from './chain';
import { LOST_HEAD, type NewEntry } from './entries';
import { readHead } from './head';
import { followWrites, rowEntry, ROWS_A_BATCH } from './intake';
import { type AuditedRow, type Layout, rowFacts } from './layouts';
import { hashFile, RECORDING_ENDING, recordingEntry, recordingPath, RECORDINGS_FOLDER } from './recordings';
import { hashKeyOf, Seals } from './seals';

const BATCHES_A_TRANSACTION = 25;

function oldEntries(chain: Chain, layout: Layout, row: AuditedRow & { hasEnded: number }): NewEntry[] {
  const entry = rowEntry(chain, layout, row, 'upgrade');
  const hash = row.hasEnded ? hashFile(recordingPath(chain.services.folder, row.subject)) : undefined;
  return hash ? [entry, recordingEntry(chain.seals, row, { ...hash, atUpgrade: true })] : [entry];
}

/** Goes on after the last row that is sealed, so a kill costs one transaction's work. */
function sealTable(chain: Chain, layout: Layout): void {
  const { database } = chain.services;
  const hasEnded = layout.kind === 'sessions' ? sql`is_finished` : sql`0`;
  let isDone = false;
  function* batches(): Generator<NewEntry[]> {
    for (let count = 0; count < BATCHES_A_TRANSACTION && !isDone; count += 1) {
      const rows = database.all<AuditedRow & { hasEnded: number }>(sql`
        select ${rowFacts(layout)}, ${hasEnded} as hasEnded from ${layout.table} as audited
        where audited.rowid > (select coalesce(max(place), 0) from trail_entries where kind = ${layout.kind})
        order by audited.rowid limit ${sql.lit(ROWS_A_BATCH)}`);
      isDone = rows.length < ROWS_A_BATCH;
      yield rows.flatMap((row) => oldEntries(chain, layout, row));
    }
  }
  while (!isDone) database.transaction(() => chain.append(batches()));
}

/** An earlier release could be killed between deleting a session and its file. Such a file would count as added. */
function setOrphansAside({ database, folder }: TrailServices): void {
  const recordings = join(folder, RECORDINGS_FOLDER);
  if (!existsSync(recordings)) return;
  for (const name of readdirSync(recordings).filter((each) => each.endsWith(RECORDING_ENDING))) {
    const sessions = database.all(sql`select 1 from sessions where id = ${name.slice(0, -RECORDING_ENDING.length)}`);
    if (sessions.length === 0) renameSync(join(recordings, name), join(recordings, `${name}.orphan`));
  }
}

function isNew({ services, layouts }: Chain): boolean {
  const tables = [sql`organisations`, ...Object.values(layouts).map(({ table }) => table)];
  return tables.every((table) => services.database.all(sql`select 1 from ${table} limit 1`).length === 0);
}

function begin(chain: Chain, atUpgrade: boolean): void {
  const { database } = chain.services;
  for (const kind of AUDIT_TABLES) sealTable(chain, chain.layouts[kind]);
  // Tells cleaning that it may take the periods as it finds them, this once.
  if (!chain.reach().tips.periods)
    database.transaction(() => chain.append([[chain.note('begun', JSON.stringify({ atUpgrade }), 'periods')]]));
}

/**
 * Makes a connection the trail's writer. Rows that are there already are sealed once, at the upgrade, and never again:
 * a trail that has lost its entries or its head stays that way for all to see.
 */
export function openTrail(services: TrailServices): void {
  const { database, vault, folder } = services;
  const head = readHead(folder, new Seals(hashKeyOf(vault)));
  const chain = new Chain(services, head ?? { position: 0, tips: {} });
  const isUpgrade = isFromBeforeTrail(database, vault);
  if (!head) {
    if (isUpgrade) setOrphansAside(services);
    if (isUpgrade || isNew(chain)) begin(chain, isUpgrade);
    else database.transaction(() => chain.append([[chain.note(LOST_HEAD, '{}')]]));
    chain.committed = chain.reach();
    chain.saveHead({ flush: true });
  }
  if (isUpgrade) markTrailBegun(database, vault);
  followWrites(chain);
}
