import { Duration } from 'luxon';
import { type Language, LOCALES } from '@contract/text/language';

const MINUTE = 60_000;

/** A length of time in its two largest units, such as "2 days, 3 hours". It never says more than there is. */
export function spanText(milliseconds: number, language: Language, unitDisplay: 'long' | 'short' = 'long'): string {
  const whole = Duration.fromObject({ minutes: Math.floor(milliseconds / MINUTE) });
  const { days = 0, hours = 0, minutes = 0 } = whole.shiftTo('days', 'hours', 'minutes').toObject();
  const units = Object.entries(days > 0 ? { days, hours } : { hours, minutes }).filter(([, count]) => count > 0);
  const shown = units.length > 0 ? Object.fromEntries(units) : { minutes: 0 };
  return Duration.fromObject(shown, { locale: LOCALES[language] }).toHuman({ unitDisplay });
}
