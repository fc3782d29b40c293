import type { AuditTable } from '@contract/audits/trail';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { type Cell, type SheetColumn, sheetColumns } from '@spreadsheets/columns';
import { createWriter } from '@spreadsheets/writing';
import { presenter } from '../../engine/records/output';
import { decodeRecords, valuesOf } from '../../engine/records/records';
import { Context } from '../../engine/requests/context';
import { ROWS_AT_ONCE } from '../../engine/requests/longAnswers';
import { describeModel } from '../../engine/requests/metadata';
import type { StoredRow } from '../../storage/database';
import { sql } from '../../storage/sql';
import type { PackJob } from './job';
import { rowsOf } from './selection';

/** An archive needs a file's size first, so a long log is cut into files that can wait in memory. */
const PART_BYTES = 8 * 1024 * 1024;

const WITH_COMMANDS: readonly AuditTable[] = ['commands', 'operationLogs'];

export const fileOfLog = (log: AuditTable, part = 1): string =>
  `logs/${log.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}${part > 1 ? `-${part}` : ''}.csv`;

function faultOf({ context: { t }, findings }: PackJob, log: AuditTable, id: string): string | undefined {
  const own = findings.verdictOn(log, id);
  const ofRecording = log === 'sessions' ? findings.verdictOn('recordings', id) : 'intact';
  if (ofRecording === 'intact') return own === 'intact' ? undefined : t(`pack.verdict.${own}`);
  return t('pack.withRecording', { row: t(`pack.verdict.${own}`), recording: t(`pack.verdict.${ofRecording}`) });
}

function cellsOf(job: PackJob, log: AuditTable, columns: readonly SheetColumn[], batch: StoredRow[]): Cell[][] {
  // A context remembers each record that it has looked up, so every batch gets a new one.
  const context = new Context(job.context.services, job.context.request, job.context);
  const model = context.modelOf(log);
  const present = presenter(model, context);
  const masked = (cell: Cell): Cell =>
    typeof cell === 'string' && WITH_COMMANDS.includes(log) ? maskCredentials(cell) : cell;
  const intact = context.t('pack.verdict.intact');
  return batch.map((stored) => {
    const id = String(stored.id);
    const verdict = faultOf(job, log, id) ?? intact;
    try {
      const [row = {}] = decodeRecords(model, [valuesOf(model, stored)], context).map(present);
      return [verdict, ...columns.map((column) => masked(column.read(row, (_, related) => related)))];
    } catch (error) {
      // A forged row may hold what no row can, and must not keep the rest from being exported.
      if (job.findings.verdictOn(log, id) === 'intact') throw error;
      return [verdict, ...columns.map(({ field }) => masked(stored[field] ?? null))];
    }
  });
}

/** With the columns of the log's own export, after one that says what the trail makes of each row. */
export async function addLog(job: PackJob, log: AuditTable): Promise<void> {
  const { context, order, archive } = job;
  const model = context.modelOf(log);
  const columns = sheetColumns(log, describeModel(model, 'GET', context), { zone: context.request.zone });
  const headings = [{ title: context.t('pack.verdict'), isText: true }, ...columns];
  const query = sql`select * ${rowsOf(context, log, order)} order by ${sql.ref(model.dateField ?? '')}, rowid`;
  let writer = createWriter('csv', headings);
  let waiting: Uint8Array[] = [];
  let size = 0;
  let part = 1;
  for (const batch of context.services.database.batches(query, ROWS_AT_ONCE)) {
    if (size >= PART_BYTES) {
      await archive.addParts(fileOfLog(log, part), waiting);
      writer = createWriter('csv', headings);
      waiting = [];
      size = 0;
      part += 1;
    }
    for (const bytes of writer.add(cellsOf(job, log, columns, batch))) {
      waiting.push(bytes);
      size += bytes.length;
    }
    await job.advance(batch.length);
  }
  await archive.addParts(fileOfLog(log, part), [...waiting, ...writer.finish()]);
}
