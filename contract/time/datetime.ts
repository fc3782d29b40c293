import { DateTime, Info } from 'luxon';

const MINUTE = 60_000;
const DAY = 86_400_000;
const MOST_REMEMBERED = 20_000;

/** By zone and day. Null where the offset changes during that day. */
const offsets = new Map<string, number | null>();

/** Asking a zone for its offset costs more than all the rest of an exported row. */
function offsetAt(time: number, name: string): number {
  const zone = Info.normalizeZone(name);
  const day = Math.floor(time / DAY) * DAY;
  const key = `${zone.name} ${day}`;
  if (!offsets.has(key)) {
    if (offsets.size >= MOST_REMEMBERED) offsets.clear();
    offsets.set(key, zone.offset(day) === zone.offset(day + DAY) ? zone.offset(day) : null);
  }
  return Math.trunc(offsets.get(key) ?? zone.offset(time));
}

const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** The API's own form, such as `2080/01/01 08:00:00 +0800`. */
export function formatWireTime(epochMilliseconds: number, zone: string): string {
  const offset = offsetAt(epochMilliseconds, zone);
  const local = new Date(epochMilliseconds + offset * MINUTE);
  const day = `${local.getUTCFullYear()}/${twoDigits(local.getUTCMonth() + 1)}/${twoDigits(local.getUTCDate())}`;
  const time = [local.getUTCHours(), local.getUTCMinutes(), local.getUTCSeconds()].map(twoDigits).join(':');
  const distance = Math.abs(offset);
  return `${day} ${time} ${offset < 0 ? '-' : '+'}${twoDigits(Math.floor(distance / 60))}${twoDigits(distance % 60)}`;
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
