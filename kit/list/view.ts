import type { DateTime } from 'luxon';
import { parseWireTime } from '@contract/datetime';
import type { Parameters } from '@contract/http';
import { PAGE_SIZES } from '@store/tableConfig';
import type { ListDefinition } from './definition';
import { negated } from './filters';
import { PASTED_KEY, unpackIds } from './pastedIds';

/** Every other key of the query is a filter. */
const RESERVED_KEYS = ['page', 'limit', 'order', 'date_start', 'date_end', 'columns', 'activeTab', 'oid'];

/** Continuous scrolling holds this many rows, and a page is the step by which they slide. */
export const WINDOW_ROWS = 300;
export const WINDOW_STEP = 100;

const SPAN_UNITS: Readonly<Record<string, string>> = { m: 'minutes', h: 'hours', d: 'days', w: 'weeks' };

/** Stands in the address for an initial filter that has been removed. */
export const ANY_VALUE = '*';

export interface DateRange {
  start: DateTime;
  end: DateTime;
}

/** All that decides which rows a list shows. It lives in the page's query, so a link or Back restores it. */
export interface ListView {
  filters: Record<string, string>;
  order: string | undefined;
  page: number;
  pageSize: number;
  range: DateRange | undefined;
}

/** From `days` × 24 hours ago until the end of today. */
function lastDays(days: number, now: DateTime): DateRange {
  return { start: now.minus({ hours: days * 24 }).startOf('minute'), end: now.endOf('day') };
}

/** The time that a span such as `7d` reaches back to. In an address it keeps a saved view from ageing. */
export function readSpan(text: string, now: DateTime): DateTime | undefined {
  const [, amount, unit = ''] = /^(\d{1,4})([mhdw])$/.exec(text) ?? [];
  const name = SPAN_UNITS[unit];
  return name ? now.minus({ [name]: Number(amount) }).startOf('minute') : undefined;
}

function readRange(query: URLSearchParams, days: number, now: DateTime): DateRange {
  const [startText, endText] = [query.get('date_start'), query.get('date_end')];
  if (!startText && !endText) return lastDays(days, now);
  const spanStart = readSpan(startText ?? '', now);
  if (spanStart && !endText) return { start: spanStart, end: now.endOf('day') };
  const start = parseWireTime(startText ?? '');
  // A bare date means that whole day, so that nothing just before midnight is lost.
  const end = endText?.length === 10 ? parseWireTime(endText)?.endOf('day') : parseWireTime(endText ?? '');
  return start && end && start <= end
    ? { start, end }
    : { start: now.minus({ days: 5 }).startOf('day'), end: now.plus({ days: 1 }).endOf('day') };
}

export function readView(
  query: URLSearchParams,
  {
    days,
    pageParameters = [],
    initialFilters = {},
  }: Pick<ListDefinition, 'days' | 'pageParameters' | 'initialFilters'>,
  storedPageSize: number,
  now: DateTime,
): ListView {
  const filters = [...new Map([...Object.entries(initialFilters), ...query])]
    .map(([key, value]) => [key, value.trim()] as const)
    .filter(([key, value]) => !(value === ANY_VALUE && key in initialFilters))
    .filter(([key, value]) => value && !RESERVED_KEYS.includes(key) && !pageParameters.includes(key));
  const page = Number(query.get('page'));
  return {
    filters: Object.fromEntries(filters),
    order: query.get('order') || undefined,
    page: Number.isInteger(page) && page > 0 && page < 1e7 ? page : 1,
    pageSize: PAGE_SIZES.find((size) => String(size) === query.get('limit')) ?? storedPageSize,
    range: days === undefined ? undefined : readRange(query, days, now),
  };
}

/** Any change but one of the page itself returns to the first page. */
export function changeQuery(query: URLSearchParams, changes: Parameters): URLSearchParams {
  const next = new URLSearchParams(query);
  for (const [key, value] of Object.entries<Parameters[string]>({ page: undefined, ...changes })) {
    const text = String(value ?? '').trim();
    if (text) next.set(key, text);
    else next.delete(key);
  }
  return next;
}

/** What picks and orders the rows, whatever the page. */
export function matchParameters(
  { filters, order, range }: ListView,
  { filters: declared = [], searchAs }: Pick<ListDefinition, 'filters' | 'searchAs'> = {},
): Parameters {
  const wireNames = new Map(
    declared.flatMap(
      ({ key, parameter = key }) =>
        [
          [key, parameter],
          [negated(key), negated(parameter)],
        ] as const,
    ),
  ).set('search', searchAs || 'search');
  return {
    ...Object.fromEntries(Object.entries(filters).map(([key, value]) => [wireNames.get(key) ?? key, value])),
    ...(PASTED_KEY in filters && { [PASTED_KEY]: unpackIds(filters[PASTED_KEY] ?? '') }),
    date_from: range?.start.toJSDate().toISOString(),
    date_to: range?.end.toJSDate().toISOString(),
    order,
  };
}

export function pageParameters({ page, pageSize }: ListView): Parameters {
  return { offset: (page - 1) * pageSize, limit: pageSize, display: 1, draw: 1 };
}
