import { setImmediate as nextTurn } from 'node:timers/promises';
import { foldName, sortKey } from '@contract/text/names';
import { allOf, type Condition, isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { sql } from '../../../storage/sql';
import { GrantedAccess } from '../../permissions/grantedAccess';
import { settingsOf } from '../../settings/values';
import type { Entry } from './choiceList';

const BATCH = 2000;

/** The caller's active assets that speak SSH, in all organisations. */
export function sshHostsOf(access: GrantedAccess): Condition {
  return allOf([access.assets, sql`assets.is_active and instr(assets.protocols, '"ssh/')`]);
}

export function entryOf(id: string, cells: readonly string[]): Entry {
  return { id, cells, searched: `${cells.map(foldName).join('\n')}\n` };
}

/** Read in turns, since the main thread also carries every terminal. Searching them then needs no query. */
export async function loadHosts(context: Context, signal: AbortSignal): Promise<Entry[]> {
  const access = context.transaction((now) => GrantedAccess.ofCaller(now));
  const ids = access.context.records('assets').ids(sshHostsOf(access));
  const order = settingsOf(access.context).TERMINAL_ASSET_LIST_SORT_BY;
  const byKey = (left: { key: string }, right: { key: string }): number => (left.key < right.key ? -1 : 1);
  const hosts: { key: string; entry: Entry }[] = [];
  for (let start = 0; start < ids.length && !signal.aborted; start += BATCH) {
    await nextTurn();
    const rows = context.services.database.all<Record<'id' | 'hostname' | 'ip' | 'comment' | 'organisation', string>>(
      sql`select assets.id, hostname, ip, substr(assets.comment, 1, 80) as comment, organisations.name as organisation
        from assets join organisations on organisations.id = org_id where ${isIn('assets.id', ids.slice(start, start + BATCH))}`,
    );
    const batch = rows.map((row) => ({
      key: sortKey(row[order]),
      entry: entryOf(row.id, [row.hostname, row.ip, row.organisation, row.comment]),
    }));
    // The last sort then only merges.
    hosts.push(...batch.sort(byKey));
  }
  return hosts.sort(byKey).map(({ entry }) => entry);
}
