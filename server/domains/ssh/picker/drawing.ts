import stringWidth from 'string-width';
import type { TerminalSize } from '@contract/sessions/terminal';
import { printable } from '../words';
import type { ChoiceList } from './choiceList';

export const ENTER_SCREEN = '\x1b[?1049h';
export const LEAVE_SCREEN = '\x1b[?1049l';

const STYLE = { plain: '', bold: '\x1b[1m', faint: '\x1b[2m', inverse: '\x1b[7m' };
const GAP = '  ';

/** The title, the search, the headings and the footer. */
const FIXED_LINES = 4;

export interface Page {
  title: string;
  prompt: string;
  headings: readonly string[];
  /** Shown when nothing matches. */
  nothing: string;
  footer: string;
}

/** How many entries fit. `setting` is the admin's page size: a number, or a word for as many as there is room for. */
export function pageSize({ rows }: TerminalSize, setting: string): number {
  return Math.max(1, Math.min(rows - FIXED_LINES, Number(setting) || Infinity));
}

function clipped(text: string, width: number): string {
  const characters = [...printable(text)].slice(0, width + 1);
  if (stringWidth(characters.join('')) <= width) return characters.join('');
  let used = '~'.length;
  const kept = characters.filter((character) => (used += stringWidth(character)) <= width);
  return `${kept.join('')}~`;
}

function padded(text: string, width: number): string {
  const shown = clipped(text, width);
  return shown + ' '.repeat(Math.max(0, width - stringWidth(shown)));
}

/** Columns as wide as they need, but none over half of the line. */
function table(rows: readonly (readonly string[])[], width: number): string[] {
  const widthOf = (column: number): number =>
    Math.min(Math.floor(width / 2), Math.max(...rows.map((cells) => stringWidth(printable(cells[column] ?? '')))));
  const widths = (rows[0] ?? []).map((_, column) => widthOf(column));
  return rows.map((cells) =>
    cells
      .map((cell, column) => padded(cell, widths[column] ?? 0))
      .join(GAP)
      .trimEnd(),
  );
}

/** The whole screen. The last column stays empty, since terminals differ on what writing to it does. */
export function drawPage(page: Page, list: ChoiceList, { columns }: TerminalSize, size: number): string {
  const width = Math.max(1, columns - 1);
  const line = (text: string, style: keyof typeof STYLE): string =>
    `${STYLE[style]}${style === 'inverse' ? padded(text, width) : clipped(text, width)}\x1b[m\x1b[K`;
  const first = list.cursor - (list.cursor % size);
  const shown = list.matches.slice(first, first + size).map(({ cells }) => cells);
  const [headings = '', ...entries] = table([page.headings, ...shown], width);
  const search = clipped(`${page.prompt}${list.query}`, width);
  const lines = [
    line(page.title, 'bold'),
    line(search, 'plain'),
    line(GAP + headings, 'faint'),
    ...entries.map((text, at) =>
      first + at === list.cursor ? line(`> ${text}`, 'inverse') : line(GAP + text, 'plain'),
    ),
    ...(entries.length === 0 ? [line(GAP + page.nothing, 'plain')] : []),
    line(page.footer, 'faint'),
  ];
  return `\x1b[H${lines.join('\r\n')}\x1b[J\x1b[2;${stringWidth(search) + 1}H`;
}
