import { AUDIT_TABLES } from '@contract/audits/trail';
import type { Context } from '../../engine/requests/context';
import type { SqlValue } from '../../storage/database';
import { sql } from '../../storage/sql';
import type { Chain } from './chain';
import { type Action, type Kind, type NewEntry, NOTE_KINDS, type NoteKind } from './entries';
import { type AuditedRow, type Layout, rowFacts } from './layouts';
import { hashFile, recordingEntry, type RecordingHash, recordingPath } from './recordings';
import { signingKeyOf } from './signing';

export const ROWS_A_BATCH = 2000;

/** `was` is the row before the transaction's first change to it, and null for a new one. */
type QueuedRow = AuditedRow & { turn: number; was: string | null };

/** Temporary, so they are no part of the file, and what another program writes never joins the trail. */
function queueScript({ layouts }: Chain): string {
  const triggers = Object.values(layouts).flatMap((layout) => {
    const { kind, table, columns } = layout;
    const queue = (name: string, event: string, was: string): string =>
      `CREATE TEMP TRIGGER IF NOT EXISTS trail_${kind}_${name} AFTER ${event} ON main.${table.text}
        BEGIN INSERT INTO trail_queue VALUES ('${kind}', new.rowid, ${was}); END`;
    return [
      queue('insert', 'INSERT', 'NULL'),
      queue('update', `UPDATE OF "${columns.join('", "')}"`, layout.valuesOf('old').text),
    ];
  });
  return ['CREATE TEMP TABLE IF NOT EXISTS trail_queue (kind, subject, data)', ...triggers].join(';\n');
}

/** It waits in a table, so that it is undone with whatever part of the transaction is. */
export function queue(
  { services }: Context,
  kind: NoteKind | 'hashes' | 'cleaned',
  subject: string,
  data: object,
): void {
  services.database.run(sql`insert into temp.trail_queue values (${kind}, ${subject}, ${JSON.stringify(data)})`);
}

/** For the transaction that ends the session. Without it, the file is read then, and sealed as it is found. */
export function sealRecording(context: Context, sessionId: string, { sha256, size }: RecordingHash): void {
  queue(context, 'hashes', sessionId, { sha256, size });
}

export function rowEntry({ seals }: Chain, layout: Layout, row: AuditedRow, action: Action, data = ''): NewEntry {
  const { kind, columns } = layout;
  const { subject, place, dated } = row;
  const entry = { kind, action, subject, place, width: columns.length, dated, data, digest: '' };
  entry.digest = seals.ofRow(entry, columns, row.content);
  return entry;
}

/** A change keeps the values that it replaced. So a row that was forged before it still fails by its earlier entry. */
function changeEntry(chain: Chain, layout: Layout, row: AuditedRow, was: string): NewEntry {
  const [before = [], after = []] = [was, row.content].map((values) => JSON.parse(values) as SqlValue[]);
  const replaced = layout.columns.flatMap((name, at) => (before[at] === after[at] ? [] : [[name, before[at]]]));
  return rowEntry(chain, layout, row, 'change', JSON.stringify(Object.fromEntries(replaced)));
}

function endedRecording({ services, seals }: Chain, layout: Layout, row: QueuedRow): NewEntry | undefined {
  const { database, folder } = services;
  const isFinished = (values: string | null): boolean =>
    values !== null && (JSON.parse(values) as SqlValue[])[layout.columns.indexOf('is_finished')] === 1;
  if (isFinished(row.was) || !isFinished(row.content)) return undefined;
  const earlier = database.all(sql`select 1 from trail_entries
    where kind = 'sessions' and place = ${row.place} and subject = ${row.subject} and action = 'recording'`);
  if (earlier.length > 0) return undefined;
  const [given] = database.all<{ data: string }>(
    sql`select data from temp.trail_queue where kind = 'hashes' and subject = ${row.subject}`,
  );
  const hash = given ? (JSON.parse(given.data) as RecordingHash) : hashFile(recordingPath(folder, row.subject));
  return hash && recordingEntry(seals, row, hash);
}

function* queuedRows(chain: Chain, layout: Layout): Generator<NewEntry[]> {
  const seen = new Set<number>();
  for (let last: number | undefined = 0; last !== undefined;) {
    const rows: QueuedRow[] = chain.services.database.all<QueuedRow>(sql`
      select queue.rowid as turn, queue.data as was, ${rowFacts(layout)}
      from temp.trail_queue as queue cross join ${layout.table} as audited on audited.rowid = queue.subject
      where queue.kind = ${layout.kind} and queue.rowid > ${last} order by queue.rowid limit ${sql.lit(ROWS_A_BATCH)}`);
    const entries: NewEntry[] = [];
    for (const row of rows) {
      if (seen.has(row.place)) continue;
      seen.add(row.place);
      if (row.was === row.content) continue;
      entries.push(row.was === null ? rowEntry(chain, layout, row, 'add') : changeEntry(chain, layout, row, row.was));
      const recording = layout.kind === 'sessions' && endedRecording(chain, layout, row);
      if (recording) entries.push(recording);
    }
    yield entries;
    last = rows[ROWS_A_BATCH - 1]?.turn;
  }
}

/** One for each table that the transaction has cleaned: how many rows, and the dates of the oldest and the newest. */
function cleaningNotes(chain: Chain): NewEntry[] {
  const { database, vault, clock } = chain.services;
  const cleaned = database.all(sql`
    select subject as "table", sum(data ->> 'count') as count, min(data ->> 'from') as "from", max(data ->> 'to') as "to"
    from temp.trail_queue where kind = 'cleaned' group by subject`);
  return cleaned.map(({ table, count, from, to }) => {
    const time = clock();
    const signature = signingKeyOf(vault).sign(JSON.stringify(['Gatehouse cleaning 1', table, count, from, to, time]));
    return chain.note('cleaning', JSON.stringify({ table, count, from, to, time, signature }));
  });
}

function* queuedEntries(chain: Chain, kinds: ReadonlySet<string>): Generator<NewEntry[]> {
  for (const kind of AUDIT_TABLES) if (kinds.has(kind)) yield* queuedRows(chain, chain.layouts[kind]);
  if (kinds.has('cleaned')) yield cleaningNotes(chain);
  for (const kind of NOTE_KINDS.filter((each) => kinds.has(each))) {
    const query = sql`select subject, data from temp.trail_queue where kind = ${kind} order by rowid`;
    const notes = chain.services.database.all<{ subject: string; data: string }>(query);
    yield notes.map(({ subject, data }) => chain.note(subject, data, kind));
  }
}

/** From now on, all that this connection writes to an audit table joins the trail, as a set just before the commit. */
export function followWrites(chain: Chain): void {
  const { database } = chain.services;
  database.runScript(queueScript(chain));
  database.beforeEachCommit('trail', () => {
    const waiting = database.all<{ kind: Kind }>(sql`select distinct kind from temp.trail_queue`);
    if (waiting.length === 0) return;
    chain.append(queuedEntries(chain, new Set(waiting.map(({ kind }) => kind))));
    database.run(sql`delete from temp.trail_queue`);
    database.afterCommit(() => {
      try {
        chain.saveHead();
      } catch {
        // The write has committed, and must not seem to have failed. The next one tries again, and verifying tells.
      }
    });
  });
}
