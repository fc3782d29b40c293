import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { isList, isObject, type Json } from '@contract/api/json';
import { LineReader, type Place, type ShownLine } from '@contract/sessions/shownLines';

const CHUNK = 48 * 1024;
const NEWLINE = 10;

export const sizeOf = (file: string): number => (existsSync(file) ? statSync(file).size : 0);

/** A line that was cut off or tampered with must not hide those after it. */
function parse(line: string): Json {
  try {
    return JSON.parse(line) as Json;
  } catch {
    return null;
  }
}

/** Each whole line of a file between two offsets, with the offset just past it. */
function* fileLines(file: string, from: number, until: number): Generator<[line: string, end: number]> {
  const descriptor = openSync(file, 'r');
  try {
    let length = CHUNK;
    for (let offset = from; offset < until;) {
      const buffer = Buffer.allocUnsafe(Math.min(length, until - offset));
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
      let start = 0;
      for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
        yield [bytes.toString('utf8', start, end), offset + end + 1];
        start = end + 1;
      }
      if (bytes.length < length) return;
      if (start === 0) length *= 2;
      offset += start;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Gives a reader the recording's events one at a time, and yields the offset that it has got to. */
export function* feed(reader: LineReader, file: string, until: number): Generator<number> {
  let event = reader.start.event;
  for (const [line, end] of fileLines(file, event, until)) {
    const entry = parse(line);
    const [seconds, kind, data] = isList(entry) ? entry : [];
    if (isObject(entry)) reader.resize(Number(entry.width));
    if (typeof seconds === 'number' && typeof data === 'string') {
      if (kind === 'o') reader.write(event, seconds, data);
      if (kind === 'r') reader.resize(parseInt(data));
    }
    yield (event = end);
  }
}

/** A recording that has just been cleaned away has no lines. */
export function readBlock(file: string, block: Place & { end: number; is_last: boolean }): ShownLine[] {
  const reader = new LineReader(block);
  try {
    Array.from(feed(reader, file, block.end));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  return reader.take(block.is_last);
}

/** The moment that a recording's seconds count from. */
export const timeIn = (session: { date_start: number }, seconds: number): number =>
  Math.floor(session.date_start / 1000) * 1000 + Math.round(seconds * 1000);
