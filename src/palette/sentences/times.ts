import { DateTime, type DurationLikeObject } from 'luxon';
import { parseWireTime } from '@contract/time/datetime';

/** An end has no start. A period has one or both. */
export interface TypedTime {
  start?: DateTime;
  end?: DateTime;
  /** How far it lies from now, where that is how it was said. */
  span?: DurationLikeObject;
}

type Unit = 'minutes' | 'hours' | 'days' | 'weeks' | 'months' | 'years';

const UNITS: [Unit, string][] = [
  ['months', 'months?|mos?|个?月|(?:ge)?yue'],
  ['minutes', 'minutes?|mins?|m|分钟?|fenzhong'],
  ['hours', 'hours?|hrs?|h|个?(?:小时|钟头)|xiaoshi'],
  ['days', 'days?|d|天|日|tian'],
  ['weeks', 'weeks?|wks?|w|周|个?(?:星期|礼拜)|zhou'],
  ['years', 'years?|yrs?|y|年|nian'],
];
const COUNTING = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten', 'eleven', 'twelve'];
const DIGITS = '一二三四五六七八九';
const AMOUNT = `\\d{1,4}(?:\\.\\d{1,2})?|halfan?|半|${COUNTING.join('|')}|an?|[${DIGITS}]?十[${DIGITS}]?|[${DIGITS}两]`;
const TERM = new RegExp(`(${AMOUNT})(?:${UNITS.map(([, words]) => `(${words})`).join('|')})`, 'gy');

/** In days from today. */
const DAYS: [number, string[]][] = [
  [0, ['today', '今天', '今日', 'jintian']],
  [-1, ['yesterday', '昨天', '昨日', 'zuotian']],
  [-2, ['前天', 'qiantian']],
  [1, ['tomorrow', '明天', '明日', 'mingtian']],
  [2, ['后天', 'houtian']],
];
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const CALENDAR: ['week' | 'month', number, RegExp][] = [
  ['week', 0, /^(thisweek|本周|这周|benzhou)$/],
  ['week', -1, /^(lastweek|上周|shangzhou)$/],
  ['month', 0, /^(thismonth|本月|这个月|benyue)$/],
  ['month', -1, /^(lastmonth|上个?月|shangyue)$/],
];

const squeezed = (text: string): string => text.replace(/\s/g, '');

function amountOf(text: string): number {
  if (/^\d/.test(text)) return Number(text);
  if (/^(half|半)/.test(text)) return 0.5;
  if (/^[a-z]/.test(text)) return COUNTING.indexOf(text) + 1 || 1;
  const digit = (character = ''): number => (character ? DIGITS.indexOf(character.replace('两', '二')) + 1 : 0);
  const [tens, ones] = text.split('十');
  return ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones);
}

/** Such as `30m`, `1h30m`, `2 weeks`, `half an hour` or `两周`. */
export function readSpan(text: string): DurationLikeObject | undefined {
  const span: Partial<Record<Unit, number>> = {};
  let rest = squeezed(text);
  for (const [whole, amount = '', ...words] of squeezed(text).matchAll(TERM)) {
    const [unit] = UNITS[words.findIndex(Boolean)] ?? [];
    // `and` is not "an" day.
    const isWord = /^[a-z]+$/.test(whole) && whole.length - amount.length < 3;
    if (!unit || unit in span || isWord) return undefined;
    span[unit] = amountOf(amount);
    rest = rest.slice(whole.length);
  }
  return rest === '' && Object.values(span).some(Boolean) ? span : undefined;
}

/** From its first moment to its last. A weekday, or a date without a year, is the nearest in that direction. */
function readDays(text: string, now: DateTime, direction: 1 | -1): Required<Omit<TypedTime, 'span'>> | undefined {
  const word = squeezed(text);
  const whole = (time: DateTime, unit: 'day' | 'week' | 'month' = 'day'): { start: DateTime; end: DateTime } => ({
    start: time.startOf(unit),
    end: time.endOf(unit),
  });
  const named = DAYS.find(([, words]) => words.includes(word));
  if (named) return whole(now.plus({ days: named[0] }));
  const calendar = CALENDAR.find(([, , pattern]) => pattern.test(word));
  if (calendar) return whole(now.plus({ [calendar[0]]: calendar[1] }), calendar[0]);
  const chineseDay = /^(?:周|星期)([一二三四五六日天])$/.exec(word)?.[1]?.replace('天', '日');
  const weekday = (chineseDay ? '一二三四五六日'.indexOf(chineseDay) : WEEKDAYS.indexOf(word)) + 1;
  if (weekday > 0) return whole(now.plus({ days: direction * ((direction * (weekday - now.weekday) + 7) % 7) }));
  const [, year, month, day] =
    /^(\d{4})[-/](\d\d?)[-/](\d\d?)$/.exec(text) ?? /^(?:(\d{4})年)?(\d\d?)月(\d\d?)[日号]$/.exec(word) ?? [];
  if (month) {
    const date = DateTime.fromObject(
      { year: Number(year ?? now.year), month: +month, day: Number(day) },
      { zone: now.zone },
    );
    const isOnOtherSide = !year && direction * (date.toMillis() - now.startOf('day').toMillis()) < 0;
    return date.isValid ? whole(isOnOtherSide ? date.plus({ years: direction }) : date) : undefined;
  }
  const time = /^\d{4}.\d\d.\d\d[ t]\d\d:/.test(text) ? parseWireTime(text.toUpperCase()) : undefined;
  return time && { start: time, end: time };
}

const UNTIL = /^(?:until|till|through|有效期[至到]?|直到|截[至止]到?)\s*:?\s*/;
const SINCE = /^(?:since|自从?)\s*:?\s*(.+?)\s*(?:以来|起)?$|^从?\s*(.+?)\s*(?:以来|起|至今|开始)$/;
const LAST_ONE = /^(?:last|past) (hour|day|week|month|year)$/;
const LATELY = /^(?:(?:in )?(?:the )?(?:last|past)\s|最近|过去|近|zuijin)\s*|\s*以?内$/g;
const BETWEEN =
  /^(?:(?:from|since|between|从)\s*:?\s*)?(.+?)\s*(?:\s(?:to|and)\s|\s(?:until|till)\s*:?|到|至|\.\.|~)\s*(.+)$/;

/** A time in the future. A day counts up to its last moment. */
export function readEnd(typed: string, now: DateTime): TypedTime | undefined {
  const text = typed.trim().toLowerCase().replace(UNTIL, '');
  const days = readDays(text, now, 1);
  const span = days ? undefined : readSpan(text);
  const end = days?.end ?? (span && now.plus(span));
  return end && end > now ? { end, span } : undefined;
}

/** A stretch of the past, such as `yesterday`, `since:7d`, `最近两周` or `2030-01-01 to 2030-01-31`. */
export function readPeriod(typed: string, now: DateTime): TypedTime | undefined {
  const text = typed.trim().toLowerCase();
  const moments = (part: string): TypedTime | undefined => {
    const days = readDays(part, now, -1);
    const span = days ? undefined : readSpan(part.replace(/\s*(ago|前)$/, ''));
    return days ?? (span && { start: now.minus(span), end: now.minus(span), span });
  };
  const read = (): TypedTime | undefined => {
    const [first, last] = BETWEEN.exec(text)?.slice(1).map(moments) ?? [];
    if (first?.start && last?.end) return first.start <= last.end ? { start: first.start, end: last.end } : undefined;
    const since = moments(SINCE.exec(text)?.slice(1).find(Boolean) ?? '');
    if (since) return { start: since.start, span: since.span };
    const until = UNTIL.test(text) ? moments(text.replace(UNTIL, '')) : undefined;
    if (until) return { end: until.end };
    const days = readDays(text, now, -1);
    const span = days ? undefined : readSpan(text.replace(LAST_ONE, '1$1').replace(LATELY, ''));
    return days ?? (span && { start: now.minus(span), span });
  };
  const period = read();
  return period?.start && period.start > now ? undefined : period;
}

/** What the start of a time may be going to become. */
export function timesStarting(typed: string): string[] {
  const text = typed.toLowerCase();
  if (/^\d{1,3}$/.test(text)) return [`${text}d`, `${text}h`];
  const words = DAYS.flatMap(([, names]) => names.slice(0, 2));
  return words.filter((word) => word !== text && word.startsWith(text) && !/^[a-z]$/.test(text));
}
