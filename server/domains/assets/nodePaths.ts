import { lineageOf } from '@contract/access/snapshot';
import type { Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { highestRowId } from '../../engine/queries/largeTables';
import type { Stored, Values } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { rootNodeKeys } from '../common/beyondScope';

export type Node = Stored<'nodes'>;

const LONGEST_PATH = 4096;
const LARGE_SUBTREE_SHARE = 0.05;

/**
 * A node's key lists its ancestors, as in `1:3:2`, and its `prefix` is the key with a closing colon. So a subtree is
 * one range of the prefix index: `;` is the character after `:`.
 */
export function isWithin({ key }: Pick<Node, 'key'>): Condition {
  return sql`nodes.prefix >= ${`${key}:`} and nodes.prefix < ${`${key};`}`;
}

export { lineageOf };

const placedUnder = ({ key }: Pick<Node, 'key'>): Condition =>
  sql`from placements where prefix >= ${`${key}:`} and prefix < ${`${key};`}`;

/** Picks the assets that lie in the node or below it. `column` holds an asset's id, in a table other than `assets`. */
export function isUnderNode(node: Pick<Node, 'key'>, column?: string): Condition {
  const isPlaced = sql`assets.rowid in (select asset_row ${placedUnder(node)})`;
  return column ? sql`${sql.ref(column)} in (select id from assets where ${isPlaced})` : isPlaced;
}

/** `isUnderNode` for a sorted page. In a large subtree, following the sort's index beats looking up every asset. */
export function listedUnderNode(node: Pick<Node, 'key'>, context: Context): Condition {
  const large = Math.ceil(highestRowId(context.modelOf('assets'), context) * LARGE_SUBTREE_SHARE);
  const isLarge = Number(context.services.database.all(countUnderNodes([node]))[0]?.total) > large;
  // The plus sign keeps the planner from starting at the list.
  return isLarge ? sql`+${isUnderNode(node)}` : isUnderNode(node);
}

/** A statement for the `position` of the assets in or below a node, by hostname. It reads no asset's row. */
export function sortUnderNode(node: Pick<Node, 'key'>): Condition {
  return sql`select distinct asset_row as position ${placedUnder(node)} order by hostname_key, asset_row`;
}

/** A statement for the `total` of assets in or below each node, in order. `among` is a subquery for assets' `rowid`. */
export function countUnderNodes(nodes: readonly Pick<Node, 'key'>[], among?: Condition): Condition {
  const total = among
    ? sql`select count(distinct asset_row) from placements
        where prefix >= node.value || ':' and prefix < node.value || ';' and +asset_row in (${among})`
    : sql`select total from subtree_totals where prefix = node.value || ':'`;
  return sql`select coalesce((${total}), 0) as total from json_each(${JSON.stringify(nodes.map(({ key }) => key))}) as node`;
}

/** A subquery for the `rowid` of the assets in or below any of the nodes whose ids another gives. */
export function assetRowsUnder(nodeIds: Condition): Condition {
  return sql`select asset_row from nodes top
    cross join placements on placements.prefix >= top.prefix and placements.prefix < top.key || ';'
    where top.id in (${nodeIds})`;
}

export const isUnderAnyNode = (nodeIds: Condition): Condition => sql`assets.rowid in (${assetRowsUnder(nodeIds)})`;

export function rootNodeOf(context: Context): Node {
  const nodes = context.records('nodes');
  const root = nodes.remembered('root', () => nodes.any({ parent_key: '' }));
  if (!root) throw new Error(`The organisation ${context.organisationId} has no root node`);
  return root;
}

export function createRootNode(context: Context, name: string): void {
  const key = String(Math.max(0, ...rootNodeKeys(context).map(Number)) + 1);
  context.records('nodes').insert({ key, prefix: `${key}:`, value: name, full_value: `/${name}` });
}

/** Where a new child goes. Numbers are never used twice, so a stale key cannot come to mean another node. */
export function placeUnder(parent: Node, name: string, context: Context): Values<'nodes'> {
  const nodes = context.records('nodes');
  const number = nodes.get(parent.id).last_child_number + 1;
  nodes.set(parent, { last_child_number: number });
  const key = `${parent.key}:${number}`;
  return { key, prefix: `${key}:`, parent_key: parent.key, value: name, full_value: `${parent.full_value}/${name}` };
}

/** Gives a node a new key or path, and its descendants with it. */
export function relocate(
  context: Context,
  node: Node,
  { key = node.key, full_value: path = node.full_value, ...own }: Values<'nodes'>,
): void {
  const nodes = context.records('nodes');
  for (const each of nodes.all(isWithin(node))) {
    const movedKey = key + each.key.slice(node.key.length);
    const movedPath = each.id === node.id ? path : path + each.full_value.slice(node.full_value.length);
    if (movedPath.length > LONGEST_PATH)
      throw invalidField('value', context.t('invalid.tooLong', { max: LONGEST_PATH }));
    const place = {
      key: movedKey,
      prefix: `${movedKey}:`,
      parent_key: lineageOf(movedKey).at(-2) ?? '',
      full_value: movedPath,
    };
    nodes.set(each, each.id === node.id ? { ...own, ...place } : place);
  }
}

export const pathAfterRename = (node: Node, name: string): string =>
  node.full_value.slice(0, -node.value.length) + name;

export function renameNode(context: Context, node: Node, name: string): void {
  relocate(context, node, { value: name, full_value: pathAfterRename(node, name) });
}

/** Finds the node at a path such as `/Default/prod/web`, creating what is missing. The root's name is optional. */
export function ensureNodePath(context: Context, path: string): Node {
  const nodes = context.records('nodes');
  // An import names the same few paths thousands of times.
  return nodes.remembered(`at/${path}`, () => nodes.any({ full_value: path }) ?? followPath(context, path));
}

function followPath(context: Context, path: string): Node {
  const root = rootNodeOf(context);
  const names = path
    .split('/')
    .map((name) => name.trim())
    .filter(Boolean);
  const nodes = context.records('nodes');
  return names
    .slice(names[0] === root.value ? 1 : 0)
    .reduce(
      (parent, value) =>
        nodes.named({ parent_key: parent.key, value }) ?? nodes.create({ parent_key: parent.key, value }),
      root,
    );
}
