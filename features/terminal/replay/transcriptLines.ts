import { findInLines, type Found, maskedLine } from '@contract/sessions/findInLine';
import { LineReader, searchable, type ShownLine } from '@contract/sessions/shownLines';
import { type Cast, parseEvents, parseSize } from './Cast';

export const MOST_FOUND = 200;

export const secondsOf = ({ times }: ShownLine): number => times.at(-1)?.[1] ?? 0;

export const isLeftStanding = ({ text, isOverwritten }: ShownLine): boolean => text !== '' && !isOverwritten;

/**
 * The lines that end in each part of a recording, from one part on. Nothing is kept, so a recording of any size takes
 * the memory of one part. The part before is read too, for the line that it leaves unfinished.
 */
export async function* linesByPart(cast: Cast, first = 0): AsyncGenerator<ShownLine[]> {
  const before = Math.max(0, first - 1);
  const columns = cast.parts[before]?.start.columns ?? cast.header.width;
  const reader = new LineReader({ event: -1, skip: 0, columns });
  let number = 0;
  for (const [index, { content }] of cast.parts.entries()) {
    if (index < before) continue;
    const events = parseEvents(await content.text());
    for (const [seconds, kind, data] of events) {
      if (kind === 'o') reader.write((number += 1), seconds, data);
      if (kind === 'r') reader.resize(parseSize(data)[0]);
    }
    const lines = reader.take(index === cast.parts.length - 1);
    if (index >= first) yield lines;
  }
}

export async function linesOfPart(cast: Cast, part: number): Promise<ShownLine[]> {
  for await (const lines of linesByPart(cast, part)) return lines.filter(isLeftStanding);
  return [];
}

/** Yields the finds so far after each part, up to one more than are shown. */
export async function* searchTranscript(cast: Cast, text: string): AsyncGenerator<Found[]> {
  let found: Found[] = [];
  for await (const lines of linesByPart(cast)) {
    const more = findInLines(lines, searchable(text));
    if (more.length > 0) found = [...found, ...more].slice(0, MOST_FOUND + 1);
    yield found;
    if (found.length > MOST_FOUND) return;
  }
}

/** All of it as plain text, without credentials. */
export async function wholeTranscript(cast: Cast): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const lines of linesByPart(cast))
    parts.push(new Blob([lines.map((line) => (line.isOverwritten ? '' : `${maskedLine(line)}\n`)).join('')]));
  return new Blob(parts, { type: 'text/plain' });
}
