import type { SessionRow } from '@contract/endpoints/sessions';
import { parseWireTime } from '@contract/time/datetime';
import { type Language, LOCALES } from '@contract/text/language';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

/** In the largest unit of which there is more than one. Empty for a live session, and for a second or less. */
export function durationOf(
  { date_start, date_end }: Pick<SessionRow, 'date_start' | 'date_end'>,
  language: Language,
): string {
  const start = parseWireTime(date_start);
  const end = parseWireTime(date_end ?? '');
  const seconds = start && end ? end.diff(start).as('seconds') : 0;
  const [unit, length] = UNITS.find(([, size]) => seconds > size) ?? [];
  return length
    ? (seconds / length).toLocaleString(LOCALES[language], {
        style: 'unit',
        unit,
        minimumFractionDigits: 1,
        maximumFractionDigits: 1,
      })
    : '';
}
