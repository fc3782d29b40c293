import type { CastEvent, CastHeader } from '@contract/sessions/terminal';
import { ScreenTracker, type Start } from './ScreenTracker';

/** The longest pause that is played while idle time is skipped, in seconds. */
export const LONGEST_PAUSE = 1.5;

export interface Part {
  /** The time of its first event. */
  time: number;
  /** Whole lines. The browser keeps a blob outside the page's memory, and on disk where it is short of that. */
  content: Blob;
  start: Start;
}

export const parseEvents = (lines: string): CastEvent[] =>
  lines
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line) as CastEvent);

export function parseSize(data: string): [columns: number, rows: number] {
  const [columns = 80, rows = 24] = data.split('x').map(Number);
  return [columns, rows];
}

/** How many of the items, which are in order of time, have happened by `time`. */
export function countUpTo<Item>(items: readonly Item[], timeOf: (item: Item) => number, time: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeOf(items[middle] as Item) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A recording as far as it has arrived. */
export class Cast {
  readonly parts: Part[] = [];
  /** The time of the last event so far. */
  duration = 0;

  private readonly pauses: { from: number; to: number }[] = [];
  private readonly tracker: ScreenTracker;

  constructor(readonly header: CastHeader) {
    this.tracker = new ScreenTracker(header.width, header.height);
  }

  add(lines: string): void {
    const events = parseEvents(lines);
    const [first] = events;
    if (!first) return;
    let output = '';
    for (const [time, kind, data] of events) {
      if (time - this.duration > LONGEST_PAUSE) this.pauses.push({ from: this.duration, to: time });
      this.duration = time;
      if (kind === 'o') output += data;
      if (kind !== 'r') continue;
      this.tracker.write(output);
      this.tracker.resize(...parseSize(data));
      output = '';
    }
    this.tracker.write(output);
    this.parts.push({ time: first[0], content: new Blob([lines]), start: this.tracker.endPart() });
  }

  /** Where playing gets to. Of a long pause the start is played, so that the last output can be read. */
  advance(time: number, seconds: number, skipsIdle: boolean): number {
    const pause = this.pauses[countUpTo(this.pauses, ({ from }) => from, time) - 1];
    const reached = time + seconds;
    const isIdle = pause !== undefined && skipsIdle && reached - pause.from > LONGEST_PAUSE;
    return Math.max(time, Math.min(this.duration, isIdle ? Math.max(reached, pause.to) : reached));
  }
}
