import { rmSync } from 'node:fs';
import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { settingsOf } from '../settings/values';
import { expiredRows, EXPIRIES } from './expiries';

/** Statements hold up every request, so a new period is worked off over several minutes. */
const MOST_ROWS_AT_ONCE = 5000;
const MOST_FILES_AT_ONCE = 200;

export function eraseExpired(context: Context): void {
  const { services } = context;
  const everywhere = wholeSite(context);
  for (const expiry of EXPIRIES) {
    const { period, table, file } = expiry;
    const expired = expiredRows(expiry, settingsOf(context)[period], context);
    if (!expired) continue;
    const records = everywhere.recordsOf(context.modelOf(table));
    const most = file ? MOST_FILES_AT_ONCE : MOST_ROWS_AT_ONCE;
    const ids = services.database.all(sql`${records.select('id', expired)} limit ${most}`).map(({ id }) => String(id));
    if (ids.length === 0) continue;
    if (table === 'sessions') everywhere.records('commands').erase(isIn('session', ids));
    records.erase(isIn('id', ids));
    if (file) context.afterCommit(() => ids.forEach((id) => rmSync(file.pathOf(services, id), { force: true })));
  }
}
