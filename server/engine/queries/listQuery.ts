import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Json, JsonObject, Row } from '@contract/api/json';
import { sql } from '../../storage/sql';
import { type Condition, isIn } from './conditions';
import type { Context } from '../requests/context';
import { countMatching, isQuickToCount } from './counts';
import { Faults } from '../requests/errors';
import { integer } from '../fields/scalars';
import { queryCondition, shortcutsFor } from './filters';
import { readFrom } from './largeTables';
import { DeferredReply } from '../requests/deferredReply';
import { exposedFields, type Model } from '../models/model';
import { presenter } from '../records/output';
import type { Slice } from '../records/repository';
import { Reply } from '../requests/route';

export { queryCondition } from './filters';

const LARGEST_PAGE = 10_000;

/** A page reads this many positions ahead. A list that ends within them needs no second pass for its count. */
const LOOK_AHEAD = 10_000;

/** From this offset on it pays to count first, and to read from the nearer end. */
const LATE_OFFSET = 1000;

/** A longer answer is sent in parts of this size, with other requests served in between. */
const ROWS_AT_ONCE = 250;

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

/** Finds which rows an answer holds, by their `rowid`, and how long the whole list is. */
async function findRows(
  model: Model,
  context: Context,
  condition: Condition,
  { order = model.order ?? 'id', limit, offset = 0 }: Slice,
): Promise<{ rowIds: number[]; count: number }> {
  const records = context.recordsOf(model);
  const read = async (sorting: string, length: number, start: number): Promise<number[]> => {
    const sorted =
      (sorting === model.order ? shortcutsFor(model, context)?.positions : undefined) ??
      sql`select ${sql.ref(`${model.table}.rowid`)} as position ${records.from(condition)} order by ${records.orderBy(sorting)}`;
    const rows = sql`${sorted} limit ${length} offset ${start}`;
    const [found] = await readFrom(model, context, sql`select json_group_array(position) as list from (${rows})`);
    return JSON.parse(String(found?.list)) as number[];
  };
  const countAll = (): Promise<number> => countMatching(model, context, condition);
  if (limit === undefined) {
    const rowIds = await read(order, -1, 0);
    return { rowIds, count: rowIds.length };
  }
  if (offset < LATE_OFFSET) {
    if (isQuickToCount(model, context)) {
      const [rowIds, count] = await Promise.all([read(order, limit, offset), countAll()]);
      return { rowIds, count };
    }
    const ahead = await read(order, offset + limit + LOOK_AHEAD, 0);
    const count = ahead.length < offset + limit + LOOK_AHEAD ? ahead.length : await countAll();
    return { rowIds: ahead.slice(offset, offset + limit), count };
  }
  const count = await countAll();
  const length = Math.min(limit, count - offset);
  if (length <= 0) return { rowIds: [], count };
  const behind = count - offset - length;
  // Skipped rows cost as much as read ones, so a late page is read from the other end.
  const isLate = behind < offset;
  return {
    rowIds: isLate ? (await read(reversed(order), length, behind)).reverse() : await read(order, length, offset),
    count,
  };
}

function pageLinks({ request }: Context, count: number, limit: number, offset: number): JsonObject {
  const pageAt = (start: number): string => {
    const [path = '', query] = request.url.split('?');
    const parameters = new URLSearchParams(query);
    parameters.set('offset', String(start));
    return `${request.origin}${path}?${parameters.toString()}`;
  };
  return {
    count,
    next: offset + limit < count ? pageAt(offset + limit) : null,
    previous: offset > 0 ? pageAt(Math.max(0, offset - limit)) : null,
  };
}

async function* inParts(
  links: JsonObject | undefined,
  rowIds: readonly number[],
  load: (part: readonly number[]) => Row[],
): AsyncGenerator<string> {
  yield links ? `${JSON.stringify(links).slice(0, -1)},"results":[` : '[';
  let separator = '';
  for (let start = 0; start < rowIds.length; start += ROWS_AT_ONCE) {
    await nextTurn();
    const rows = load(rowIds.slice(start, start + ROWS_AT_ONCE));
    if (rows.length === 0) continue;
    yield separator + JSON.stringify(rows).slice(1, -1);
    separator = ',';
  }
  yield links ? ']}' : ']';
}

/** A page when the request sets `limit`, and a bare array otherwise. */
export function answerList(model: Model, context: Context): DeferredReply {
  const condition = queryCondition(model, context);
  const slice = querySlice(model, context);
  // The scope applies again, since a row may have changed hands while a thread searched.
  const load = (rowIds: readonly number[]): Row[] =>
    context.transaction((now) =>
      now
        .recordsOf(model)
        .all(isIn(`${model.table}.rowid`, rowIds), { order: slice.order })
        .map(presenter(model, now)),
    );
  return new DeferredReply(async (): Promise<Json | Reply> => {
    const { rowIds, count } = await findRows(model, context, condition, slice);
    const links = slice.limit === undefined ? undefined : pageLinks(context, count, slice.limit, slice.offset ?? 0);
    if (rowIds.length > ROWS_AT_ONCE) {
      const body = Readable.from(inParts(links, rowIds, load), { objectMode: false });
      return new Reply(200, body, { contentType: 'application/json; charset=utf-8' });
    }
    const results = rowIds.length > 0 ? load(rowIds) : [];
    return links ? { ...links, results } : results;
  });
}
