import { sql } from 'kysely';
import type { Json } from '@contract/json';
import { allOf, anyOf, commaList, type Condition, contains, equals, isIn, not } from './conditions';
import type { Context } from './context';
import { Faults, invalidValue } from './errors';
import { integer, parseTime } from './fields/scalars';
import { exposedFields, type Filter, type Model } from './model';
import { presenter } from './output';
import type { Slice } from './repository';

/** Keys that consoles and scripts send to any list, and that filter nothing. */
const NEUTRAL_KEYS = [
  'limit',
  'offset',
  'order',
  'display',
  'draw',
  'oid',
  'fields_size',
  'cache_policy',
  'rebuild_tree',
];
const LARGEST_PAGE = 10_000;
const MOST_SEARCH_TERMS = 20;

const NEGATION = '__not';

/** One condition for each term. */
function searchTerms(model: Model, text: string, context: Context): Condition[] {
  const terms = text.split(/[\s,]+/).filter(Boolean);
  if (terms.length > MOST_SEARCH_TERMS || text.length > 1000)
    throw invalidValue(context.t('invalid.search', { max: MOST_SEARCH_TERMS }));
  const matches = (term: string): Condition[] =>
    (model.search ?? []).map((place) =>
      typeof place === 'string' ? contains(`${model.table}.${place}`, term) : place(term, context),
    );
  return terms.map((term) => anyOf(matches(term)));
}

function filtersOf(model: Model): Map<string, Filter> {
  const id = `${model.table}.id`;
  const filters = new Map<string, Filter>([
    ['id', (text) => isIn(id, commaList(text))],
    ['ids', (text) => isIn(id, commaList(text))],
    ['spm', (token, context) => isIn(id, selectedIds(token, context))],
    ['search', (text, context) => allOf(searchTerms(model, text, context))],
    [`search${NEGATION}`, (text, context) => not(anyOf(searchTerms(model, text, context)))],
  ]);
  for (const [name, field] of Object.entries(exposedFields(model))) {
    const { column } = field;
    if (!field.options.filter || !column) continue;
    filters.set(name, (text, context) =>
      equals(
        `${model.table}.${name}`,
        column.encode(field.parseFilter?.(text, context) ?? field.parse(text, context), context),
      ),
    );
  }
  if (model.dateField) {
    const date = sql.ref(`${model.table}.${model.dateField}`);
    filters.set('date_from', (text, context) => sql`${date} >= ${parseTime(text, context)}`);
    filters.set('date_to', (text, context) => sql`${date} <= ${parseTime(text, context)}`);
  }
  for (const [key, filter] of Object.entries(model.filters ?? {})) filters.set(key, filter);
  return filters;
}

function findFilter(filters: ReadonlyMap<string, Filter>, key: string): Filter | undefined {
  if (filters.has(key) || !key.endsWith(NEGATION)) return filters.get(key);
  const filter = filters.get(key.slice(0, -NEGATION.length));
  return filter && ((text, context) => not(filter(text, context)));
}

/** A selection belongs to whoever cached it. An unknown, expired or foreign one matches nothing. */
export function selectedIds(token: string, context: Context): string[] {
  const selection = context.records('selections').find(token);
  return selection && selection.date_expired > context.request.time ? selection.resources : [];
}

/**
 * The request's filters, without the scope. One that is unknown or unreadable is refused, since ignoring it would
 * widen the list. `ownKeys` are those that the route reads itself.
 */
export function queryCondition(model: Model, context: Context, ownKeys: readonly string[] = []): Condition {
  const filters = filtersOf(model);
  const faults = new Faults();
  const conditions = Object.entries(context.request.query).map(([key, text]) => {
    if (NEUTRAL_KEYS.includes(key) || ownKeys.includes(key) || model.modifiers?.includes(key)) return undefined;
    const filter = findFilter(filters, key);
    if (!filter) faults.add(key, context.t('invalid.filter', { key }));
    return text ? faults.attempt(key, () => filter?.(text, context)) : undefined;
  });
  faults.throwIfAny();
  return allOf(conditions);
}

/** A subquery for one column of every row that the list would hold: within the scope, and matching the filters. */
export function selectMatching(
  model: Model,
  context: Context,
  column: string,
  ownKeys: readonly string[] = [],
): Condition {
  return context.recordsOf(model).select(column, queryCondition(model, context, ownKeys));
}

export function querySlice(model: Model, context: Context): Slice {
  const { limit, offset, order } = context.request.query;
  const faults = new Faults();
  const fields = exposedFields(model);
  const sortable = (term: string): boolean => {
    const field = fields[term.replace(/^-/, '')];
    return field?.options?.order === true && field.column !== undefined;
  };
  if (order && !order.split(',').every(sortable)) faults.add('order', context.t('invalid.order', { order }));
  const slice = {
    order: order || undefined,
    limit: limit
      ? faults.attempt('limit', () => integer({ min: 1, max: LARGEST_PAGE }).parse(limit, context))
      : undefined,
    offset: limit && offset ? faults.attempt('offset', () => integer().parse(offset, context)) : undefined,
  };
  faults.throwIfAny();
  return slice;
}

/** A page when the request sets `limit`, and a bare array otherwise. */
export function answerList(model: Model, context: Context): Json {
  const records = context.recordsOf(model);
  const condition = queryCondition(model, context);
  const slice = querySlice(model, context);
  const results = records.all(condition, slice).map(presenter(model, context));
  const { limit, offset = 0 } = slice;
  if (limit === undefined) return results;
  const isLastPage = results.length < limit && (results.length > 0 || offset === 0);
  const count = isLastPage ? offset + results.length : records.count(condition);
  const pageAt = (start: number): string => {
    const [path = '', query] = context.request.url.split('?');
    const parameters = new URLSearchParams(query);
    parameters.set('offset', String(start));
    return `${context.request.origin}${path}?${parameters.toString()}`;
  };
  return {
    count,
    next: offset + limit < count ? pageAt(offset + limit) : null,
    previous: offset > 0 ? pageAt(Math.max(0, offset - limit)) : null,
    results,
  };
}
