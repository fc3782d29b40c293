import { parseWireTime } from '@contract/datetime';
import { type Language, LOCALES } from '@contract/language';

const TIME: Intl.DateTimeFormatOptions = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' };

// English spells the month, as its readers disagree on whether the day or the month comes first.
const DAYS: Record<Language, Intl.DateTimeFormatOptions> = {
  en: { year: 'numeric', month: 'short', day: 'numeric' },
  cn: { year: 'numeric', month: '2-digit', day: '2-digit' },
};

const EXTRAS = { short: {}, medium: TIME, long: { ...TIME, timeZoneName: 'longOffset' } } as const;

export type DateStyle = keyof typeof EXTRAS;

const formatters = new Map<string, Intl.DateTimeFormat>();

/** A time from the API in the browser's zone. Text that is no time comes back as it is. */
export function formatDate(wireTime: string, language: Language, style: DateStyle = 'medium'): string {
  const time = parseWireTime(wireTime);
  if (!time) return wireTime;
  const key = `${language}/${style}`;
  const formatter =
    formatters.get(key) ?? new Intl.DateTimeFormat(LOCALES[language], { ...DAYS[language], ...EXTRAS[style] });
  formatters.set(key, formatter);
  return formatter.format(time.toMillis());
}
