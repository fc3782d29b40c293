import Papa from 'papaparse';
import { withoutGuard } from '../formulas';
import { MOST_ROWS } from '../limits';
import { FileProblem } from '../problems';
import { decode, type Detection, detectEncoding } from './encoding';
import {
  findTitles,
  isEmptyRow,
  type ReadingOptions,
  SEPARATORS,
  type Table,
  type TableRow,
  TOP_ROWS,
  toTable,
} from './table';

const SAMPLE_LENGTH = 256 * 1024;

/** The parser takes a quote for text once a space has come before it, as in `a, "b, c"`. */
function withQuotesInPlace(text: string, separator: string): string {
  if (!text.includes(`${separator} "`)) return text;
  const quotedCell = new RegExp(`(^|[\\n${separator}]) *("[^"]*(?:""[^"]*)*")(?= *(?:[\\n${separator}]|$))`, 'g');
  return text.replace(quotedCell, '$1$2');
}

/** Stops after `most` rows that are not empty. */
function split(text: string, delimiter: string, most: number): { rows: TableRow[]; brokenLine?: number } {
  const rows: TableRow[] = [];
  let line = 0;
  let brokenLine: number | undefined;
  Papa.parse<string[]>(withQuotesInPlace(text, delimiter), {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text into lines before the first step.
    fastMode: false,
    step({ data: cells, errors }, parser) {
      line += 1;
      if (errors.length > 0) brokenLine = line;
      else if (!isEmptyRow(cells)) rows.push({ line, cells });
      if (brokenLine || rows.length >= most) parser.abort();
    },
  });
  return { rows, brokenLine };
}

/** The one that shows the most known titles, and then the one that gives the most rows as many cells as the titles. */
export function detectSeparator(text: string, knownTitles: readonly string[]): { separator: string; known: number } {
  const trials = SEPARATORS.map((separator) => {
    const { rows } = split(text.slice(0, SAMPLE_LENGTH), separator, TOP_ROWS);
    const { index, known } = findTitles(rows, knownTitles);
    const width = rows[index]?.cells.length ?? 0;
    return { separator, known, width, even: width > 1 ? rows.filter(({ cells }) => cells.length === width).length : 0 };
  });
  trials.sort((left, right) => right.known - left.known || right.even - left.even || right.width - left.width);
  return trials[0] ?? { separator: ',', known: 0 };
}

export const withPlainLines = (text: string): string => text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');

export function readText(given: string, options: ReadingOptions): Table {
  const unified = withPlainLines(given);
  // Excel's hint becomes an empty line, so that the rows keep their numbers.
  const [hint = '', named] = /^"?sep=([,;\t|])"?(?=\n)/i.exec(unified) ?? [];
  const text = unified.slice(hint.length);
  if (!/[^\s,;|"]/.test(text)) throw new FileProblem('empty');
  const separator = options.separator ?? named ?? detectSeparator(text, options.knownTitles).separator;
  const most = MOST_ROWS + TOP_ROWS + 1;
  const { rows, brokenLine } = split(text, separator, most);
  if (brokenLine) throw new FileProblem('quote', { line: brokenLine });
  if (rows.length === most) throw new FileProblem('rows', { max: MOST_ROWS });
  const table = toTable(rows, options);
  // Passwords keep their spaces, so a space that follows every separator has to go here.
  const isSpaced = rows[table.skipped]?.cells.slice(1).every((title) => title.startsWith(' '));
  for (const row of table.rows) {
    row.cells = row.cells.map((cell, column) => withoutGuard(isSpaced && column > 0 ? cell.replace(/^ /, '') : cell));
  }
  return { ...table, separator };
}

export function decodeText(bytes: Uint8Array, options: ReadingOptions): Detection & { text: string } {
  const found: Detection = options.encoding ? { encoding: options.encoding } : detectEncoding(bytes);
  const { text, encoding } = decode(bytes, found.encoding);
  const start = text.slice(0, 2048);
  const controls = start.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  if (!options.encoding && (controls > 4 + start.length / 20 || /^\s*(%PDF|<[?!]|<html|\{\\rtf)/i.test(start)))
    throw new FileProblem('notText');
  return { text, encoding, isEncodingGuessed: found.isEncodingGuessed };
}

export function readTextFile(bytes: Uint8Array, options: ReadingOptions): Table {
  const { text, ...detection } = decodeText(bytes, options);
  return { ...readText(text, options), ...detection };
}
