import { DateTime } from 'luxon';
import { parseWireTime } from '../time/datetime';

export const LICENCE_WARNING_DAYS = 7;

/** Whole days left, negative once it has run out. A date without a time counts to the end of that day. */
export function licenceDaysLeft(expiry: string, now: number): number | undefined {
  const end = /^\d{4}[-/]\d\d[-/]\d\d$/.test(expiry)
    ? DateTime.fromISO(expiry.replaceAll('/', '-'), { zone: 'UTC' }).endOf('day')
    : parseWireTime(expiry);
  return end?.isValid ? Math.floor((end.toMillis() - now) / 86_400_000) : undefined;
}
