import type { OperationName } from '@contract/endpoints';
import { isObject } from '@contract/api/json';
import type { TreeItem } from '@contract/api/tree';
import { foldName } from '@contract/text/names';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { reference } from '../../engine/fields/relations';
import { list } from '../../engine/fields/structures';
import { parseBody, parseFields } from '../../engine/records/input';

import { changedFields, logOperation } from '../../engine/records/operationLog';
import { presenter } from '../../engine/records/output';
import { created, defineOperation, type Route } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { allOf, equals, isIn } from '../../engine/queries/conditions';
import { asSets, inSet } from '../../engine/records/sets';
import { forEachOfBulk, watchChanges } from '../../engine/requests/bulk';
import { partsOf } from '../../engine/requests/longAnswers';
import { sql } from '../../storage/sql';
import { inheritAccounts } from './inheriting';
import { systemUsersOf } from './linking';
import { linkSoon } from './owedLinks';
import { countUnderNodes, lineageOf, type Node, placeUnder, relocate, rootNodeOf } from './nodePaths';
import { nodeName, nodes } from './nodes';
import { assetItem, nodeItem } from './treeItems';

/** The node in the path, and the context of its own organisation. */
function addressedNode(context: Context): { node: Node; home: Context } {
  const node = context.records('nodes').get(context.parameter('id'));
  return { node, home: context.within(node.org_id) };
}

function treeLevel(context: Context): TreeItem[] {
  const { key, assets } = context.request.query;
  const records = context.records('nodes');

  const roots = key ? [] : records.all({ parent_key: '' });
  const parent = key ? records.first({ key }) : context.isRoot ? undefined : roots[0];
  const shown = [...roots, ...(parent ? records.all({ parent_key: parent.key }) : [])];
  const leaves =
    parent && assets === '1'
      ? context
          .records('assets')
          .all(sql`assets.id in (select asset from node_assets where node = ${parent.id})`)
          .map((asset) => assetItem(asset, parent.key, context))
      : [];
  const counts = context.services.database.all(countUnderNodes(shown));
  return [...shown.map((node, index) => nodeItem(node, Number(counts[index]?.total))), ...leaves];
}

function unusedName(parent: Node, context: Context): string {
  const taken = new Set(
    context
      .records('nodes')
      .all({ parent_key: parent.key })
      .map(({ value }) => foldName(value)),
  );
  for (let number = 1; ; number += 1) {
    const name = context.t('node.newName', { number });
    if (!taken.has(foldName(name))) return name;
  }
}

type NodesAfter = (asset: Stored<'assets'>, node: Node, context: Context) => string[];

/** As an edit of each one's `nodes` would, but with the links written as sets. */
function placeAssets(
  assets: readonly Stored<'assets'>[],
  nodesOf: (asset: Stored<'assets'>) => string[],
  context: Context,
): void {
  const model = context.modelOf('assets');
  const links = context.records('nodeAssets');
  for (const asset of assets) {
    const wanted = nodesOf(asset);
    // An asset in no node would be missing from the tree.
    const after = wanted.length > 0 ? wanted : [rootNodeOf(context).id];
    const changes = changedFields(model, asset, { nodes: after }, context);
    if (!changes.nodes) continue;
    logOperation(context, model, 'update', asset, changes);
    for (const node of asset.nodes.filter((id) => !after.includes(id)))
      inSet(`left/${node}`, asset.id, (ids) => links.erase(allOf([equals('node', node), isIn('asset', ids)])));
    for (const node of after.filter((id) => !asset.nodes.includes(id))) {
      links.insertSoon({ asset: asset.id, node });
      inheritAccounts(context, node, asset.id);
    }
  }
}

function assetMove(name: OperationName, nodesAfter: NodesAfter): Route {
  return defineOperation(name, {
    rule: admin,
    takes: { body: { assets: list(reference('assets')) } },
    run(context) {
      const { node, home } = addressedNode(context);
      const refuseIfTooLarge = watchChanges(home);
      const { assets: ids } = parseBody({ assets: list(reference('assets')) }, home);
      let done = 0;
      for (const part of partsOf([...new Set(ids)])) {
        refuseIfTooLarge(done);
        const assets = home.records('assets').reloadAll(part) as Stored<'assets'>[];
        asSets(() => placeAssets(assets, (asset) => nodesAfter(asset, node, home), home));
        done += part.length;
      }
      return { msg: context.t('done') };
    },
  });
}

/** An asset that is nowhere under the node is gone from it already. One that would stay as it is, under it, is refused. */
const withoutNode: NodesAfter = (asset, node, context) => {
  const others = asset.nodes.filter((id) => id !== node.id);
  if (node.parent_key === '' && others.length === 0)
    throw invalidField('assets', context.t('node.onlyInRoot', { name: asset.hostname }));
  const places = asset.nodes.includes(node.id) ? [] : others.map((id) => context.records('nodes').get(id));
  const below = places.find(({ key }) => lineageOf(key).includes(node.key));
  if (below)
    throw invalidField('assets', context.t('node.liesBelow', { name: asset.hostname, path: below.full_value }));
  return others;
};

export function moveNode(node: Node, parent: Node, context: Context): void {
  if (node.parent_key === parent.key) return;
  if (lineageOf(parent.key).includes(node.key)) throw invalidField('nodes', context.t('node.intoItself'));
  const records = context.records('nodes');
  if (records.first(records.hasNames({ parent_key: parent.key, value: node.value })))
    throw invalidField('nodes', context.t('invalid.taken'));
  const place = placeUnder(parent, node.value, context);
  relocate(context, node, place);
  linkSoon(context, { systemUsers: systemUsersOf(parent.id, context), node: node.id });
  logOperation(context, nodes, 'update', node, { full_value: { old: node.full_value, new: place.full_value ?? '' } });
}

export const nodeOperations: Route[] = [
  defineOperation('nodeTree', { rule: admin, run: treeLevel }),
  defineOperation('createChildNode', {
    rule: admin,
    takes: { body: { value: nodeName } },
    run(context) {
      const { node, home } = addressedNode(context);
      const { body } = context.request;
      const { value } = parseFields({ value: nodeName }, isObject(body) ? body : {}, home);
      const child = home.records('nodes').create({ parent_key: node.key, value: value || unusedName(node, home) });
      return created(presenter(nodes, home)(child));
    },
  }),
  defineOperation('moveNodes', {
    rule: admin,
    takes: { body: { nodes: list(reference('nodes')) } },
    run(context) {
      const { node, home } = addressedNode(context);
      forEachOfBulk(parseBody({ nodes: list(reference('nodes')) }, home).nodes, home, (id) =>
        moveNode(home.records('nodes').get(id), node, home),
      );
      return { msg: context.t('done') };
    },
  }),
  assetMove('addAssetsToNode', (asset, { id }) => [...new Set([...asset.nodes, id])]),
  assetMove('moveAssetsToNode', (_, { id }) => [id]),
  assetMove('removeAssetsFromNode', withoutNode),
];
