import { parsePairColumn } from '@spreadsheets/columnNames';
import { createWriter } from '@spreadsheets/writing';
import { type ImportRow, type ImportSession, statusOf } from './session';

/** As `column: message`. */
function problemLines(session: ImportSession, row: ImportRow): string[] {
  const { fields, t } = session.target;
  return Object.entries(session.problemsOf(row)).map(([name, value]) =>
    name ? t('pair', { name: fields[name]?.label ?? name, value }) : value,
  );
}

/** The rows that failed, as they now stand, with their problems in a further column. It can be imported as it is. */
export function problemFile(session: ImportSession, format: 'csv' | 'xlsx'): Uint8Array[] {
  const { table, target, state } = session;
  const title = target.t('transfer:import.problemTitle');
  const failed = session.rows.filter((row) => statusOf(row) === 'error');
  const width = failed.reduce((widest, { cells }) => Math.max(widest, cells.length), table.titles.length);
  const columns = Array.from({ length: width }, (_, column) => column).filter(
    (column) => table.titles[column] !== title,
  );
  // A column that was mapped by hand gets its field's name, so that it need not be mapped again.
  const titleOf = (column: number): string => {
    const name = state.choices.mapping[column];
    return name && name !== session.recognised[column] && !parsePairColumn(name) ? name : (table.titles[column] ?? '');
  };
  const writer = createWriter(
    format,
    [...columns.map(titleOf), title].map((text) => ({ title: text, isText: true })),
  );
  const rows = failed.map((row) => [
    ...columns.map((column) => row.cells[column] || null),
    problemLines(session, row).join('\n'),
  ]);
  return [...writer.add(rows), ...writer.finish()];
}
