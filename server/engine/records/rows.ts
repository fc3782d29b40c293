import { randomUUID } from 'node:crypto';
import type { Database, StoredRow } from '../../storage/database';
import { Sql } from '../../storage/sql';

/** Two sizes of statement, this and one, serve any number of rows. */
const ROWS_A_STATEMENT = 50;

/** The names are a model's own. */
export const insertInto = (table: string, columns: readonly string[]): string =>
  `insert into "${table}" ("${columns.join('", "')}")`;

/** The rows all have the same columns. Returns the last one's `rowid`. */
export function insertRows(database: Database, table: string, rows: readonly StoredRow[]): string {
  const columns = Object.keys(rows[0] ?? {});
  const places = `(?${', ?'.repeat(columns.length - 1)})`;
  let last = '';
  for (let start = 0; start < rows.length;) {
    const count = rows.length - start >= ROWS_A_STATEMENT ? ROWS_A_STATEMENT : 1;
    const values: unknown[] = [];
    for (const end = start + count; start < end; start += 1)
      for (const name of columns) values.push(rows[start]?.[name]);
    const text = `${insertInto(table, columns)} values ${places}${`, ${places}`.repeat(count - 1)}`;
    last = String(database.run(new Sql(text, values)).lastInsertRowid);
  }
  return last;
}

/** All of a UUID but its last group. Ids that share it fill few pages of their index, where random ones touch them all. */
export const idPrefix = (): string => randomUUID().slice(0, 24);

const ownPrefix = idPrefix();
let lastNumber = 0;

/** For rows whose ids need not be hard to guess. */
export const nextId = (): string => ownPrefix + (lastNumber += 1).toString(16).padStart(12, '0');
