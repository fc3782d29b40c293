import type { DateTime, DurationLikeObject } from 'luxon';
import { parseWireTime } from '@contract/time/datetime';

const USUAL: DurationLikeObject[] = [{ days: 1 }, { days: 7 }, { days: 30 }, { days: 90 }, { years: 1 }];

const UNITS: [RegExp, keyof DurationLikeObject][] = [
  [/^(|d|days?|天)$/, 'days'],
  [/^(h|hours?|小时)$/, 'hours'],
  [/^(w|weeks?|周)$/, 'weeks'],
  [/^(m|mo|months?|个?月)$/, 'months'],
  [/^(y|years?|年)$/, 'years'],
];

export interface FutureTime {
  time: DateTime;
  /** Absent when a date was typed. */
  after?: DurationLikeObject;
}

/** What a text such as `30d`, `2 weeks` or `2031-05-01` can mean. Nothing typed gives the usual spans. */
export function futureTimes(text: string, now: DateTime): FutureTime[] {
  const typed = text.trim().toLowerCase();
  const [, amount, unit = ''] = /^(\d{1,3})\s*(\D*)$/.exec(typed) ?? [];
  const spans = UNITS.filter(([pattern]) => amount && (unit === '' || pattern.test(unit))).map(([, name]) => ({
    [name]: Number(amount),
  }));
  const date = parseWireTime(text);
  // A bare date includes that day.
  const times = date
    ? [{ time: typed.length === 10 ? date.endOf('day') : date }]
    : (typed ? spans : USUAL).map((after) => ({ time: now.plus(after), after }));
  return times.filter(({ time }) => time > now);
}
