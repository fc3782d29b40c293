import { fullNameOf, nameOf } from '@contract/endpoints';
import type { AssetRow, NodeRow } from '@contract/endpoints/assets';
import type { Action, ActionContext } from '@kit/actions/action';
import { idsOf, unlinkBy } from '@kit/actions/standard';
import { Consequences } from '@kit/consequences/Consequences';
import type { Write } from '@kit/consequences/writes';
import { readAgain } from '@kit/transfer/edit/patching';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { isRootNode, liesWithin } from '../nodes/paths';

interface Departure {
  asset: AssetRow;
  /** The ids of the nodes that it leaves. */
  nodes: string[];
}

/** A node lists the assets of those below it too, and an asset is gone from it only once it has left them all. */
async function departuresFrom(node: NodeRow, context: ActionContext<AssetRow>): Promise<Departure[]> {
  const { send } = context;
  const assets = [...(await readAgain(send, 'assets', idsOf(context))).values()];
  const ids = [...new Set(assets.flatMap((asset) => asset.nodes))];
  const holders = await send(resourceApi('nodes').resolve, { ids });
  const within = new Set(holders.filter((holder) => liesWithin(holder, node)).map(({ id }) => id));
  const nodesLeftBy = (asset: AssetRow): string[] => {
    const places = asset.nodes;
    // Everything lies under the root. An asset can only give up a place of its own there, and only for another.
    if (isRootNode(node)) return places.length > 1 ? places.filter((id) => id === node.id) : [];
    return places.filter((id) => within.has(id));
  };
  return assets.map((asset) => ({ asset, nodes: nodesLeftBy(asset) })).filter(({ nodes }) => nodes.length > 0);
}

async function run(context: ActionContext<AssetRow>): Promise<boolean> {
  const { send, dialogs, query, rows, notify, t } = context;
  const node = await send(resourceApi('nodes').get, { id: query.get('node') ?? '' });
  const path = nameOf('nodes', node);
  const departures = await departuresFrom(node, context);
  const staying = t(isRootNode(node) ? 'assets:removeFromNode.root' : 'assets:removeFromNode.absent', {
    count: rows.length - departures.length,
    path,
  });
  const [first] = departures;
  if (!first) {
    notify({ intent: 'warning', text: staying });
    return false;
  }
  const values = { count: departures.length, name: nameOf('assets', first.asset), path };
  const writes = departures.map(({ asset, nodes }): Write => ({
    kind: 'update',
    resource: 'assets',
    record: asset,
    removed: { nodes },
  }));
  const isConfirmed = await dialogs.confirm({
    title: t('assets:removeFromNode.question', values),
    body: [!isRootNode(node) && t('assets:removeFromNode.warning'), departures.length < rows.length && staying]
      .filter(Boolean)
      .join(' '),
    names: departures.map(({ asset }) => fullNameOf('assets', asset)),
    preview: <Consequences writes={writes} />,
    confirm: t('action.unlink'),
    isDangerous: true,
  });
  if (!isConfirmed) return false;
  for (const id of new Set(departures.flatMap(({ nodes }) => nodes))) {
    const assets = departures.filter(({ nodes }) => nodes.includes(id)).map(({ asset }) => asset.id);
    await send(operationApi('removeAssetsFromNode'), { parameters: { id }, body: { assets } });
  }
  notify({ intent: 'success', text: t('assets:removeFromNode.done', values) });
  return true;
}

/** It asks and reports by itself, since which of the ticked assets can leave has to be read first. */
export const removeFromNode: Action<AssetRow> = {
  ...unlinkBy(run),
  title: 'assets:removeFromNode',
  keys: undefined,
  target: 'many',
  confirm: undefined,
  done: undefined,
  applies: ({ query }) => query.has('node'),
};
