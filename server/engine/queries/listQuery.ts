import type { Json, JsonObject, Row } from '@contract/api/json';
import { sql } from '../../storage/sql';
import { withoutTextIndex } from '../indexes/textIndex';
import { parseFields } from '../records/input';
import { Context } from '../requests/context';
import { allOf, type Condition, isIn } from './conditions';
import { countMatching, isQuickToCount } from './counts';
import { Faults } from '../requests/errors';
import { choice, integer, parseTime } from '../fields/scalars';
import { queryCondition, shortcutsFor } from './filters';
import { exposedFields, type Model } from '../models/model';
import { presenter } from '../records/output';
import type { Slice } from '../records/recordReader';
import { answerInParts, eachPart, ROWS_AT_ONCE } from '../requests/longAnswers';
import type { Reply } from '../requests/route';
import { highestRowId } from './largeTables';

export { queryCondition } from './filters';

export const LARGEST_PAGE = 10_000;

/** A page reads this many positions ahead. A list that ends within them needs no second pass for its count. */
const LOOK_AHEAD = 10_000;

/** From this offset on it pays to count first, and to read from the nearer end. */
const LATE_OFFSET = 1000;

/** A search that need not be counted first tries this many of a log's latest rows, before it asks the text index. */
const LATEST_ROWS = 10_000;

const counting = choice('counting', ['later']);

interface Found {
  rowIds: number[];
  count: number;
  /** The list has at least `count` rows. */
  isPartial?: true;
}

export function querySlice(model: Model, context: Context): Slice {
  const { limit, offset, order } = context.request.query;
  const faults = new Faults();
  const fields = exposedFields(model);
  const terms = order?.split(',') ?? [];
  const sortable = (term: string): boolean => {
    const field = fields[term.replace(/^-/, '')];
    return field?.options?.order === true && field.column !== undefined;
  };
  if (order && (!terms.every(sortable) || new Set(terms).size < terms.length))
    faults.add('order', context.t('invalid.order', { order }));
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

const reversed = (order: string): string =>
  order
    .split(',')
    .map((term) => (term.startsWith('-') ? term.slice(1) : `-${term}`))
    .join(',');

/** The index would have to gather every row that holds a common word, where the latest few already fill a page. */
function matchesAmongLatest(model: Model, context: Context): Condition {
  const date = sql.ref(`${model.table}.${model.dateField}`);
  const { date_to: until } = context.request.query;
  const earlier = until ? sql`${date} <= ${parseTime(until, context)}` : undefined;
  const [edge] = context.services.database.all(
    sql`select ${date} as time ${context.recordsOf(model).from(earlier)} order by 1 desc limit 1 offset ${LATEST_ROWS}`,
  );
  // With one lower bound alone, the planner cannot choose the wider one.
  const { date_from: since, ...query } = context.request.query;
  const earliest = Math.max(Number(edge?.time ?? 0), since ? parseTime(since, context) : 0);
  const unbounded = new Context(context.services, { ...context.request, query }, context);
  const matches = withoutTextIndex(model, () => queryCondition(model, unbounded));
  return allOf([sql`likelihood(${date} >= ${earliest}, 0.5)`, matches]);
}

/** Finds which rows an answer holds, by their `rowid`, and how long the whole list is. */
function findRows(
  model: Model,
  context: Context,
  condition: Condition,
  { order = model.order ?? 'id', limit, offset = 0 }: Slice,
): Found {
  const records = context.recordsOf(model);
  const read = (sorting: string, length: number, start: number, where = condition): number[] => {
    const sorted =
      (sorting === model.order ? shortcutsFor(model, context)?.positions : undefined) ??
      sql`select ${sql.ref(`${model.table}.rowid`)} as position ${records.from(where)} order by ${records.orderBy(sorting)}`;
    const rows = sql`${sorted} limit ${length} offset ${start}`;
    const [found] = context.services.database.all(sql`select json_group_array(position) as list from (${rows})`);
    return JSON.parse(String(found?.list)) as number[];
  };
  const countAll = (): number => countMatching(model, context, condition);
  if (limit === undefined) {
    const rowIds = read(order, -1, 0);
    return { rowIds, count: rowIds.length };
  }
  if (offset < LATE_OFFSET) {
    if (isQuickToCount(model, context)) return { rowIds: read(order, limit, offset), count: countAll() };
    const end = offset + limit;
    const countsLater =
      parseFields({ count: counting }, context.request.query, context, { partial: true }).count === 'later';
    if (countsLater && order === `-${model.dateField}` && highestRowId(model, context) > LATEST_ROWS) {
      const latest = read(order, end + 1, 0, matchesAmongLatest(model, context));
      if (latest.length > end) return { rowIds: latest.slice(offset, end), count: latest.length, isPartial: true };
    }
    const ahead = read(order, end + LOOK_AHEAD, 0);
    const rowIds = ahead.slice(offset, end);
    if (ahead.length < end + LOOK_AHEAD) return { rowIds, count: ahead.length };
    return countsLater ? { rowIds, count: ahead.length, isPartial: true } : { rowIds, count: countAll() };
  }
  const count = countAll();
  const length = Math.min(limit, count - offset);
  if (length <= 0) return { rowIds: [], count };
  const behind = count - offset - length;
  // Skipped rows cost as much as read ones, so a late page is read from the other end.
  const isLate = behind < offset;
  return { rowIds: isLate ? read(reversed(order), length, behind).reverse() : read(order, length, offset), count };
}

export function pageLinks(
  { request }: Context,
  { count, isPartial }: Omit<Found, 'rowIds'>,
  limit: number,
  offset: number,
): JsonObject {
  const pageAt = (start: number): string => {
    const [path = '', query] = request.url.split('?');
    const parameters = new URLSearchParams(query);
    parameters.set('offset', String(start));
    return `${request.origin}${path}?${parameters.toString()}`;
  };
  return {
    count,
    is_count_partial: isPartial,
    next: offset + limit < count ? pageAt(offset + limit) : null,
    previous: offset > 0 ? pageAt(Math.max(0, offset - limit)) : null,
  };
}

/** A page when the request sets `limit`, and a bare array otherwise. */
export function answerList(model: Model, context: Context): Json | Reply {
  const condition = queryCondition(model, context);
  const slice = querySlice(model, context);
  const load = (rowIds: readonly number[], now: Context): Row[] =>
    now
      .recordsOf(model)
      .all(isIn(`${model.table}.rowid`, rowIds), { order: slice.order })
      .map(presenter(model, now));
  const found = findRows(model, context, condition, slice);
  const { rowIds } = found;
  const links = slice.limit === undefined ? undefined : pageLinks(context, found, slice.limit, slice.offset ?? 0);
  if (rowIds.length <= ROWS_AT_ONCE) {
    const results = rowIds.length > 0 ? load(rowIds, context) : [];
    return links ? { ...links, results } : results;
  }
  // The scope applies again, since a row may change hands while the earlier parts are sent.
  const parts = eachPart(rowIds, (part) => context.transaction((now) => load(part, now)));
  const opening = links && `${JSON.stringify(links).slice(0, -1)},"results":`;
  return opening ? answerInParts(200, parts, opening, '}') : answerInParts(200, parts);
}
