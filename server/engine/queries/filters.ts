import { isIpAddress } from '@contract/access/addresses';
import { sql } from '../../storage/sql';
import { allOf, anyOf, commaList, type Condition, equals, isIn, not } from './conditions';
import type { Context } from '../requests/context';
import { Faults, invalidValue } from '../requests/errors';
import { parseTime } from '../fields/scalars';
import { exposedFields, type Filter, type Model, type Shortcuts } from '../models/model';
import { hasKey, isNamed } from '../indexes/nameKeys';
import { containsText } from '../indexes/textIndex';

/** Keys that consoles and scripts send to any list, and that filter nothing. */
const NEUTRAL_KEYS = [
  'limit',
  'offset',
  'order',
  'count',
  'display',
  'draw',
  'oid',
  'fields_size',
  'cache_policy',
  'rebuild_tree',
];
const MOST_SEARCH_TERMS = 20;
const LONGEST_SEARCH = 1000;

export const NEGATION = '__not';

/** One condition for each term. */
function searchTerms(model: Model, text: string, context: Context): Condition[] {
  const terms = text.split(/[\s,]+/).filter(Boolean);
  if (terms.length > MOST_SEARCH_TERMS || text.length > LONGEST_SEARCH)
    throw invalidValue(context.t('invalid.search', { max: MOST_SEARCH_TERMS, length: LONGEST_SEARCH }));
  const columns = (model.search ?? []).filter((place) => typeof place === 'string');
  const others = (model.search ?? []).filter((place) => typeof place !== 'string');
  return terms.map((term) =>
    anyOf([
      ...(columns.length > 0 ? [containsText(model, columns, term, context)] : []),
      ...others.flatMap((place) => place(term, context) ?? []),
    ]),
  );
}

export function filtersOf(model: Model): Map<string, Filter> {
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
    filters.set(name, (text, context) => {
      const base = context.modelOf(model.tableName);
      const isName = column.caseless && (field.options.order ?? hasKey(base, name)) && !isIpAddress(text);
      if (isName) return isNamed(base, name, text);
      const value = field.parseFilter?.(text, context) ?? field.parse(text, context);
      return equals(`${model.table}.${name}`, column.encode(value, context));
    });
  }
  if (model.dateField) {
    const date = sql.ref(`${model.table}.${model.dateField}`);
    // The planner would expect a range to hold few rows, and sort a million of them rather than follow an index.
    filters.set('date_from', (text, context) => sql`likelihood(${date} >= ${parseTime(text, context)}, 0.5)`);
    filters.set('date_to', (text, context) => sql`likelihood(${date} <= ${parseTime(text, context)}, 0.5)`);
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

/** The query's keys that are meant as filters, with their texts. */
export function givenFilters(
  model: Model,
  context: Context,
  ownKeys: readonly string[] = [],
): [key: string, text: string | undefined][] {
  const others = [...NEUTRAL_KEYS, ...ownKeys, ...(model.modifiers ?? [])];
  return Object.entries(context.request.query).filter(([key]) => !others.includes(key));
}

/** A view has conditions of its own, which its table's shortcuts know nothing of. */
export function shortcutsFor(model: Model, context: Context): Shortcuts | undefined {
  const keys = givenFilters(model, context).flatMap(([key, text]) => (text ? [key] : []));
  return model.name === model.tableName ? model.shortcuts?.(keys, context) : undefined;
}

/**
 * The request's filters, without the scope. One that is unknown, unreadable or repeated is refused, since ignoring it would
 * widen the list. `ownKeys` are those that the route reads itself.
 */
export function queryCondition(model: Model, context: Context, ownKeys: readonly string[] = []): Condition {
  const filters = filtersOf(model);
  const faults = new Faults();
  const sent = new URLSearchParams(context.request.url.replace(/^[^?]*/, ''));
  const conditions = givenFilters(model, context, ownKeys).map(([key, text]) => {
    const filter = findFilter(filters, key);
    if (!filter) faults.add(key, context.t('invalid.filter', { key }));
    if (new Set(sent.getAll(key)).size > 1) faults.add(key, context.t('invalid.repeatedFilter'));
    return text ? faults.attempt(key, () => filter?.(text, context)) : undefined;
  });
  faults.throwIfAny();
  return allOf(conditions);
}
