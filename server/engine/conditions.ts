import { type RawBuilder, sql } from 'kysely';
import type { SqlValue } from '../storage/database';

export type Condition = RawBuilder<unknown>;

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

/** `%` and `_` in the text stand for themselves. */
export function contains(column: string, text: string): Condition {
  return sql`${sql.ref(column)} like ${`%${text.replace(/[\\%_]/g, '\\$&')}%`} escape '\\'`;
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
