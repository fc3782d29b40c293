import { zipSync } from 'fflate';
import { type CellObject, read, SSF, type WorkBook, type WorkSheet } from 'xlsx';
import { MOST_COLUMNS } from '../limits';
import { FileProblem } from '../problems';
import { checkedParts } from './archive';
import { withPlainDates } from './dateFormats';
import { findTitles, isEmptyRow, type ReadingOptions, type Table, type TableRow, toTable } from './table';

const formats = SSF as { is_date(format: string): boolean; format(format: string, value: number): string };

const ERRORS: Record<number, string> = { 0: 'NULL!', 7: 'DIV/0!', 23: 'REF!', 29: 'NAME?', 36: 'NUM!', 42: 'N/A' };

const SECONDS_A_DAY = 86_400;

/** A date cell has no zone. It becomes the text that a person would type, with a time only if it shows or holds one. */
function dateText(serial: number, format: string, isFrom1904: boolean): string {
  const dayZero = isFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const seconds = Math.round(serial * SECONDS_A_DAY);
  const text = new Date(dayZero + seconds * 1000).toISOString();
  const showsTime = /h/i.test(format.replace(/"[^"]*"|\[[^\]]*\]/g, ''));
  if (serial < 1) return text.slice(11, 19);
  return showsTime || seconds % SECONDS_A_DAY !== 0 ? text.slice(0, 19).replace('T', ' ') : text.slice(0, 10);
}

function numberText(value: number, format: string, isFrom1904: boolean): string {
  if (value >= 0 && value < 2_958_466 && formats.is_date(format)) return dateText(value, format, isFrom1904);
  // Excel keeps 15 digits. This spelling lets the import see that the rest is lost.
  if (Math.abs(value) >= 1e15) return value.toExponential().toUpperCase();
  if (/^0[0-]*0$/.test(format) && Number.isInteger(value)) return formats.format(format, value);
  return String(Number(value.toPrecision(15)));
}

function cellText(cell: CellObject | undefined, isFrom1904: boolean): string {
  if (!cell) return '';
  // A formula that was never calculated has no value, which must not pass for an empty cell.
  if (cell.t === 'e' || (cell.f && (cell.t === 'z' || cell.v === undefined)))
    return `#${(cell.t === 'e' && ERRORS[Number(cell.v)]) || 'VALUE!'}`;
  if (cell.t === 'z') return '';
  if (typeof cell.v === 'number') return numberText(cell.v, String(cell.z ?? ''), isFrom1904);
  return cell.v instanceof Date ? cell.v.toISOString() : String(cell.v ?? '').replace(/\r\n?/g, '\n');
}

function rowsOf(sheet: WorkSheet | undefined, isFrom1904: boolean): TableRow[] {
  const data = (sheet?.['!data'] ?? []) as (CellObject | undefined)[][];
  // A cell that is merged downwards holds for each of its rows.
  for (const { s: start, e: end } of sheet?.['!merges'] ?? []) {
    for (const row of data.slice(start.r + 1, end.r + 1).filter((cells) => cells.some((cell) => cell?.v !== undefined)))
      row[start.c] = data[start.r]?.[start.c];
  }
  const rows: TableRow[] = [];
  let width = 0;
  // Both arrays are sparse, and `forEach` skips their holes.
  data.forEach((row, index) => {
    const cells: string[] = [];
    row.forEach((cell, column) => {
      const text = cellText(cell, isFrom1904);
      if (text !== '') cells[column] = text;
    });
    if (cells.length > MOST_COLUMNS) throw new FileProblem('columns', { max: MOST_COLUMNS });
    width = Math.max(width, cells.length);
    if (!isEmptyRow(cells)) rows.push({ line: index + 1, cells });
  });
  return rows.map(({ line, cells }) => ({ line, cells: Array.from({ length: width }, (_, at) => cells[at] ?? '') }));
}

function repacked(bytes: Uint8Array, megabytes?: number): Uint8Array {
  const parts = checkedParts(bytes, megabytes);
  for (const [name, part] of Object.entries(parts))
    if (/styles[^/]*\.xml$/i.test(name)) parts[name] = withPlainDates(part);
  const archive = zipSync(parts, { level: 0 });
  // On the server. The library reads a Buffer in place, where it copies any other bytes several times.
  return typeof Buffer === 'undefined' ? archive : Buffer.from(archive.buffer, archive.byteOffset, archive.length);
}

function open(bytes: Uint8Array, { unpackedMegabytes }: ReadingOptions): WorkBook {
  try {
    const wanted = { dense: true, cellNF: true, cellText: false, cellHTML: false, sheetStubs: true };
    const book = read(repacked(bytes, unpackedMegabytes), { type: 'array', ...wanted });
    // The library passes over a sheet that it cannot parse.
    if (book.SheetNames.some((name) => !book.Sheets[name])) throw new FileProblem('damaged');
    return book;
  } catch (error) {
    throw error instanceof FileProblem ? error : new FileProblem('damaged');
  }
}

/** Reads the visible sheet that has the most known titles, unless another is named. Call it in a worker. */
export function readWorkbook(bytes: Uint8Array, options: ReadingOptions): Table {
  const { sheet: named, knownTitles } = options;
  const book = open(bytes, options);
  const isFrom1904 = book.Workbook?.WBProps?.date1904 === true;
  const sheets = book.SheetNames.filter((_, index) => !book.Workbook?.Sheets?.[index]?.Hidden)
    .map((name) => ({ name, rows: rowsOf(book.Sheets[name], isFrom1904) }))
    .filter(({ rows }) => rows.length > 0);
  const knownIn = ({ rows }: { rows: TableRow[] }): number => findTitles(rows, knownTitles).known;
  const chosen =
    sheets.find(({ name }) => name === named) ?? sheets.toSorted((left, right) => knownIn(right) - knownIn(left))[0];
  return { ...toTable(chosen?.rows ?? [], options), sheet: chosen?.name, sheets: sheets.map(({ name }) => name) };
}
