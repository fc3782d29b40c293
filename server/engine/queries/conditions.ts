import { foldName } from '@contract/text/names';
import type { SqlValue } from '../../storage/database';
import { type Sql, sql } from '../../storage/sql';

export type Condition = Sql;

export const ALWAYS: Condition = sql`1`;
export const NEVER: Condition = sql`0`;

export function allOf(conditions: readonly (Condition | undefined)[]): Condition {
  const present = conditions.filter((condition) => condition !== undefined);
  return present.length === 0 ? ALWAYS : sql`(${sql.join(present, sql`) and (`)})`;
}

export function anyOf(conditions: readonly Condition[]): Condition {
  return conditions.length === 0 ? NEVER : sql`((${sql.join(conditions, sql`) or (`)}))`;
}

/** The list travels as one JSON parameter, so its length meets no limit and the statement can be cached. */
export function isIn(column: string, values: readonly SqlValue[]): Condition {
  return sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`;
}

export function equals(column: string, value: SqlValue): Condition {
  return value === null ? sql`${sql.ref(column)} is null` : sql`${sql.ref(column)} = ${value}`;
}

/** SQLite folds ASCII by itself, and Chinese has nothing to fold. Only other texts are worth a call to `fold_name`. */
function needsFolding(column: string): Condition {
  const text = sql.ref(column);
  return sql`length(${text}) != octet_length(${text}) and ${text} glob '*[^ -~一-鿿]*'`;
}

/** Compares as `foldName` does, row by row. `isNamed` does the same from an index, where a model has one. */
export function isSameName(column: string, name: string): Condition {
  const text = sql.ref(column);
  const folded = foldName(name);
  return sql`(${text} = ${folded} collate nocase or (${needsFolding(column)} and fold_name(${text}) = ${folded}))`;
}

/** Compares as `foldName` does. `%` and `_` in the part stand for themselves. */
export function contains(column: string, part: string): Condition {
  const text = sql.ref(column);
  const pattern = sql`${`%${foldName(part).replace(/[\\%_]/g, '\\$&')}%`} escape '\\'`;
  return sql`(${text} like ${pattern} or (${needsFolding(column)} and fold_name(${text}) like ${pattern}))`;
}

/** Picks every row that the condition does not, also those where a null leaves it undecided. */
export function not(condition: Condition): Condition {
  return sql`(${condition}) is not true`;
}

export function when(wanted: boolean, condition: Condition): Condition {
  return wanted ? condition : not(condition);
}

export function commaList(text: string): string[] {
  return text
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
}
