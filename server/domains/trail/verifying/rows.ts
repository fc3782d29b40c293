import { sql } from '../../../storage/sql';
import type { Layout } from '../layouts';
import { hashFile, recordingPath } from '../recordings';
import type { Seals } from '../seals';
import { isFirst, matches, type RowEntry } from '../versions';
import type { Evidence } from './evidence';
import { ENTRIES_A_BATCH, type Fault, type Report } from './faults';
import type { SinceCheckpoint } from './sinceCheckpoint';

/** With the row that stands in the entry's place, if that is the entry's own. */
type Joined = RowEntry & { content: string | null };

export interface RowCheckParts {
  evidence: Evidence;
  seals: Seals;
  report: Report;
  withRecordings: boolean;
  /** Recordings without a session. It takes out those that the trail knows. */
  strays: Set<string>;
  since?: SinceCheckpoint;
}

/** Holds one table's rows, and the sessions' recordings, to their entries. */
export class RowCheck {
  private placed = 0;
  private readonly moved = new Set<string>();

  constructor(
    private readonly layout: Layout,
    private readonly parts: RowCheckParts,
  ) {}

  *faults(): Generator<Fault[]> {
    const { layout } = this;
    const query = sql`select entry.id, entry.time, entry.action, entry.subject, entry.place, entry.width, entry.dated,
        entry.data, entry.digest, iif(audited.id = entry.subject collate binary, ${layout.valuesOf('audited')}, null) as content
      from trail_entries as entry left join ${layout.table} as audited on audited.rowid = entry.place
      where entry.kind = ${layout.kind} and entry.place is not null order by entry.place, entry.id`;
    let open: Joined[] = [];
    for (const batch of this.parts.evidence.database.batches(query, ENTRIES_A_BATCH)) {
      const faults: Fault[] = [];
      for (const entry of batch as Joined[]) {
        if (open[0] && open[0].place !== entry.place) {
          faults.push(...this.checkPlace(open));
          open = [];
        }
        open.push(entry);
      }
      yield faults;
    }
    yield this.checkPlace(open);
    yield* this.added();
  }

  /** SQLite gives the place of a removed last row to the next one, so a place may have had several rows. */
  private checkPlace(entries: readonly Joined[]): Fault[] {
    if (entries.length === 1) return this.checkRow(entries);
    const ids = [...new Set(entries.map(({ subject }) => subject))];
    return ids.flatMap((id) => this.checkRow(entries.filter(({ subject }) => subject === id)));
  }

  private checkRow(entries: readonly Joined[]): Fault[] {
    const { kind } = this.layout;
    const { report, withRecordings } = this.parts;
    const { subject: id, dated: time, id: position, action, time: sealedAt } = entries[0] as Joined;
    report.rows += 1;
    if (action === 'upgrade') report.upgraded = { rows: report.upgraded.rows + 1, time: sealedAt };
    const faults: Fault[] = [];
    const problem = this.problemOf(entries);
    if (problem) faults.push({ problem, kind, id, time, position });
    const ofRecording = kind === 'sessions' && withRecordings && this.recordingProblem(entries);
    if (ofRecording) faults.push({ problem: ofRecording, kind: 'recordings', id, time, position });
    return faults;
  }

  private problemOf(entries: readonly Joined[]): Fault['problem'] | undefined {
    const { layout } = this;
    const { seals, since } = this.parts;
    const { subject, content: inPlace } = entries[0] as Joined;
    if (inPlace !== null) this.placed += 1;
    const content = inPlace ?? this.elsewhere(subject);
    if (content === undefined) return 'removed';
    const versions = entries.filter(({ action }) => action !== 'recording');
    if (!versions.some(isFirst)) return 'added';
    if (!matches(seals, layout, versions, content)) return 'changed';
    return inPlace === null ? 'reordered' : since?.problemOf(layout, versions, content);
  }

  private elsewhere(id: string): string | undefined {
    const { layout } = this;
    const [row] = this.parts.evidence.database.all<{ content: string }>(
      sql`select ${layout.valuesOf('audited')} as content from ${layout.table} as audited where id = ${id}`,
    );
    if (row) this.moved.add(id);
    return row?.content;
  }

  private recordingProblem(entries: readonly Joined[]): Fault['problem'] | undefined {
    const { evidence, report, strays, since } = this.parts;
    const { subject, content } = entries[0] as Joined;
    const sealed = entries.find(({ action }) => action === 'recording');
    const isLive =
      content !== null && (JSON.parse(content) as unknown[])[this.layout.columns.indexOf('is_finished')] === 0;
    if (!sealed && isLive) return undefined;
    const found = hashFile(recordingPath(evidence.folder, subject));
    strays.delete(subject);
    if (!sealed) return found && 'added';
    report.recordings += 1;
    if (!found) return content === null || evidence.hasSessionNow(subject) ? 'removed' : undefined;
    if (!sealed.data.startsWith(JSON.stringify(found).slice(0, -1))) return 'changed';
    return since?.recordingProblem(sealed);
  }

  private *added(): Generator<Fault[]> {
    const { kind, table, dated } = this.layout;
    const { database } = this.parts.evidence;
    if (database.all(sql`select count(*) as total from ${table} not indexed`)[0]?.total === this.placed) return;
    const query = sql`select audited.id, ${dated} as time from ${table} as audited where not exists (
      select 1 from trail_entries where kind = ${kind} and place = audited.rowid and subject = audited.id collate binary
    ) order by audited.rowid`;
    for (const batch of database.batches(query, ENTRIES_A_BATCH)) {
      const rows = (batch as { id: string; time: number }[]).filter(({ id }) => !this.moved.has(id));
      yield rows.map((row) => ({ problem: 'added', kind, ...row }));
    }
  }
}
