import type { i18n } from 'i18next';
import { Settings } from 'luxon';
import { parseWireTime } from '@contract/time/datetime';
import { type Language, LOCALES } from '@contract/text/language';

const TIME: Intl.DateTimeFormatOptions = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' };

// English spells the month, as its readers disagree on whether the day or the month comes first.
const DAYS: Record<Language, Intl.DateTimeFormatOptions> = {
  en: { year: 'numeric', month: 'short', day: 'numeric' },
  cn: { year: 'numeric', month: '2-digit', day: '2-digit' },
};

const EXTRAS = { short: {}, medium: TIME, long: { ...TIME, timeZoneName: 'longOffset' } } as const;

export type DateStyle = keyof typeof EXTRAS;

export const ZONE_CHANGED = 'zoneChanged';

/** Whatever words a time also reads texts, so the texts' own event renders all of it again. */
export function applyZone(isUtc: boolean, texts: i18n): void {
  if (Settings.defaultZone.isUniversal === isUtc) return;
  Settings.defaultZone = isUtc ? 'utc' : 'system';
  texts.emit(ZONE_CHANGED);
}

const formatters = new Map<string, Intl.DateTimeFormat>();

/** A time from the API in the zone that the user chose. Text that is no time comes back as it is. */
export function formatDate(wireTime: string, language: Language, style: DateStyle = 'medium'): string {
  const time = parseWireTime(wireTime);
  if (!time) return wireTime;
  const timeZone = time.zone.isUniversal ? 'UTC' : undefined;
  const key = `${language}/${style}/${timeZone}`;
  const formatter =
    formatters.get(key) ??
    new Intl.DateTimeFormat(LOCALES[language], { ...DAYS[language], ...EXTRAS[style], timeZone });
  formatters.set(key, formatter);
  return formatter.format(time.toMillis());
}
