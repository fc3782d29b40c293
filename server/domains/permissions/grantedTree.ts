import type { TreeItem } from '@contract/api/tree';
import { MOST_COMMAND_HOSTS } from '@contract/jobs/jobs';
import { allOf, commaList, type Condition, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import { answerInParts, partsOf, ROWS_AT_ONCE } from '../../engine/requests/longAnswers';
import type { Reply } from '../../engine/requests/route';
import { type Sql, sql } from '../../storage/sql';
import { countUnderNodes, isWithin, lineageOf, type Node } from '../assets/nodePaths';
import { assetItem, nodeItem } from '../assets/treeItems';
import { assetGrants } from './assetPermissions';
import { assetsOfRules, type GrantedAccess } from './grantedAccess';
import { nodeKeys } from './snapshot';

/** A virtual node. The word is its id and its key. */
export const FAVOURITE_NODE = 'favorite';

/** Counting what is granted below them has a fixed cost for each part. */
const NODES_AT_ONCE = 2000;

type Branch = Pick<Node, 'id' | 'key' | 'value' | 'parent_key'>;

/** The part of the tree that some rules give access to. */
class GrantedTree {
  private readonly granted: Set<string>;
  private readonly onTheWay: Set<string>;

  constructor(
    private readonly rules: Condition,
    private readonly context: Context,
  ) {
    const keysOf = (nodeIds: Condition): string[] => this.branches(sql`nodes.id in (${nodeIds})`).map(({ key }) => key);
    const holding = keysOf(
      sql`select node from node_assets where asset in (${assetGrants.membersOf('assets', 'asset', rules)})`,
    );
    this.granted = new Set(keysOf(assetGrants.membersOf('nodes', 'node', rules)));
    this.onTheWay = new Set([...this.granted, ...holding].flatMap(lineageOf));
  }

  /** Of the nodes that a condition picks, those within a granted node, or on the way down to one or to a granted asset. */
  nodes(which: Condition): Branch[] {
    return this.branches(which).filter(({ key }) => this.has(key));
  }

  has(key: string): boolean {
    return this.onTheWay.has(key) || this.isWhole(key);
  }

  /** Every node's item. There can be a hundred thousand, so each part is read when it is about to be sent. */
  *allItems(): Generator<TreeItem[]> {
    const { context } = this;
    const records = context.records('nodes');
    const all = context.services.database.column(
      sql`${records.select('key')} order by ${records.orderBy('full_value')}`,
    );
    const keys = all.map(String).filter((key) => this.has(key));
    for (const part of partsOf(keys, NODES_AT_ONCE))
      yield context.transaction(() => this.nodeItems(this.branches(isIn('nodes.key', part))));
  }

  /** The `rowid` of every granted asset, by hostname and in parts. Read as one list, they take far more memory. */
  allAssets(): Uint32Array[] {
    const batches = this.context.services.database.batches(this.inOrder(assetsOfRules(this.rules)), ROWS_AT_ONCE);
    return Array.from(batches, (rows) => Uint32Array.from(rows, ({ rowid }) => Number(rowid)));
  }

  /** With how many of the assets below each are granted. */
  nodeItems(nodes: readonly Branch[]): TreeItem[] {
    const { context } = this;
    const totalsOf = (some: Branch[], among?: Condition): [string, number][] =>
      some.length === 0
        ? []
        : context.services.database
            .all(countUnderNodes(some, among))
            .map(({ total }, index) => [some[index]?.key ?? '', Number(total)]);
    // A node that is granted whole has a running count.
    const totals = new Map([
      ...totalsOf(nodes.filter(({ key }) => this.isWhole(key))),
      ...totalsOf(
        nodes.filter(({ key }) => !this.isWhole(key)),
        context.records('assets').select('rowid', assetsOfRules(this.rules)),
      ),
    ]);
    return nodes.map((node) => nodeItem(node, totals.get(node.key) ?? 0));
  }

  /** The `rowid` of the granted assets that lie directly in some of the nodes, by hostname. */
  assetsIn(nodes: readonly Branch[], among?: Condition): number[] {
    const inNodes = (some: readonly Branch[]): Condition =>
      sql`select asset from node_assets where ${isIn(
        'node',
        some.map(({ id }) => id),
      )}`;
    const whole = nodes.filter(({ key }) => this.isWhole(key));
    const isGranted =
      whole.length === nodes.length
        ? sql`assets.id in (${inNodes(whole)})`
        : allOf([sql`assets.id in (${inNodes(nodes)})`, assetsOfRules(this.rules)]);
    return this.context.services.database.column(this.inOrder(allOf([isGranted, among]))) as number[];
  }

  private inOrder(assets: Condition): Sql {
    const records = this.context.records('assets');
    return sql`select assets.rowid as rowid ${records.from(assets)} order by ${records.orderBy('hostname')}`;
  }

  private isWhole(key: string): boolean {
    return lineageOf(key).some((ancestor) => this.granted.has(ancestor));
  }

  private branches(which: Condition): Branch[] {
    const records = this.context.records('nodes');
    return this.context.services.database.all<Branch>(
      sql`select id, key, value, parent_key ${records.from(which)} order by ${records.orderBy('full_value')}`,
    );
  }
}

function favouriteItems({ context, userId, favouriteAssets }: GrantedAccess): TreeItem[] {
  const node = { id: FAVOURITE_NODE, key: FAVOURITE_NODE, value: context.t('node.favourites'), parent_key: '' };
  return userId ? [{ ...nodeItem(node, context.records('assets').count(favouriteAssets)), open: false }] : [];
}

export function grantedLevel(access: GrantedAccess, parentKey: string): TreeItem[] {
  const tree = new GrantedTree(access.liveRules, access.context);
  return [...(parentKey ? [] : favouriteItems(access)), ...tree.nodeItems(tree.nodes(equals('parent_key', parentKey)))];
}

function treeFor({ context, liveRules }: GrantedAccess): GrantedTree {
  const { system_user: id } = context.request.query;
  const hasSystemUser = id ? assetGrants.has('system_users', equals('systemuser', id)) : undefined;
  return new GrantedTree(allOf([liveRules, hasSystemUser]), context);
}

/** Each asset once under each of the holders that it lies in. */
function* leavesOf(
  parts: Iterable<Iterable<number>>,
  holders: { has(key: string): boolean },
  context: Context,
): Generator<TreeItem[]> {
  for (const rowIds of parts) {
    yield context.transaction((now) => {
      const part = now.records('assets').all(isIn('assets.rowid', [...rowIds]));
      const keysOf = nodeKeys(now, [...new Set(part.flatMap(({ nodes }) => nodes))]);
      return part.flatMap((asset) =>
        keysOf(asset.nodes)
          .filter((key) => holders.has(key))
          .map((key) => assetItem(asset, key, now)),
      );
    });
  }
}

function withAssets(items: TreeItem[], assets: number[], holders: readonly Branch[], context: Context): Reply {
  function* parts(): Generator<TreeItem[]> {
    yield* partsOf(items);
    yield* leavesOf(partsOf(assets), new Set(holders.map(({ key }) => key)), context);
  }
  return answerInParts(200, parts());
}

export function wholeGrantedTree(access: GrantedAccess): Reply {
  const tree = treeFor(access);
  const favourites = favouriteItems(access);
  const assets = tree.allAssets();
  function* parts(): Generator<TreeItem[]> {
    yield favourites;
    if (assets.length > 0) yield* tree.allItems();
    yield* leavesOf(assets, tree, access.context);
  }
  return answerInParts(200, parts());
}

/** Which of some assets are granted, each under its nodes. */
function grantedAmong(ids: readonly string[], tree: GrantedTree, context: Context): Reply {
  const holders = tree.nodes(sql`nodes.id in (select node from node_assets where ${isIn('asset', ids)})`);
  return withAssets([], tree.assetsIn(holders, isIn('assets.id', ids)), holders, context);
}

/** A node's children, assets among them. With `below`, all that lies under it, if one command could run on that. */
export function levelWithAssets(access: GrantedAccess): Reply {
  const { context } = access;
  const { key = '', below, ids } = context.request.query;
  const tree = treeFor(access);
  if (ids) return grantedAmong(commaList(ids), tree, context);
  const holders = key ? tree.nodes(below ? isWithin({ key }) : equals('nodes.key', key)) : [];
  const assets = tree.assetsIn(holders);
  if (below && assets.length > MOST_COMMAND_HOSTS)
    throw refusal(400, 'too_many', context.t('batch.tooManyHosts', { total: assets.length, max: MOST_COMMAND_HOSTS }));
  const nodes = key && below ? holders.filter((node) => node.key !== key) : tree.nodes(equals('parent_key', key));
  return withAssets(tree.nodeItems(nodes), assets, holders, context);
}
