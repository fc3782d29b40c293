import { DateTime, FixedOffsetZone } from 'luxon';
import { CellProblem } from './problems';

export type DateOrder = 'day' | 'month';

export interface DateOptions {
  zone: string;
  /** What comes first in a date such as 03/04/2027. */
  order?: DateOrder;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?: ?日)?/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?!\d)/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?!\d)/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[ -]([a-z]{3,9})\.?,?[ -](\d{4})(?!\d)/;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})(?!\d)/;
const TIME =
  /^(?:t|,? )?(上午|下午)? ?(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(am|pm)? ?(z|utc|gmt)?(?:([+-])(\d\d?):?(\d\d)?)?$/;

const plain = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** What a date shows about the order of its file: a part above 12 can only be the day. */
export function orderShownBy(text: string): DateOrder | 'either' | undefined {
  const [, first, second] = YEAR_LAST.exec(plain(text))?.map(Number) ?? [];
  if (first === undefined || second === undefined || first === second) return undefined;
  return first > 12 ? 'day' : second > 12 ? 'month' : 'either';
}

function readDay(text: string, value: string, order: DateOrder | undefined): [length: number, ...number[]] | undefined {
  const monthOf = (name = ''): number => MONTHS.findIndex((month) => month.startsWith(name)) + 1;
  let found = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (found) return [found[0].length, Number(found[1]), Number(found[2]), Number(found[3])];
  if ((found = DAY_THEN_NAME.exec(text)))
    return [found[0].length, Number(found[3]), monthOf(found[2]), Number(found[1])];
  if ((found = NAME_THEN_DAY.exec(text)))
    return [found[0].length, Number(found[3]), monthOf(found[1]), Number(found[2])];
  if (!(found = YEAR_LAST.exec(text))) return undefined;
  const chosen = order ?? orderShownBy(text);
  if (chosen === 'either') throw new CellProblem('dateOrder', { value });
  const [day, month] = chosen === 'month' ? [found[2], found[1]] : [found[1], found[2]];
  return [found[0].length, Number(found[3]), Number(month), Number(day)];
}

function readTime(text: string, value: string): { hour: number; minute: number; second: number; offset?: number } {
  const [whole, before, hours, minutes, seconds = 0, after, utc, sign, offsetHours = 0, offsetMinutes = 0] =
    TIME.exec(text) ?? [];
  const half = before ?? after;
  if (!whole || (half && Number(hours) > 12) || Number(offsetHours) > 14) throw new CellProblem('date', { value });
  const offset = (Number(offsetHours) * 60 + Number(offsetMinutes)) * (sign === '-' ? -1 : 1);
  return {
    hour: half ? (Number(hours) % 12) + (half === 'pm' || half === '下午' ? 12 : 0) : Number(hours),
    minute: Number(minutes),
    second: Number(seconds),
    offset: (utc ?? sign) ? offset : undefined,
  };
}

/** A day without a time means its start, or for an expiry its end. A time without an offset lies in `zone`. */
export function readDate(value: string, { zone, order }: DateOptions, isEnd: boolean): DateTime<true> {
  const text = plain(value);
  const [length, year = 0, month, day] = readDay(text, value, order) ?? [];
  if (length === undefined || year < 1900) throw new CellProblem('date', { value });
  const rest = text.slice(length);
  const { offset, ...time } = rest ? readTime(rest, value) : { offset: undefined };
  const date = DateTime.fromObject(
    { year, month, day, ...time },
    { zone: offset === undefined ? zone : FixedOffsetZone.instance(offset) },
  );
  if (!date.isValid) throw new CellProblem('date', { value });
  return !rest && isEnd ? date.endOf('day') : date;
}
