import { sql } from '../../storage/sql';
import type { Context } from '../requests/context';
import type { Model } from '../models/model';

/** No fewer than the table's rows, and found without counting them. */
export function highestRowId({ table }: Model, { services }: Context): number {
  return Number(services.database.all(sql`select max(rowid) as highest from ${sql.ref(table)}`)[0]?.highest);
}
