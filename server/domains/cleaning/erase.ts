import { rm } from 'node:fs/promises';
import type { Model } from '../../engine/models/model';
import type { TableName } from '../../engine/models/tables';
import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { inTurns } from '../../engine/work/turns';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { settingsOf } from '../settings/values';
import { expiredRows, EXPIRIES, type Expiry } from './expiries';

const ROWS_A_STEP = 100;
const PARTS_A_STEP = 1000;

/** The rows that go with a table's, and the column that says so. A plan's run or a session may have any number. */
function partsOfRecords(table: TableName, context: Context): [Model, string][] {
  if (table === 'sessions')
    return [
      [context.modelOf('outputBlocks'), 'session'],
      [context.modelOf('commands'), 'session'],
    ];
  const tables = [...context.services.models.values()].filter(({ name, tableName }) => name === tableName);
  return tables.flatMap((model) =>
    Object.entries(model.fields)
      .filter(([, { column }]) => column?.references?.table === table && column.references.onDelete === 'cascade')
      .map(([name]): [Model, string] => [model, name]),
  );
}

/** Returns whether there was anything to erase. The period is read each time, so a longer one applies at once. */
function eraseSome(expiry: Expiry, context: Context): boolean {
  const { services } = context;
  const { period, table, file } = expiry;
  const expired = expiredRows(expiry, settingsOf(context)[period], context);
  if (!expired) return false;
  const records = context.recordsOf(context.modelOf(table));
  const ids = services.database
    .all(sql`${records.select('id', expired)} limit ${sql.lit(ROWS_A_STEP)}`)
    .map(({ id }) => String(id));
  if (ids.length === 0) return false;
  for (const [model, column] of partsOfRecords(table, context)) {
    if (context.recordsOf(model).eraseSome(isIn(column, ids), PARTS_A_STEP) === PARTS_A_STEP) return true;
  }
  records.erase(isIn('id', ids));
  if (file) context.afterCommit(() => Promise.all(ids.map((id) => rm(file.pathOf(services, id), { force: true }))));
  return true;
}

export function eraseExpired(context: Context): void {
  const everywhere = wholeSite(context);
  context.afterCommit(() =>
    context.services.background.alone('cleaning', async () => {
      for (const expiry of EXPIRIES) await inTurns(everywhere, (now) => eraseSome(expiry, now));
    }),
  );
}
