import { type Language, LOCALES } from '@contract/text/language';

const MINUTE = 60_000;

/** A length of time in its two largest units, such as "2 days, 3 hours". It never says more than there is. */
export function spanText(milliseconds: number, language: Language, unitDisplay: 'long' | 'short' = 'long'): string {
  const minutes = Math.floor(milliseconds / MINUTE);
  const hours = Math.floor(minutes / 60);
  const counts =
    hours >= 24 ? { day: Math.floor(hours / 24), hour: hours % 24 } : { hour: hours, minute: minutes % 60 };
  const units = Object.entries(counts).filter(([, count]) => count > 0);
  const locale = LOCALES[language];
  const worded = ([unit, count]: [string, number]): string =>
    count.toLocaleString(locale, { style: 'unit', unit, unitDisplay });
  if (units.length === 0) return worded(['minute', 0]);
  return new Intl.ListFormat(locale, { type: 'unit', style: 'short' }).format(units.map(worded));
}
