import { sql } from 'kysely';
import { allOf, ALWAYS, type Condition } from './conditions';
import type { Context } from './context';
import { parseTime } from './fields/scalars';
import { givenFilters, NEGATION, queryCondition } from './filters';
import { HOUR, readFrom } from './largeTables';
import type { Model } from './model';

const DATE_KEYS = ['date_from', 'date_to'];
const END_OF_TIME = 2 ** 52;

/** How a tally can count a list: in which scope, and which of the rows that it counts are not the caller's to see. */
interface Tally {
  viewpoint: Context;
  hidden?: Condition;
}

function findTally(model: Model, context: Context, ownKeys: readonly string[]): Tally | undefined {
  const base = context.modelOf(model.tableName);
  const { tallyBy } = base;
  if (!tallyBy || model.where || model.scope !== base.scope || model.dateField !== base.dateField) return undefined;
  const isTallied = (key: string, text: string): boolean => {
    const name = key.replace(NEGATION, '');
    const own = model.filters?.[name];
    return own ? own(text, context) === ALWAYS : DATE_KEYS.includes(key) || tallyBy.includes(name);
  };
  if (!givenFilters(model, context, ownKeys).every(([key, text]) => !text || isTallied(key, text))) return undefined;
  if (model.scope === 'org' || model.scope === 'global') return { viewpoint: context };
  if (model.scope === 'owner') return undefined;
  if (!context.isScoped || !model.scope(context)) return { viewpoint: context };
  const hidden = model.outOfScope?.(context);
  return hidden && { viewpoint: context.unscoped(), hidden };
}

const greatestDivisor = (left: number, right: number): number =>
  right === 0 ? left : greatestDivisor(right, left % right);

/** Counts row by row. Each period runs from its edge up to, but not including, the next. */
async function countRows(
  model: Model,
  context: Context,
  where: Condition,
  edges: readonly number[],
): Promise<number[]> {
  const [first = 0, last = 0] = [edges[0], edges.at(-1)];
  const date = sql.ref(`${model.table}.${model.dateField}`);
  const from = context.recordsOf(model).from(allOf([where, sql`${date} >= ${first} and ${date} < ${last}`]));
  const step = edges.map((edge) => edge - first).reduce(greatestDivisor) || 1;
  const groups = await readFrom(
    model,
    context,
    edges.length === 2
      ? sql`select 0 as steps, count(*) as total ${from}`
      : sql`select cast((${date} - ${first}) / ${step} as integer) as steps, count(*) as total ${from} group by 1 order by 1`,
  );
  const counts = edges.slice(1).map(() => 0);
  let period = 0;
  for (const { steps, total } of groups) {
    while ((edges[period + 1] ?? Infinity) <= first + Number(steps) * step) period += 1;
    counts[period] = (counts[period] ?? 0) + Number(total);
  }
  return counts;
}

/** Inside this statement the table's name stands for its tally, so the scope and the filters apply as they are. */
function sumOfTally(model: Model, viewpoint: Context, where: Condition): Condition {
  return sql`with ${sql.table(model.table)} as not materialized (select * from ${sql.table(`${model.table}_tally`)})
    select coalesce(sum(total), 0) ${viewpoint.recordsOf(model).from(where)}`;
}

/** Whole hours come from the tally, and the broken ones at each end from the rows. */
async function countTallied(
  model: Model,
  context: Context,
  { viewpoint, hidden }: Tally,
  givenEdges: readonly number[],
  ownKeys: readonly string[],
): Promise<number[]> {
  const { date_from: from, date_to: to } = context.request.query;
  const [earliest, latest] = [from ? parseTime(from, context) : 0, to ? parseTime(to, context) + 1 : END_OF_TIME];
  const edges = givenEdges.map((edge) => Math.max(earliest, Math.min(latest, edge), 0));
  const where = queryCondition(model, context, [...ownKeys, ...DATE_KEYS]);
  const periods = edges.slice(1).map((end, index) => {
    const start = edges[index] ?? end;
    const wholeStart = Math.min(end, Math.ceil(start / HOUR) * HOUR);
    return [start, wholeStart, Math.max(wholeStart, Math.floor(end / HOUR) * HOUR), end];
  });
  const point = (index: number): Condition => sql.raw(`(period.value ->> ${index})`);
  const date = sql.ref(`${model.table}.${model.dateField}`);
  const rowsFrom = (index: number): Condition =>
    sql`select count(*) ${viewpoint.recordsOf(model).from(allOf([where, sql`${date} >= ${point(index)} and ${date} < ${point(index + 1)}`]))}`;
  const hour = sql.lit(HOUR);
  const wholeHours = allOf([where, sql`hour >= ${point(1)} / ${hour} and hour < ${point(2)} / ${hour}`]);
  const [rows, hiddenCounts] = await Promise.all([
    readFrom(
      model,
      context,
      sql`select (${rowsFrom(0)}) + (${sumOfTally(model, viewpoint, wholeHours)}) + (${rowsFrom(2)}) as total
        from json_each(${JSON.stringify(periods)}) as period`,
    ),
    hidden && countRows(model, viewpoint, allOf([where, hidden]), edges),
  ]);
  return rows.map(({ total }, index) => Number(total) - (hiddenCounts?.[index] ?? 0));
}

export function isQuickToCount(model: Model, context: Context): boolean {
  return findTally(model, context, []) !== undefined;
}

/** The exact length of the list that the request asks for. `condition` is its `queryCondition`. */
export async function countMatching(model: Model, context: Context, condition: Condition): Promise<number> {
  const tally = findTally(model, context, []);
  if (tally && model.dateField) return (await countTallied(model, context, tally, [0, END_OF_TIME], []))[0] ?? 0;
  const query =
    tally && !tally.hidden
      ? sql`select (${sumOfTally(model, context, condition)}) as total`
      : sql`select count(*) as total ${context.recordsOf(model).from(condition)}`;
  return Number((await readFrom(model, context, query))[0]?.total);
}

/**
 * How many rows of the request's list lie in each period of the model's `dateField`. `edges` are rising times in
 * whole milliseconds, and a period includes its first edge only. `ownKeys` are the query keys that the route reads.
 */
export async function countByPeriod(
  model: Model,
  context: Context,
  edges: readonly number[],
  ownKeys: readonly string[] = [],
): Promise<number[]> {
  const condition = queryCondition(model, context, ownKeys);
  if (edges.length < 2) return [];
  const tally = findTally(model, context, ownKeys);
  return tally ? countTallied(model, context, tally, edges, ownKeys) : countRows(model, context, condition, edges);
}
