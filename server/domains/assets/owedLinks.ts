// A grant may call for links between system users and assets by the million. This decides which are made at once.
import { type Condition, isIn, NEVER } from '../../engine/queries/conditions';
import { highestRowId } from '../../engine/queries/largeTables';
import { inSet } from '../../engine/records/sets';
import type { Context, Request } from '../../engine/requests/context';
import { inTurns } from '../../engine/work/turns';
import { sql } from '../../storage/sql';
import { readState, storeState } from '../settings/serverState';
import { assetsAStatement, ensureAccounts } from './linking';
import { countUnderNodes, isUnderNode } from './nodePaths';

/** One request makes no more links than this. Any more are made right after it, in turns. */
export const MOST_LINKS_AT_ONCE = 200_000;

/** The name of the row among the settings that lists those, so that a restart goes on with them. */
const OWED = 'LINKS_OWED';

const linksMade = new WeakMap<Request, number>();

/** From each system user to each asset that is named, or to each that lies in or below a node. */
type Links = { systemUsers: readonly string[] } & ({ assets: readonly string[] } | { node: string });

type Owed = Links & { organisation: string };

function readOwed(context: Context): Owed[] {
  return readState<Owed[]>(context, OWED) ?? [];
}

function storeOwed(context: Context, owed: readonly Owed[]): void {
  storeState(context, OWED, owed.length > 0 ? owed : undefined);
}

function countAssets(links: Links, context: Context): number {
  if ('assets' in links) return links.assets.length;
  const node = context.lookup('nodes', links.node);
  return node ? Number(context.services.database.all(countUnderNodes([node]))[0]?.total) : 0;
}

function allAssets(links: Links, context: Context): Condition {
  if ('assets' in links) return isIn('assets.id', links.assets);
  const node = context.lookup('nodes', links.node);
  return node ? isUnderNode(node) : NEVER;
}

/** No more than `size` of the assets, from a position on. */
function partOf(links: Links, from: number, size: number, context: Context): { assets: Condition; isLast: boolean } {
  const until = from + size;
  const total = countAssets(links, context);
  if (total <= size) return { assets: allAssets(links, context), isLast: true };
  if ('assets' in links) return { assets: isIn('assets.id', links.assets.slice(from, until)), isLast: until >= total };
  // By rows of the table, so that a step is short whatever the node's size, and follows a node that is moved.
  const key = context.lookup('nodes', links.node)?.key;
  const assets = sql`assets.rowid in (select asset_row from placements indexed by placements_by_asset
    where asset_row > ${from} and asset_row <= ${until} and prefix >= ${`${key}:`} and prefix < ${`${key};`})`;
  return { assets, isLast: until >= highestRowId(context.modelOf('assets'), context) };
}

function makeInTurns(owed: readonly Owed[], context: Context): Promise<void> {
  let done = 0;
  let from = 0;
  return inTurns(context, (now) => {
    const links = owed[done];
    if (!links) return false;
    const home = now.within(links.organisation);
    const size = assetsAStatement(links.systemUsers);
    const { assets, isLast } = partOf(links, from, size, home);
    ensureAccounts(home, home.records('systemUsers').ids(isIn('id', links.systemUsers)), assets);
    from = isLast ? 0 : from + size;
    if (isLast) done += 1;
    return true;
  });
}

/** Runs after the request that owes them, and every minute, in case the server was stopped meanwhile. */
export function makeOwedLinks(context: Context): void {
  const { background } = context.services;
  context.afterCommit(() =>
    background.alone('links', async () => {
      for (let owed = readOwed(context); owed.length > 0; owed = readOwed(context)) {
        await makeInTurns(owed, context.as(undefined));
        if (background.signal.aborted) return;
        context.transaction((now) => storeOwed(now, readOwed(now).slice(owed.length)));
      }
    }),
  );
}

/** Joins those that are about one node, and those that name assets for the same system users. */
function merge(all: readonly Links[]): Links[] {
  const byNode = new Map<string, { node: string; systemUsers: Set<string> }>();
  const bySystemUsers = new Map<string, { systemUsers: readonly string[]; assets: Set<string> }>();
  for (const links of all) {
    const { systemUsers } = links;
    if ('node' in links) {
      const joined = byNode.get(links.node) ?? { node: links.node, systemUsers: new Set() };
      for (const id of systemUsers) joined.systemUsers.add(id);
      byNode.set(links.node, joined);
    } else {
      const joined = bySystemUsers.get(systemUsers.join()) ?? { systemUsers, assets: new Set() };
      for (const id of links.assets) joined.assets.add(id);
      bySystemUsers.set(systemUsers.join(), joined);
    }
  }
  return [
    ...[...bySystemUsers.values()].map(({ systemUsers, assets }) => ({ systemUsers, assets: [...assets] })),
    ...[...byNode.values()].map(({ node, systemUsers }) => ({ node, systemUsers: [...systemUsers] })),
  ];
}

function makeOrOwe(all: readonly Links[], context: Context): void {
  const owed: Owed[] = [];
  for (const links of merge(all)) {
    const count = countAssets(links, context) * links.systemUsers.length;
    if (count === 0) continue;
    const total = (linksMade.get(context.request) ?? 0) + count;
    if (total > MOST_LINKS_AT_ONCE) {
      owed.push({ ...links, organisation: context.organisationId });
    } else {
      linksMade.set(context.request, total);
      ensureAccounts(context, links.systemUsers, allAssets(links, context));
    }
  }
  if (owed.length === 0) return;
  storeOwed(context, [...readOwed(context), ...owed]);
  makeOwedLinks(context);
}

/** Makes the links that are missing, together with the others of a bulk write. */
export function linkSoon(context: Context, links: Links): void {
  inSet(`links/${context.organisationId}`, links, (all) => makeOrOwe(all, context));
}
