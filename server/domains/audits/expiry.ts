import { sql } from 'kysely';
import type { Context } from '../../engine/context';
import type { TableName } from '../../engine/tables';

/** Statements hold up every request, so a shortened period is worked off over several minutes. */
const MOST_AT_ONCE = 5000;

/** Deletes the oldest entries of a log that lie before `time`, in every organisation. */
export function eraseBefore(context: Context, log: TableName, time: number): void {
  const model = context.modelOf(log);
  const date = sql.ref(model.dateField ?? '');
  context
    .unscoped()
    .recordsOf(model)
    .erase(sql`rowid in (select rowid from ${sql.table(model.table)} where ${date} < ${time} limit ${MOST_AT_ONCE})`);
}
