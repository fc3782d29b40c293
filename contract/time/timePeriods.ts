/** One weekday of a login rule: `id` is 0 for Sunday, `value` holds `HH:MM~HH:MM` ranges joined by `、`. */
export type DayPeriod = { id: number; value: string };

export const MINUTES_PER_DAY = 24 * 60;
const RANGE_SEPARATOR = '、';

/** Minutes since midnight; the end is exclusive. */
export type MinuteRange = readonly [start: number, end: number];

/** Undefined when the text is malformed. An end of `00:00` means the following midnight. */
export function parseRanges(value: string): MinuteRange[] | undefined {
  const ranges: MinuteRange[] = [];
  for (const part of value === '' ? [] : value.split(RANGE_SEPARATOR)) {
    const match = /^([01]\d|2[0-3]):([0-5]\d)~([01]\d|2[0-3]):([0-5]\d)$/.exec(part);
    if (!match) return undefined;
    const start = Number(match[1]) * 60 + Number(match[2]);
    const end = Number(match[3]) * 60 + Number(match[4]) || MINUTES_PER_DAY;
    if (start >= end) return undefined;
    ranges.push([start, end]);
  }
  return ranges;
}

export function formatMinute(minute: number): string {
  return [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

export function formatRanges(ranges: readonly MinuteRange[]): string {
  return ranges
    .map(([start, end]) => `${formatMinute(start)}~${formatMinute(end % MINUTES_PER_DAY)}`)
    .join(RANGE_SEPARATOR);
}

/** An empty list of periods contains no moment at all. */
export function periodsContain(periods: readonly DayPeriod[], weekday: number, minute: number): boolean {
  const ranges = parseRanges(periods.find((day) => day.id === weekday)?.value ?? '') ?? [];
  return ranges.some(([start, end]) => minute >= start && minute < end);
}
