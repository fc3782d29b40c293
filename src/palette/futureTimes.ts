import type { DateTime } from 'luxon';
import { readEnd, type TypedTime } from './sentences/times';

const USUAL = ['1d', '7d', '30d', '90d', '1y'];
const UNITS = ['d', 'h', 'w', 'mo', 'y'];

/** What a text such as `30d`, `2 weeks` or `2031-05-01` can mean. Nothing typed gives the usual spans. */
export function futureTimes(typed: string, now: DateTime): TypedTime[] {
  const text = typed.normalize('NFKC').trim();
  const readings = (): string[] => {
    if (!text) return USUAL;
    if (/^\d+$/.test(text)) return UNITS.map((unit) => text + unit);
    // `6m` is minutes, as in a list's search, and also the start of `6mo`.
    return /^\d+\s*m$/i.test(text) ? [text, `${text}o`] : [text];
  };
  return readings().flatMap((reading) => readEnd(reading, now) ?? []);
}
