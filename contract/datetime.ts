import { DateTime } from 'luxon';

const WIRE_FORMAT = 'yyyy/MM/dd HH:mm:ss ZZZ';

/** The API's own form, such as `2080/01/01 08:00:00 +0800`. */
export function formatWireTime(epochMilliseconds: number, zone: string): string {
  return DateTime.fromMillis(epochMilliseconds, { zone, locale: 'en-US' }).toFormat(WIRE_FORMAT);
}

/** Reads the API's form, ISO 8601 or `YYYY-MM-DD HH:mm:ss +ZZZZ`. A time without an offset lies in `zone`. */
export function parseWireTime(text: string, zone = 'default'): DateTime<true> | undefined {
  const iso = text
    .trim()
    .replace(/^(\d{4})\/(\d\d)\/(\d\d)/, '$1-$2-$3')
    .replace(' ', 'T')
    .replace(/ (?=[+-])/, '');
  // Luxon also takes a bare year or time of day, which nobody means as an instant.
  if (!/^\d{4}-\d\d-\d\d/.test(iso)) return undefined;
  const time = DateTime.fromISO(iso, { zone });
  return time.isValid ? time : undefined;
}
