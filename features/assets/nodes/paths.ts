import { OPERATIONS } from '@contract/endpoints';
import { buildUrl } from '@contract/api/http';
import { type Row, textOf } from '@contract/api/json';
import type { TreeItem } from '@contract/api/tree';
import { recordIdOf } from '@kit/tree/FilterTree';
import type { Tools } from '@kit/ui/useTools';
import { sender } from '@store/requests';

export const isRootNode = (node: Row): boolean => !textOf(node.key).includes(':');

/** Whether a node is the other one, or lies below it. */
export const liesWithin = (node: Row, other: Row): boolean =>
  `${textOf(node.key)}:`.startsWith(`${textOf(other.key)}:`);

/** Where a server puts an asset that is in no other node. */
export async function readRootNode({ dispatch, client }: Tools): Promise<Row> {
  const send = sender(dispatch, client.organisation);
  const items = (await send({ url: buildUrl(OPERATIONS.nodeTree.path, { assets: 0 }) })) as TreeItem[];
  const root = items.find(({ id }) => !id.includes(':'));
  if (!root) throw new Error('The asset tree has no root');
  return { id: recordIdOf(root), key: root.id, full_value: `/${root.meta.data?.value ?? ''}` };
}
