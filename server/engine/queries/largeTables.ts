import type { StoredRow } from '../../storage/database';
import { type Sql, sql } from '../../storage/sql';
import type { Context } from '../requests/context';
import type { Model } from '../models/model';

/** Up to this many rows, even a scan is over in a few milliseconds. */
const LARGE_TABLE = 10_000;

/** No fewer than the table's rows, and found without counting them. */
export function highestRowId({ table }: Model, { services }: Context): number {
  return Number(services.database.all(sql`select max(rowid) as highest from ${sql.ref(table)}`)[0]?.highest);
}

/** Runs a query about a model's table, in a reader thread if the table is large enough to hold others up. */
export async function readFrom(model: Model, context: Context, query: Sql): Promise<StoredRow[]> {
  const { database, readers } = context.services;
  return highestRowId(model, context) > LARGE_TABLE ? readers.all(query) : database.all(query);
}
