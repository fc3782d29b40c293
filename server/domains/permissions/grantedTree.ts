import type { TreeItem } from '@contract/api/tree';
import { allOf, type Condition, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { countUnderNodes, lineageOf, type Node } from '../assets/nodePaths';
import { assetItem, nodeItem } from '../assets/treeItems';
import { assetGrants } from './assetPermissions';
import { assetsOfRules, type GrantedAccess } from './grantedAccess';

/** A virtual node. The word is its id and its key. */
export const FAVOURITE_NODE = 'favorite';

/** A node shows when it lies within a granted node, or on the way down to one or to a granted asset. */
function visibility(rules: Condition, context: Context): (node: Node) => boolean {
  const keysOf = (nodeIds: Condition): string[] =>
    context
      .records('nodes')
      .all(sql`nodes.id in (${nodeIds})`)
      .map(({ key }) => key);
  const granted = new Set(keysOf(assetGrants.membersOf('nodes', 'node', rules)));
  const holding = keysOf(
    sql`select node from node_assets where asset in (${assetGrants.membersOf('assets', 'asset', rules)})`,
  );
  const onTheWay = new Set([...granted, ...holding].flatMap(lineageOf));
  return ({ key }) => onTheWay.has(key) || lineageOf(key).some((ancestor) => granted.has(ancestor));
}

function favouriteItems({ context, userId, favouriteAssets }: GrantedAccess): TreeItem[] {
  const node = { id: FAVOURITE_NODE, key: FAVOURITE_NODE, value: context.t('node.favourites'), parent_key: '' };
  return userId ? [{ ...nodeItem(node, context.records('assets').count(favouriteAssets)), open: false }] : [];
}

function nodeItems(nodes: readonly Node[], rules: Condition, context: Context): TreeItem[] {
  const shown = nodes.filter(visibility(rules, context));
  const granted = context.records('assets').select('rowid', assetsOfRules(rules));
  const counts = context.services.database.all(countUnderNodes(shown, granted));
  return shown.map((node, index) => nodeItem(node, Number(counts[index]?.total)));
}

export function grantedLevel(access: GrantedAccess, parentKey: string): TreeItem[] {
  const { context, liveRules } = access;
  return [
    ...(parentKey ? [] : favouriteItems(access)),
    ...nodeItems(context.records('nodes').all({ parent_key: parentKey }), liveRules, context),
  ];
}

export function wholeGrantedTree(access: GrantedAccess, systemUserId: string | undefined): TreeItem[] {
  const { context } = access;
  const rules = allOf([
    access.liveRules,
    systemUserId ? assetGrants.has('system_users', equals('systemuser', systemUserId)) : undefined,
  ]);
  const assets = context.records('assets').all(assetsOfRules(rules));
  const nodes = context
    .records('nodes')
    .all(isIn('nodes.org_id', [...new Set(assets.map((asset) => asset.org_id))]))
    .filter(visibility(rules, context));
  const keys = new Map(nodes.map(({ id, key }) => [id, key]));
  const leaves = assets.flatMap((asset) =>
    asset.nodes.flatMap((id) => keys.get(id) ?? []).map((key) => assetItem(asset, key, context)),
  );
  return [...favouriteItems(access), ...nodeItems(nodes, rules, context), ...leaves];
}
