import { statSync } from 'node:fs';
import type { CleanedTable, Loss } from '@contract/settings/cleaning';
import type { Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { parseFields } from '../../engine/records/input';
import { defineOperation } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { CATEGORIES } from '../settings/categories';
import { expiredRows, EXPIRIES, type Expiry } from './expiries';

function countOf(table: CleanedTable | 'commands', where: Condition, context: Context): number {
  const model = context.modelOf(table);
  const [row] = context.services.database.all(sql`select count(*) as total ${context.recordsOf(model).from(where)}`);
  return Number(row?.total);
}

function measure(paths: readonly string[]): { count: number; bytes: number } {
  const total = { count: 0, bytes: 0 };
  for (const path of paths) {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) continue;
    total.count += 1;
    total.bytes += found.size;
  }
  return total;
}

function lossesOf({ period, table, file }: Expiry, expired: Condition, context: Context): Loss[] {
  const model = context.modelOf(table);
  const ids = context.recordsOf(model).select('id', expired);
  const losses: Loss[] = [{ period, kind: table, count: countOf(table, expired, context) }];
  if (table === 'sessions')
    losses.push({ period, kind: 'commands', count: countOf('commands', sql`session in (${ids})`, context) });
  if (file) {
    const rows = context.services.database.all(ids);
    const paths = rows.map(({ id }) => file.pathOf(context.services, String(id)));
    losses.push({ period, kind: file.kind, ...measure(paths) });
  }
  return losses;
}

/** What the periods in the query would delete if they were saved now. */
export const cleaningPreview = defineOperation('cleaningPreview', {
  rule: superAdmin,
  run(context) {
    const periods = parseFields(CATEGORIES.clean, context.request.query, context, { partial: true });
    return EXPIRIES.flatMap((expiry) => {
      const expired = expiredRows(expiry, periods[expiry.period] ?? Infinity, context);
      return expired ? lossesOf(expiry, expired, wholeSite(context)) : [];
    });
  },
});
