import { rm } from 'node:fs/promises';
import { AUDIT_TABLES } from '@contract/audits/trail';
import { FOR_EVER } from '@contract/settings/cleaning';
import { DAY } from '../../engine/fields/common';
import type { Model } from '../../engine/models/model';
import type { TableName } from '../../engine/models/tables';
import { type Condition, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { inTurns } from '../../engine/work/turns';
import { isBeingCopied } from '../../storage/databaseCopy';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { deliveredUntil, withoutAwaited } from '../destinations/awaited';
import { CHECKPOINT_DAYS } from '../trail/entries';
import { dropForgotten, forgetNotes, forgetRows } from '../trail/forgetting';
import { expiredRows, EXPIRIES, type Expiry } from './expiries';
import { daysInForce } from './periods';

const ROWS_A_STEP = 100;
const PARTS_A_STEP = 1000;

/** The rows that go with a table's, and the column that says so. A plan's run or a session may have any number. */
function partsOfRecords(table: TableName, context: Context): [Model, string][] {
  if (table === 'sessions') return [[context.modelOf('outputBlocks'), 'session']];
  const tables = [...context.services.models.values()].filter(({ name, tableName }) => name === tableName);
  return tables.flatMap((model) =>
    Object.entries(model.fields)
      .filter(([, { column }]) => column?.references?.table === table && column.references.onDelete === 'cascade')
      .map(([name]): [Model, string] => [model, name]),
  );
}

/** Returns the ids of the first few. */
function firstIds(table: TableName, where: Condition, most: number, context: Context): string[] {
  const query = context.recordsOf(context.modelOf(table)).select('id', where);
  return context.services.database.all(sql`${query} limit ${sql.lit(most)}`).map(({ id }) => String(id));
}

function eraseRows(table: TableName, ids: readonly string[], before: number, context: Context): void {
  const audited = AUDIT_TABLES.find((name) => name === table);
  if (audited) forgetRows(context, audited, ids, before);
  context.recordsOf(context.modelOf(table)).erase(isIn('id', ids));
}

/** Returns whether there was anything to erase. The period is read each time, so a longer one applies at once. */
function eraseSome(expiry: Expiry, context: Context): boolean {
  const { services } = context;
  const { period, table, file } = expiry;
  const days = daysInForce(context, period);
  const before = context.request.time - days * DAY;
  const expired = expiredRows(expiry, days, context);
  const ids = expired ? withoutAwaited(context, table, firstIds(table, expired, ROWS_A_STEP, context)) : [];
  if (ids.length === 0) return false;
  if (table === 'sessions') {
    if (isBeingCopied(services.folder)) return false;
    const commands = firstIds('commands', isIn('session', ids), PARTS_A_STEP, context);
    if (withoutAwaited(context, 'commands', commands).length < commands.length) return false;
    eraseRows('commands', commands, before, context);
    if (commands.length === PARTS_A_STEP) return true;
  }
  for (const [model, column] of partsOfRecords(table, context)) {
    if (context.recordsOf(model).eraseSome(isIn(column, ids), PARTS_A_STEP) === PARTS_A_STEP) return true;
  }
  eraseRows(table, ids, before, context);
  if (file) context.afterCommit(() => Promise.all(ids.map((id) => rm(file.pathOf(services, id), { force: true }))));
  return true;
}

function eraseSomeNotes(context: Context): boolean {
  const { time } = context.request;
  const days = daysInForce(context, 'OPERATE_LOG_KEEP_DAYS');
  const olderThan = (kept: number): number => Math.min(time - kept * DAY, deliveredUntil(context));
  return (
    forgetNotes(context, 'checkpoints', olderThan(CHECKPOINT_DAYS)) ||
    (days < FOR_EVER.OPERATE_LOG_KEEP_DAYS && forgetNotes(context, 'notes', olderThan(days)))
  );
}

export function eraseExpired(context: Context): void {
  const everywhere = wholeSite(context);
  context.afterCommit(() =>
    context.services.background.alone('cleaning', async () => {
      for (const expiry of EXPIRIES) await inTurns(everywhere, (now) => eraseSome(expiry, now));
      await inTurns(everywhere, eraseSomeNotes);
      await inTurns(everywhere, dropForgotten);
    }),
  );
}
