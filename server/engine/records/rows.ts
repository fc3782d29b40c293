import { randomUUID } from 'node:crypto';
import type { Database, StoredRow } from '../../storage/database';
import { Sql } from '../../storage/sql';

/** Two sizes of statement, this and one, serve any number of rows. */
const ROWS_A_STATEMENT = 50;

/** The names are a model's own. */
export const insertInto = (table: string, columns: readonly string[]): string =>
  `insert into "${table}" ("${columns.join('", "')}")`;

/** Each table's latest, by its number of rows. Writing one out and looking it up takes as long as running it. */
const statements = new Map<string, { columns: readonly string[]; text: string }>();

function statementFor(table: string, columns: readonly string[], count: number): string {
  const key = `${count} ${table}`;
  const known = statements.get(key);
  if (known?.columns.length === columns.length && known.columns.every((name, at) => name === columns[at]))
    return known.text;
  const places = `(?${', ?'.repeat(columns.length - 1)})`;
  const text = `${insertInto(table, columns)} values ${places}${`, ${places}`.repeat(count - 1)}`;
  statements.set(key, { columns, text });
  return text;
}

/** The rows all have the same columns. Returns the last one's `rowid`. */
export function insertRows(database: Database, table: string, rows: readonly StoredRow[]): string {
  const columns = Object.keys(rows[0] ?? {});
  let last = '';
  for (let start = 0; start < rows.length;) {
    const count = rows.length - start >= ROWS_A_STATEMENT ? ROWS_A_STATEMENT : 1;
    const values: unknown[] = [];
    for (const end = start + count; start < end; start += 1)
      for (const name of columns) values.push(rows[start]?.[name]);
    last = String(database.run(new Sql(statementFor(table, columns, count), values)).lastInsertRowid);
  }
  return last;
}

/** All of a UUID but its last group. Ids that share it fill few pages of their index, where random ones touch them all. */
export const idPrefix = (): string => randomUUID().slice(0, 24);

const ownPrefix = idPrefix();
let lastNumber = 0;

/** For rows whose ids need not be hard to guess. */
export const nextId = (): string => ownPrefix + (lastNumber += 1).toString(16).padStart(12, '0');
