import { foldTitle } from '../columnNames';
import type { Inventory } from '../inventories/inventory';
import { MOST_COLUMNS, MOST_ROWS } from '../limits';
import { FileProblem } from '../problems';

export const SEPARATORS = [',', ';', '\t', '|'] as const;

/** What is detected unless it is given. */
export interface Dialect {
  encoding?: string;
  separator?: string;
  sheet?: string;
  /** The first row is a record like the others. */
  hasNoTitles?: boolean;
}

export interface ReadingOptions extends Dialect {
  /** The folded titles that the list knows, by which the row of titles is found. */
  knownTitles: readonly string[];
  /** The most that a workbook may unpack to, where that is less than usual. */
  unpackedMegabytes?: number;
}

export interface TableRow {
  /** As a spreadsheet numbers it. */
  line: number;
  cells: string[];
}

/** A file as text, before anything is known about what its columns mean. */
export interface Table extends Dialect {
  titles: string[];
  rows: TableRow[];
  /** The rows with text above the titles. */
  skipped: number;
  sheets?: string[];
  isEncodingGuessed?: boolean;
  /** Set where the file was no sheet, but an ssh config or an Ansible inventory. */
  inventory?: Inventory;
}

/** How far down the titles are looked for. */
export const TOP_ROWS = 50;

const filled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== '').length;

/** The lines around a table that was copied from a chat count as empty. */
export const isEmptyRow = (cells: readonly string[]): boolean =>
  cells.every((cell, index) => cell.trim() === '' || (index === 0 && /^```\w*$/.test(cell)));

/** The row that is most likely the titles, and how many of them are known. */
export function findTitles(
  rows: readonly TableRow[],
  knownTitles: readonly string[],
): { index: number; known: number } {
  const titles = new Set(knownTitles);
  const candidates = rows.slice(0, TOP_ROWS).map(({ cells }, index) => {
    const known = new Set(cells.map(foldTitle).filter((title) => titles.has(title))).size;
    const width = filled(cells);
    // A lone word such as "active" among other text is a value, not a title.
    return { index, width, known: known > 1 || known * 2 >= width ? known : 0 };
  });
  const [best = { index: 0, known: 0 }] = candidates.toSorted(
    (left, right) => right.known - left.known || right.width - left.width,
  );
  if (best.known > 1) return best;
  // With so little to go by, only a row that is clearly narrower than the table is passed over.
  const widest = Math.max(...candidates.map(({ width }) => width));
  return candidates.find(({ width, known }) => known === best.known && width * 2 > widest) ?? best;
}

/** `rows` holds no empty ones. */
export function toTable(rows: readonly TableRow[], { knownTitles, hasNoTitles }: ReadingOptions): Table {
  const index = hasNoTitles ? -1 : findTitles(rows, knownTitles).index;
  const titles = rows[Math.max(index, 0)]?.cells.map((title) => (hasNoTitles ? '' : title.trim()));
  if (!titles) throw new FileProblem('empty');
  if (titles.length > MOST_COLUMNS) throw new FileProblem('columns', { max: MOST_COLUMNS });
  // Files that were joined together repeat their titles.
  const repeatsTitles = ({ cells }: TableRow): boolean =>
    titles.length > 1 && titles.every((title, column) => title === cells[column]?.trim());
  const below = rows.slice(index + 1).filter((row) => !repeatsTitles(row));
  if (below.length === 0) throw new FileProblem('noRows');
  if (below.length > MOST_ROWS) throw new FileProblem('rows', { max: MOST_ROWS });
  return { titles, rows: below, skipped: Math.max(index, 0), hasNoTitles };
}
