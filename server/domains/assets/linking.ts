// Writes the links between system users and assets.
import { type Condition, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { partsOf } from '../../engine/requests/longAnswers';
import { sql } from '../../storage/sql';
import { lineageOf } from './nodePaths';

/** The writer keeps a copy of each page that a statement changes, in memory. */
export const LINKS_A_STATEMENT = 1000;

export function assetsAStatement(systemUserIds: readonly string[]): number {
  return Math.ceil(LINKS_A_STATEMENT / systemUserIds.length);
}

/** In the order of the index that their links go into. */
function sortedIds(assets: Condition, context: Context): string[] {
  const ids = context.records('assets').select('id', assets);
  return context.services.database.column(sql`${ids} order by 1`).map(String);
}

function link(context: Context, systemUserIds: readonly string[], assetIds: readonly string[]): void {
  context.records('accounts').insertEach(
    ['asset', 'systemuser'],
    sql`select (host.key << 24) + login.key as number, host.value as asset, login.value as systemuser
      from json_each(${JSON.stringify(assetIds)}) as host cross join json_each(${JSON.stringify(systemUserIds)}) as login`,
  );
}

/** Links each system user to each asset that a condition picks, where it is not linked yet, however many those are. */
export function ensureAccounts(context: Context, systemUserIds: readonly string[], assets: Condition): void {
  if (systemUserIds.length === 0) return;
  for (const part of partsOf(sortedIds(assets, context), assetsAStatement(systemUserIds)))
    link(context, systemUserIds, part);
}

/** The system users of a node and of those above it. */
export function systemUsersOf(nodeId: string, context: Context): string[] {
  const key = context.lookup('nodes', nodeId)?.key ?? '';
  const links = context.records('systemUserNodes');
  const above = sql`node in (select id from nodes where ${isIn('key', lineageOf(key))})`;
  return links.remembered(`above/${key}`, () => [...new Set(links.all(above).map(({ systemuser }) => systemuser))]);
}
