import type { DateTime } from 'luxon';
import { instantOf } from '../../text/dates';

const SPAN_UNITS: Readonly<Record<string, string>> = { m: 'minutes', h: 'hours', d: 'days', w: 'weeks' };

export interface DateRange {
  /** Absent for everything up to the end. */
  start?: DateTime;
  end: DateTime;
  /** The address gave a period that makes no sense, and this one stands in for it. */
  isStandIn?: boolean;
}

/** The time that a span such as `7d` reaches back to. In an address it keeps a saved view from ageing. */
export function readSpan(text: string, now: DateTime): DateTime | undefined {
  const [, amount, unit = ''] = /^(\d{1,4})([mhdw])$/.exec(text) ?? [];
  const name = SPAN_UNITS[unit];
  return name ? now.minus({ [name]: Number(amount) }).startOf('minute') : undefined;
}

export function readStart(text: string, now: DateTime): DateTime | undefined {
  const instant = instantOf(text);
  return instant === undefined ? readSpan(text, now) : now.plus(instant - now.toMillis());
}

/** A bare date means that whole day, so that nothing just before midnight is lost. */
export function readEnd(text: string, now: DateTime): DateTime | undefined {
  const time = readStart(text, now);
  return text.length === 'YYYY-MM-DD'.length ? time?.endOf('day') : time;
}

/** The period in a page's query. One end alone leaves the other open, and neither means the last `days`. */
export function readRange(query: URLSearchParams, days: number, now: DateTime): DateRange {
  const startText = query.get('date_start')?.trim();
  const endText = query.get('date_end')?.trim();
  if (!startText && !endText && days === Infinity) return { end: now.endOf('day') };
  if (!startText && !endText)
    return { start: now.minus({ hours: days * 24 }).startOf('minute'), end: now.endOf('day') };
  const start = startText ? readStart(startText, now) : undefined;
  const end = endText ? readEnd(endText, now) : (start && start > now ? start : now).endOf('day');
  if (end && (!startText || (start && start <= end))) return { start, end };
  return { start: now.minus({ days: 5 }).startOf('day'), end: now.plus({ days: 1 }).endOf('day'), isStandIn: true };
}

export const periodParameters = (range: DateRange | undefined): { date_from?: string; date_to?: string } => ({
  date_from: range?.start?.toJSDate().toISOString(),
  date_to: range?.end.toJSDate().toISOString(),
});
