import { MASK } from './mask';
import { findCredentials, type Span, withMasks } from './maskCredentials';
import { searchable, type ShownLine } from './shownLines';

/** A longer line is shown from a little before what was found. */
const LONGEST_SHOWN = 1000;
const LEAD_IN = 40;

export interface Found {
  /** Without its credentials. */
  line: string;
  /** When the wanted text was there. */
  seconds: number;
}

const credentialsIn = ({ text, isKey }: ShownLine): Span[] =>
  isKey && text ? [{ start: 0, end: text.length }] : findCredentials(text, 'output');

export const maskedLine = (line: ShownLine): string => withMasks(line.text, credentialsIn(line));

/** Where a text ends whose searchable form has this length. */
function unfolded(text: string, length: number): number {
  let end = length;
  for (const { index, 0: spaces } of text.matchAll(/\s{2,}/g)) if (index < end) end += spaces.length - 1;
  return end;
}

/** `wanted` is searchable. It is looked for in the masked line, so a search tells nothing of a credential. */
export function findInLine(shown: ShownLine, wanted: string): Found | undefined {
  if (!shown.text || !searchable(shown.text).includes(wanted)) return undefined;
  const credentials = credentialsIn(shown);
  const line = withMasks(shown.text, credentials);
  const place = searchable(line).indexOf(wanted);
  if (place < 0) return undefined;
  let end = wanted ? unfolded(line, place + wanted.length) : Infinity;
  for (const span of credentials) if (span.start < end) end += span.end - span.start - MASK.length;
  const seconds = shown.times.reduce((latest, [start, time]) => (start < end ? Math.max(latest, time) : latest), 0);
  if (line.length <= LONGEST_SHOWN) return { line, seconds };
  const start = Math.max(0, unfolded(line, place) - LEAD_IN);
  const part = line.slice(start, start + LONGEST_SHOWN).replace(/\p{Cs}/gu, '');
  return { line: `${start > 0 ? '…' : ''}${part}${start + LONGEST_SHOWN < line.length ? '…' : ''}`, seconds };
}

/** One find for each line, with its index: in the line as it was left, or else in the first state that held it. */
export function findInLines(lines: readonly ShownLine[], wanted: string): (Found & { index: number })[] {
  const finds: (Found & { index: number })[] = [];
  let earlier: Found | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.isOverwritten) {
      if (wanted) earlier ??= findInLine(line, wanted);
      continue;
    }
    // While it was typed, a credential may not yet have looked like one.
    const found = findInLine(line, wanted) ?? (earlier && credentialsIn(line).length === 0 ? earlier : undefined);
    if (found) finds.push({ ...found, index });
    earlier = undefined;
  }
  return finds;
}
