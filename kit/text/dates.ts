import type { i18n } from 'i18next';
import { type Language, LOCALES } from '@contract/text/language';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const WIRE_TIME = /^(\d{4}[-/]\d\d[-/]\d\d)(?:[ T](\d\d(?::[\d:.]+)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;

const TIME: Intl.DateTimeFormatOptions = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' };

// English spells the month, as its readers disagree on whether the day or the month comes first.
const DAYS: Record<Language, Intl.DateTimeFormatOptions> = {
  en: { year: 'numeric', month: 'short', day: 'numeric' },
  cn: { year: 'numeric', month: '2-digit', day: '2-digit' },
};

const EXTRAS = { short: {}, medium: TIME, long: { ...TIME, timeZoneName: 'longOffset' } } as const;

export type DateStyle = keyof typeof EXTRAS;

export const ZONE_CHANGED = 'zoneChanged';

let isUtc = false;

/**
 * Whatever words a time also reads texts, so the texts' own event renders all of it again. Luxon starts in the browser's
 * zone, so only a change of zone has to fetch it.
 */
export async function applyZone(wantsUtc: boolean, texts: i18n): Promise<void> {
  if (isUtc === wantsUtc) return;
  isUtc = wantsUtc;
  const { Settings } = await import('luxon');
  Settings.defaultZone = isUtc ? 'utc' : 'system';
  texts.emit(ZONE_CHANGED);
}

/** `parseWireTime` without luxon, in milliseconds since the epoch. A time without an offset lies in the zone that the user chose. */
export function instantOf(wireTime: string): number | undefined {
  const [, day, time = '00:00', offset] = WIRE_TIME.exec(wireTime.trim()) ?? [];
  const zone = offset?.replace(/^([+-]\d\d):?/, '$1:').padEnd(offset === 'Z' ? 0 : 6, '0') ?? (isUtc ? 'Z' : '');
  const instant = Date.parse(`${day?.replaceAll('/', '-')}T${time.padEnd(5, ':00')}${zone}`);
  // `Date.parse` would turn 30 February into a day in March.
  const isDay = day && new Date(day.replaceAll('/', '-')).getUTCDate() === Number(day.slice(-2));
  return isDay && !Number.isNaN(instant) ? instant : undefined;
}

/** In minutes east of Greenwich, for the zone that the user chose. */
const offsetAt = (instant: number): number => (isUtc ? 0 : -new Date(instant).getTimezoneOffset());

/** The number of its calendar day in that zone. */
export const dayNumberOf = (instant: number): number => Math.floor((instant + offsetAt(instant) * MINUTE) / DAY);

/** For copying: `2080-01-01 08:00:00 +08:00`. Text that is no time comes back as it is. */
export function exactTime(wireTime: string): string {
  const instant = instantOf(wireTime);
  if (instant === undefined) return wireTime;
  const offset = offsetAt(instant);
  const local = new Date(instant + offset * MINUTE).toISOString().slice(0, 19).replace('T', ' ');
  return `${local} ${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset) * MINUTE).toISOString().slice(11, 16)}`;
}

const formatters = new Map<string, Intl.DateTimeFormat>();

/** A time from the API in the zone that the user chose. Text that is no time comes back as it is. */
export function formatDate(wireTime: string, language: Language, style: DateStyle = 'medium'): string {
  const instant = instantOf(wireTime);
  if (instant === undefined) return wireTime;
  const timeZone = isUtc ? 'UTC' : undefined;
  const key = `${language}/${style}/${timeZone}`;
  const formatter =
    formatters.get(key) ??
    new Intl.DateTimeFormat(LOCALES[language], { ...DAYS[language], ...EXTRAS[style], timeZone });
  formatters.set(key, formatter);
  return formatter.format(instant);
}
