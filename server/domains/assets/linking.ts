// Makes the links between system users and assets, which a grant of a large node calls for by the hundred thousand.
import { type Condition, isIn } from '../../engine/queries/conditions';
import { highestRowId } from '../../engine/queries/largeTables';
import { inSet } from '../../engine/records/sets';
import { type Context, type Request } from '../../engine/requests/context';
import { partsOf } from '../../engine/requests/longAnswers';
import { inTurns } from '../../engine/work/turns';
import { sql } from '../../storage/sql';
import { readState, storeState } from '../settings/serverState';
import { countUnderNodes, isUnderNode, lineageOf } from './nodePaths';

/** The writer keeps a copy of each page that a statement changes, in memory. */
export const LINKS_A_STATEMENT = 5000;

/** One request makes no more links than this for whole nodes. Any more are made right after it, in turns. */
export const MOST_LINKS_AT_ONCE = 200_000;

/** The name of the row among the settings that lists those, so that a restart goes on with them. */
const OWED = 'LINKS_OWED';

const linksMade = new WeakMap<Request, number>();

interface Owed {
  node: string;
  systemUsers: readonly string[];
}

/** In the order of the index that their links go into. */
function sortedIds(assets: Condition, context: Context): string[] {
  const ids = context.records('assets').select('id', assets);
  return context.services.database.column(sql`${ids} order by 1`).map(String);
}

function inParts(assetIds: readonly string[], systemUserIds: readonly string[]): Generator<string[]> {
  return partsOf(assetIds, Math.ceil(LINKS_A_STATEMENT / systemUserIds.length));
}

function link(context: Context, systemUserIds: readonly string[], assetIds: readonly string[]): void {
  context.records('accounts').insertEach(
    ['asset', 'systemuser'],
    sql`select (host.key << 24) + login.key as number, host.value as asset, login.value as systemuser
      from json_each(${JSON.stringify(assetIds)}) as host cross join json_each(${JSON.stringify(systemUserIds)}) as login`,
  );
}

/** Links each system user to each asset that a condition picks, where it is not linked yet. */
export function ensureAccounts(context: Context, systemUserIds: readonly string[], assets: Condition): void {
  if (systemUserIds.length === 0) return;
  for (const part of inParts(sortedIds(assets, context), systemUserIds)) link(context, systemUserIds, part);
}

function readOwed(context: Context): Owed[] {
  return readState<Owed[]>(context, OWED) ?? [];
}

function storeOwed(context: Context, owed: readonly Owed[]): void {
  storeState(context, OWED, owed.length > 0 ? owed : undefined);
}

async function makeOwed({ node: nodeId, systemUsers }: Owed, context: Context): Promise<void> {
  const node = context.transaction((now) => now.lookup('nodes', nodeId));
  if (!node) return;
  const home = context.within(node.org_id);
  let after = 0;
  // By rows of the table, so that a step is short whatever the node's size, and follows a node that is moved.
  await inTurns(home, (now) => {
    const key = now.lookup('nodes', nodeId)?.key;
    const until = after + LINKS_A_STATEMENT;
    const isPlaced = sql`assets.rowid in (select asset_row from placements indexed by placements_by_asset
      where asset_row > ${after} and asset_row <= ${until} and prefix >= ${`${key}:`} and prefix < ${`${key};`})`;
    ensureAccounts(now, now.records('systemUsers').ids(isIn('id', systemUsers)), isPlaced);
    after = until;
    return after < highestRowId(now.modelOf('assets'), now);
  });
}

/** Runs after the request that owes them, and every minute, in case the server was stopped meanwhile. */
export function makeOwedLinks(context: Context): void {
  const { background } = context.services;
  context.afterCommit(() =>
    background.alone('links', async () => {
      for (let [owed] = readOwed(context); owed; [owed] = readOwed(context)) {
        await makeOwed(owed, context.as(undefined));
        if (background.signal.aborted) return;
        context.transaction((now) => storeOwed(now, readOwed(now).slice(1)));
      }
    }),
  );
}

/** Links each system user to each asset in or below a node. */
export function linkUnderNode(context: Context, systemUserIds: readonly string[], nodeId: string): void {
  const node = context.lookup('nodes', nodeId);
  if (!node) return;
  const assets = Number(context.services.database.all(countUnderNodes([node]))[0]?.total);
  if (assets * systemUserIds.length === 0) return;
  const total = (linksMade.get(context.request) ?? 0) + assets * systemUserIds.length;
  if (total <= MOST_LINKS_AT_ONCE) {
    linksMade.set(context.request, total);
    return ensureAccounts(context, systemUserIds, isUnderNode(node));
  }
  storeOwed(context, [...readOwed(context), { node: nodeId, systemUsers: systemUserIds }]);
  makeOwedLinks(context);
}

/** The system users of a node and of those above it. */
export function systemUsersOf(nodeId: string, context: Context): string[] {
  const key = context.lookup('nodes', nodeId)?.key ?? '';
  const links = context.records('systemUserNodes');
  const above = sql`node in (select id from nodes where ${isIn('key', lineageOf(key))})`;
  return links.remembered(`above/${key}`, () => [...new Set(links.all(above).map(({ systemuser }) => systemuser))]);
}

export function linkAdminUser(context: Context, systemUserId: string, assetId: string): void {
  inSet(`administered/${systemUserId}`, assetId, (assetIds) =>
    ensureAccounts(context, [systemUserId], isIn('assets.id', assetIds)),
  );
}

/** A system user that is given a node gets its assets. */
export function linkToNode(context: Context, systemUserId: string, nodeId: string): void {
  inSet(`given/${nodeId}`, systemUserId, (systemUserIds) => linkUnderNode(context, systemUserIds, nodeId));
}
