import { statSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CleanedTable, Loss } from '@contract/settings/cleaning';
import type { Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { parseFields } from '../../engine/records/input';
import { readFrom } from '../../engine/queries/largeTables';
import { DeferredReply } from '../../engine/requests/deferredReply';
import { defineOperation } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { CATEGORIES } from '../settings/categories';
import { expiredRows, EXPIRIES, type Expiry } from './expiries';

const FILES_A_TURN = 500;

async function countOf(table: CleanedTable | 'commands', where: Condition, context: Context): Promise<number> {
  const model = context.modelOf(table);
  const [row] = await readFrom(model, context, sql`select count(*) as total ${context.recordsOf(model).from(where)}`);
  return Number(row?.total);
}

async function measure(paths: readonly string[]): Promise<{ count: number; bytes: number }> {
  const total = { count: 0, bytes: 0 };
  for (const [index, path] of paths.entries()) {
    if (index % FILES_A_TURN === 0) await nextTurn();
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) continue;
    total.count += 1;
    total.bytes += found.size;
  }
  return total;
}

async function lossesOf({ period, table, file }: Expiry, expired: Condition, context: Context): Promise<Loss[]> {
  const model = context.modelOf(table);
  const ids = context.recordsOf(model).select('id', expired);
  const losses: Loss[] = [{ period, kind: table, count: await countOf(table, expired, context) }];
  if (table === 'sessions')
    losses.push({ period, kind: 'commands', count: await countOf('commands', sql`session in (${ids})`, context) });
  if (file) {
    const rows = await readFrom(model, context, ids);
    const paths = rows.map(({ id }) => file.pathOf(context.services, String(id)));
    losses.push({ period, kind: file.kind, ...(await measure(paths)) });
  }
  return losses;
}

/** What the periods in the query would delete if they were saved now. */
export const cleaningPreview = defineOperation('cleaningPreview', {
  rule: superAdmin,
  run(context) {
    const periods = parseFields(CATEGORIES.clean, context.request.query, context, { partial: true });
    return new DeferredReply(async () => {
      const losses: Loss[] = [];
      for (const expiry of EXPIRIES) {
        const expired = expiredRows(expiry, periods[expiry.period] ?? Infinity, context);
        if (expired) losses.push(...(await lossesOf(expiry, expired, wholeSite(context))));
      }
      return losses;
    });
  },
});
