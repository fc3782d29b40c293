import { sql } from '../../storage/sql';
import { allOf, ALWAYS, type Condition, equals } from './conditions';
import type { Context } from '../requests/context';
import { parseTime } from '../fields/scalars';
import { givenFilters, NEGATION, queryCondition, shortcutsFor } from './filters';
import { HOUR, MINUTE } from '../indexes/derivedTables';
import type { Model } from '../models/model';

const DATE_KEYS = ['date_from', 'date_to'];
const END_OF_TIME = 2 ** 52;

/** Whether the table's tally holds all that is needed to count the list. */
function isTallied(model: Model, context: Context, ownKeys: readonly string[] = []): boolean {
  const { tallyBy, ownTally, scope, dateField } = context.modelOf(model.tableName);
  if (!tallyBy || model.where || model.scope !== scope || model.dateField !== dateField) return false;
  if (scope !== 'org' && scope !== 'global' && !(ownTally && context.isScoped)) return false;
  return givenFilters(model, context, ownKeys).every(([key, text]) => {
    if (!text) return true;
    const name = key.replace(NEGATION, '');
    const own = model.filters?.[name];
    return own ? own(text, context) === ALWAYS : DATE_KEYS.includes(key) || tallyBy.includes(name);
  });
}

const greatestDivisor = (left: number, right: number): number =>
  right === 0 ? left : greatestDivisor(right, left % right);

/** Counts row by row. Each period runs from its edge up to, but not including, the next. */
function countRows(model: Model, context: Context, where: Condition, edges: readonly number[]): number[] {
  const first = edges[0] ?? 0;
  const last = edges.at(-1) ?? 0;
  const date = sql.ref(`${model.table}.${model.dateField}`);
  const from = context.recordsOf(model).from(allOf([where, sql`${date} >= ${first} and ${date} < ${last}`]));
  // The outer edges fall anywhere. Steps that had to meet them would be a millisecond long, and as many as the rows.
  const origin = edges[1] ?? last;
  const step =
    edges.slice(1, -1).reduce((divisor, edge) => greatestDivisor(divisor, edge - origin), 0) || last - first || 1;
  const steps = sql`case when ${date} < ${origin} then -1 else cast((${date} - ${origin}) / ${step} as integer) end`;
  const groups = context.services.database.all(
    sql`select ${steps} as steps, count(*) as total ${from} group by 1 order by 1`,
  );
  const counts = edges.slice(1).map(() => 0);
  let period = 0;
  for (const group of groups) {
    while ((edges[period + 1] ?? Infinity) <= origin + Number(group.steps) * step) period += 1;
    counts[period] = (counts[period] ?? 0) + Number(group.total);
  }
  return counts;
}

/** Inside this statement the table's name stands for its tally, so the scope and the filters apply as they are. */
function sumOfTally(model: Model, context: Context, where: Condition): Condition {
  const from = model.ownTally
    ? context
        .unscoped()
        .recordsOf(model)
        .from(allOf([where, equals('org_id', context.organisationId)]))
    : context.recordsOf(model).from(where);
  return sql`with ${sql.ref(model.table)} as not materialized (select * from ${sql.ref(`${model.table}_tally`)})
    select coalesce(sum(total), 0) ${from}`;
}

/** The part of a period that whole spans cover, which may be empty. */
function wholePart([start, end]: readonly [number, number], span: number): [number, number] {
  const first = Math.min(end, Math.ceil(start / span) * span);
  return [first, Math.max(first, Math.floor(end / span) * span)];
}

/** Whole hours and then whole minutes come from the tally, and the broken minute at each end from the rows. */
function countTallied(
  model: Model,
  context: Context,
  givenEdges: readonly number[],
  ownKeys: readonly string[],
): number[] {
  const { date_from: from, date_to: to } = context.request.query;
  const earliest = from ? parseTime(from, context) : 0;
  const latest = to ? parseTime(to, context) + 1 : END_OF_TIME;
  const edges = givenEdges.map((edge) => Math.max(earliest, Math.min(latest, edge), 0));
  const where = queryCondition(model, context, [...ownKeys, ...DATE_KEYS]);
  const periods = edges.slice(1).map((end, index) => {
    const start = edges[index] ?? end;
    const minutes = wholePart([start, end], MINUTE);
    return [start, minutes[0], ...wholePart(minutes, HOUR), minutes[1], end];
  });
  const inPart = (time: string, index: number): Condition =>
    sql`${sql.ref(time)} >= (period.value ->> ${sql.lit(index)}) and ${sql.ref(time)} < (period.value ->> ${sql.lit(index + 1)})`;
  const parts = [undefined, MINUTE, HOUR, MINUTE, undefined].map((span, index) =>
    span
      ? sql`(${sumOfTally(model, context, allOf([where, sql`span = ${sql.lit(span)}`, inPart('slot', index)]))})`
      : sql`(select count(*) ${context.recordsOf(model).from(allOf([where, inPart(`${model.table}.${model.dateField}`, index)]))})`,
  );
  const query = sql`select ${sql.join(parts, sql` + `)} as total
    from json_each(${JSON.stringify(periods)}) as period`;
  return context.services.database.all(query).map(({ total }) => Number(total));
}

export function isQuickToCount(model: Model, context: Context): boolean {
  return isTallied(model, context) || shortcutsFor(model, context) !== undefined;
}

/** The exact length of the list that the request asks for. `condition` is its `queryCondition`. */
export function countMatching(model: Model, context: Context, condition: Condition): number {
  if (isTallied(model, context)) {
    if (model.dateField) return countTallied(model, context, [0, END_OF_TIME], [])[0] ?? 0;
    const [row] = context.services.database.all(sql`select (${sumOfTally(model, context, condition)}) as total`);
    return Number(row?.total);
  }
  const count = shortcutsFor(model, context)?.count ?? sql`select count(*) ${context.recordsOf(model).from(condition)}`;
  return Number(context.services.database.all(sql`select (${count}) as total`)[0]?.total);
}

/**
 * How many rows of the request's list lie in each period of the model's `dateField`. `edges` are rising times in
 * whole milliseconds, and a period includes its first edge only. `ownKeys` are the query keys that the route reads.
 */
export function countByPeriod(
  model: Model,
  context: Context,
  edges: readonly number[],
  ownKeys: readonly string[] = [],
): number[] {
  const condition = queryCondition(model, context, ownKeys);
  if (edges.length < 2) return [];
  return isTallied(model, context, ownKeys)
    ? countTallied(model, context, edges, ownKeys)
    : countRows(model, context, condition, edges);
}
