import {
  type DayPeriod,
  formatMinute,
  formatRanges,
  type MinuteRange,
  MINUTES_PER_DAY,
  parseRanges,
} from '@contract/time/timePeriods';

export const SLOT_MINUTES = 30;
export const SLOTS = MINUTES_PER_DAY / SLOT_MINUTES;

/** Monday first, by the API's numbers. */
export const WEEKDAYS = [1, 2, 3, 4, 5, 6, 0] as const;

export interface Slot {
  row: number;
  column: number;
}

/** Each row's ranges, Monday first. */
export function readWeek(days: readonly DayPeriod[] | null | undefined): MinuteRange[][] {
  return WEEKDAYS.map((id) => parseRanges(days?.find((day) => day.id === id)?.value ?? '') ?? []);
}

export function writeWeek(week: readonly (readonly MinuteRange[])[]): DayPeriod[] {
  return week.every((ranges) => ranges.length === 0)
    ? []
    : WEEKDAYS.map((id, row) => ({ id, value: formatRanges(week[row] ?? []) }));
}

export const ALL_WEEK = writeWeek(WEEKDAYS.map(() => [[0, MINUTES_PER_DAY]]));

export function isSlotOn(ranges: readonly MinuteRange[] | undefined, column: number): boolean {
  return ranges?.some(([start, end]) => start < (column + 1) * SLOT_MINUTES && end > column * SLOT_MINUTES) ?? false;
}

/** Works on minutes, so that a range such as 09:10~09:20 that a script stored survives an edit elsewhere. */
function paintDay(ranges: readonly MinuteRange[], [from, to]: MinuteRange, isOn: boolean): MinuteRange[] {
  const outside = ranges
    .flatMap(([start, end]): MinuteRange[] => [
      [start, Math.min(end, from)],
      [Math.max(start, to), end],
    ])
    .filter(([start, end]) => start < end);
  const merged: MinuteRange[] = [];
  for (const range of [...outside, ...(isOn ? [[from, to] as const] : [])].sort((left, right) => left[0] - right[0])) {
    const last = merged.at(-1);
    if (last && range[0] <= last[1]) merged[merged.length - 1] = [last[0], Math.max(last[1], range[1])];
    else merged.push(range);
  }
  return merged;
}

/** Turns the rectangle between two slots on or off. */
export function paint(week: readonly MinuteRange[][], corner: Slot, opposite: Slot, isOn: boolean): MinuteRange[][] {
  const span: MinuteRange = [
    Math.min(corner.column, opposite.column) * SLOT_MINUTES,
    (Math.max(corner.column, opposite.column) + 1) * SLOT_MINUTES,
  ];
  const isInside = (row: number): boolean =>
    row >= Math.min(corner.row, opposite.row) && row <= Math.max(corner.row, opposite.row);
  return week.map((ranges, row) => (isInside(row) ? paintDay(ranges, span, isOn) : ranges));
}

export function weekdayName(row: number, locale: string): string {
  // 1 January 2024 was a Monday.
  return new Date(2024, 0, 1 + row).toLocaleDateString(locale, { weekday: 'short' });
}

/** One line for each day that has a period. */
export function describeWeek(week: readonly MinuteRange[][], locale: string): string[] {
  return week.flatMap((ranges, row) =>
    ranges.length === 0
      ? []
      : [`${weekdayName(row, locale)} ${ranges.map((range) => range.map(formatMinute).join('–')).join(', ')}`],
  );
}
