import type { DateTime } from 'luxon';
import type { Parameters } from '@contract/api/http';
import type { ListDefinition } from '../definition';
import { negated } from '../search/filters';
import { PASTED_KEY, unpackIds } from '../search/pastedIds';
import { type DateRange, periodParameters, readRange } from '../search/period';
import { type Paging, readPaging } from './query';

/** Every other key of the query is a filter. */
const RESERVED_KEYS = ['page', 'limit', 'order', 'date_start', 'date_end', 'columns', 'activeTab', 'oid'];

/** Stands in the address for an initial filter that has been removed. */
export const ANY_VALUE = '*';

/** All that decides which rows a list shows. The page's address shows it, so a link or Back restores it. */
export interface ListView extends Paging {
  filters: Record<string, string>;
  /** Filters that the address gives several values. */
  repeated: string[];
  order: string | undefined;
  range: DateRange | undefined;
}

export function readView(
  query: URLSearchParams,
  {
    days,
    pageParameters = [],
    initialFilters = {},
  }: Pick<ListDefinition, 'days' | 'pageParameters' | 'initialFilters'>,
  storedPageSize: number,
  now: DateTime | undefined,
): ListView {
  const filters = [...new Map([...Object.entries(initialFilters), ...query])]
    .map(([key, value]) => [key, value.trim()] as const)
    .filter(([key, value]) => !(value === ANY_VALUE && key in initialFilters))
    .filter(([key, value]) => value && !RESERVED_KEYS.includes(key) && !pageParameters.includes(key));
  return {
    filters: Object.fromEntries(filters),
    repeated: filters.map(([key]) => key).filter((key) => new Set(query.getAll(key)).size > 1),
    order: query.get('order') || undefined,
    ...readPaging(query, storedPageSize),
    range: days === undefined || !now ? undefined : readRange(query, days, now),
  };
}

/**
 * What each filter is called on the wire. Free text may have to go through a field's filter. Where that is in use
 * too, a server that `searchesEveryList` takes the text as `search`.
 */
export function wireNames(
  filters: ListView['filters'],
  { filters: declared = [], searchAs }: Pick<ListDefinition, 'filters' | 'searchAs'>,
  searchesEveryList: boolean,
): Map<string, string> {
  const renamed = new Map<string, string>();
  for (const { key, parameter = key } of declared) renamed.set(key, parameter).set(negated(key), negated(parameter));
  if (searchAs && !(searchesEveryList && searchAs in filters)) renamed.set('search', searchAs);
  return new Map(Object.keys(filters).map((key) => [key, renamed.get(key) ?? key]));
}

/** What picks and orders the rows, whatever the page. */
export function matchParameters({ filters, order, range }: ListView, names?: ReadonlyMap<string, string>): Parameters {
  return {
    ...Object.fromEntries(Object.entries(filters).map(([key, value]) => [names?.get(key) ?? key, value])),
    ...(PASTED_KEY in filters && { [PASTED_KEY]: unpackIds(filters[PASTED_KEY] ?? '') }),
    ...periodParameters(range),
    order,
  };
}

export function pageParameters({ page, pageSize }: ListView): Parameters {
  return { offset: (page - 1) * pageSize, limit: pageSize, display: 1, draw: 1 };
}
