import type { CastEvent, CastHeader } from '@contract/sessions/terminal';

/** The longest pause that is played while idle time is skipped, in seconds. */
export const LONGEST_PAUSE = 1.5;

export interface Cast {
  header: CastHeader;
  events: CastEvent[];
  duration: number;
}

/** A server that died in the middle of a line leaves it unfinished. All before it is still played. */
export function parseCast(text: string): Cast | undefined {
  const [first, ...lines] = text.split('\n').slice(0, -1);
  if (!first) return undefined;
  const events = lines.map((line) => JSON.parse(line) as CastEvent);
  return { header: JSON.parse(first) as CastHeader, events, duration: events.at(-1)?.[0] ?? 0 };
}

/** How many events have happened by `time`. */
export function countUpTo({ events }: Cast, time: number): number {
  let low = 0;
  let high = events.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((events[middle]?.[0] ?? Infinity) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where playing gets to. Of a long pause the start is played, so that the last output can be read. */
export function advance(cast: Cast, time: number, seconds: number, skipsIdle: boolean): number {
  const count = countUpTo(cast, time);
  const [previous = 0, next = cast.duration] = [cast.events[count - 1]?.[0], cast.events[count]?.[0]];
  const reached = time + seconds;
  return Math.min(cast.duration, skipsIdle && reached - previous > LONGEST_PAUSE ? Math.max(reached, next) : reached);
}

export function clockText(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  const twoDigits = (value: number): string => String(value).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole % 60)}`;
}
