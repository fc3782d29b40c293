import type { DateTime } from 'luxon';
import type { MessageKey, TextValues } from '../../text/useText';
import { type Filter, negated } from './filters';
import { type DateRange, readEnd, readSpan, readStart } from './period';

/** What a list lets a query say. */
export interface Grammar {
  filters: readonly Filter[];
  range: DateRange | undefined;
  canNegate: boolean;
  canSearch: boolean;
  /** Absent, like `range`, for a list without a period. */
  now: DateTime | undefined;
}

export interface Term {
  /** Where it starts in the text. */
  start: number;
  isNegated: boolean;
  /** Absent for plain words. */
  key?: string;
  value: string;
}

export type QueryFault = { fault: MessageKey; values: TextValues };

export const RANGE_KEYS = ['since', 'until'];

const TERM = /(?:(-?)([\p{L}_][\p{L}\d_]*)[:：])?(?:["“]([^"”]*)["”]?|(\S*))/uy;
/** IPv6 and MAC addresses, and URLs, whose colons introduce no value. */
const NO_KEY = /^([\da-f]{0,4}(:[\da-f.]{0,15}){2,}|[a-z]+:\/\/\S*)(?=\s|$)/i;

/** Short names that people try first, for filters whose own names differ from list to list. */
const SHORT_KEYS: Readonly<Record<string, readonly string[]>> = {
  user: ['username', 'user__username', 'user_display', 'applicant_display'],
  host: ['hostname', 'asset'],
  ip: ['remote_addr'],
  address: ['ip', 'remote_addr'],
  status: ['is_success', 'state'],
};
const TRUTH: Readonly<Record<string, RegExp>> = {
  true: /^(yes|ok|success(ful)?|succeeded|是|成功)$/,
  false: /^(no|fail(ed|ure)?|否|失败)$/,
};

export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  for (let start = text.search(/\S/); start >= 0 && start < text.length;) {
    const plain = NO_KEY.exec(text.slice(start, start + 2000))?.[0];
    TERM.lastIndex = start;
    const [whole = '', minus, key, quoted, bare] = plain ? [plain, '', undefined, plain] : (TERM.exec(text) ?? []);
    terms.push({ start, isNegated: minus === '-', key, value: quoted ?? bare ?? '' });
    start += whole.length;
    while (/\s/.test(text.charAt(start))) start += 1;
  }
  return terms;
}

const fold = (text: string): string => text.toLowerCase().replace(/[\s-]+/g, '_');

/** The whole name, else the start of exactly one. */
function only<Item>(items: readonly Item[], namesOf: (item: Item) => string[], typed: string): Item | undefined {
  const starting = items.filter((item) => namesOf(item).some((name) => fold(name).startsWith(fold(typed))));
  return (
    starting.find((item) => namesOf(item).map(fold).includes(fold(typed))) ??
    (starting.length === 1 ? starting[0] : undefined)
  );
}

export function filterNamed(key: string, filters: readonly Filter[]): Filter | undefined {
  const names = [fold(key), ...(Object.hasOwn(SHORT_KEYS, fold(key)) ? (SHORT_KEYS[fold(key)] ?? []) : [])];
  return (
    names.map((name) => filters.find((filter) => filter.key === name)).find(Boolean) ??
    only(filters, (filter) => [filter.key, filter.label], key)
  );
}

function valueFor({ choices }: Filter, typed: string): string | undefined {
  if (!choices) return typed;
  const byTruth = choices.find(
    ({ value }) => Object.hasOwn(TRUTH, fold(value)) && TRUTH[fold(value)]?.test(fold(typed)),
  );
  return (only(choices, ({ value, label }) => [value, label], typed) ?? byTruth)?.value;
}

function rangeChanges(
  { since, until }: Record<string, string | undefined>,
  { range, now }: Grammar,
): Record<string, string> | QueryFault {
  if (!range || !now || !(since ?? until)) return {};
  const unreadable = [since, until].find((text) => text && !readStart(text, now));
  if (unreadable) return { fault: 'query.badTime', values: { value: unreadable } };
  const start = since ? readStart(since, now) : undefined;
  const end = until ? readEnd(until, now) : undefined;
  if (start && end && start > end) return { fault: 'range.invalid', values: {} };
  const exact = (time: DateTime | undefined): string => time?.toJSDate().toISOString() ?? '';
  const staysRelative = since && !until && readSpan(since, now);
  return { date_start: staysRelative ? since : exact(start), date_end: exact(end) };
}

export const isFault = (outcome: object): outcome is QueryFault => 'fault' in outcome && 'values' in outcome;

/** The changes to a list's view that a text such as `user:alice status:failed since:7d` means. It is taken whole or not at all. */
export function parseQuery(text: string, grammar: Grammar): Record<string, string> | QueryFault {
  const terms = termsOf(text);
  const changes: Record<string, string> = {};
  const times: Record<string, string> = {};
  for (const { key, value, isNegated } of terms) {
    if (key === undefined) continue;
    const isTime = grammar.range !== undefined && RANGE_KEYS.includes(fold(key)) && !isNegated;
    if (!grammar.range && RANGE_KEYS.includes(fold(key))) return { fault: 'query.noPeriod', values: {} };
    const filter = isTime ? { key: fold(key), label: key } : filterNamed(key, grammar.filters);
    if (!filter) return { fault: 'query.unknownKey', values: { name: key } };
    if (isNegated && !grammar.canNegate) return { fault: 'query.noNegation', values: {} };
    if (!value.trim()) return { fault: 'query.noValue', values: { name: key } };
    const chosen = valueFor(filter, value.trim());
    if (chosen === undefined) return { fault: 'query.badChoice', values: { name: filter.label, value } };
    const target = isTime ? times : changes;
    const name = isNegated ? negated(filter.key) : filter.key;
    if (name in target) return { fault: 'query.repeated', values: { name: filter.label } };
    target[name] = chosen;
  }
  const words = terms.flatMap(({ key, value }) => (key === undefined && value.trim() ? [value] : []));
  if (words.length > 0 && !grammar.canSearch) return { fault: 'query.noFreeText', values: {} };
  const range = rangeChanges(times, grammar);
  return isFault(range) ? range : { ...changes, ...(words.length > 0 && { search: words.join(' ') }), ...range };
}
