import { sql } from 'kysely';
import { allOf, anyOf, type Condition, contains, isIn } from './conditions';
import type { Context } from './context';
import { highestRowId } from './largeTables';
import type { Model } from './model';

/** The index holds every run of three characters, so it knows nothing of shorter texts. */
const SHORTEST_INDEXED = 3;
const SAMPLE_SIZE = 100;

/** From about this share of the rows on, reading them in order beats looking each one up. */
const COMMON_SHARE = 0.2;

function isCommon(model: Model, matches: Condition, context: Context): boolean {
  const highest = highestRowId(model, context);
  const sample = Array.from({ length: SAMPLE_SIZE }, (_, index) => Math.ceil((highest * (index + 1)) / SAMPLE_SIZE));
  const [row] = context.services.database.all(
    sql`select avg(${matches}) as share from ${sql.table(model.table)} where ${isIn('rowid', sample)}`,
  );
  return Number(row?.share) > COMMON_SHARE;
}

/** Picks the rows that hold a text in any of some columns. A `textIndex` makes that quicker, never different. */
export function containsText(model: Model, columns: readonly string[], text: string, context: Context): Condition {
  const matches = anyOf(columns.map((column) => contains(`${model.table}.${column}`, text)));
  const isIndexed = columns.length > 0 && columns.every((column) => model.textIndex?.includes(column));
  const isIndexable = Array.from(text).length >= SHORTEST_INDEXED && !text.includes('\0');
  if (!isIndexed || !isIndexable || isCommon(model, matches, context)) return matches;
  const index = sql.table(`${model.table}_text`);
  const phrase = `{${columns.join(' ')}}: "${text.replaceAll('"', '""')}"`;
  const candidates = sql`select rowid from ${index} where ${index} match ${phrase}`;
  return allOf([sql`${sql.ref(`${model.table}.rowid`)} in (${candidates})`, matches]);
}
