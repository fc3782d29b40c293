import type { NodeRow } from '@contract/endpoints/assets';
import { recordIdOf } from '@kit/tree/FilterTree';
import type { Tools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';

/** What a tree knows of a node. */
export type TreeNode = Pick<NodeRow, 'id' | 'key' | 'full_value'>;

export const isRootNode = (node: Pick<NodeRow, 'key'>): boolean => !node.key.includes(':');

/** Whether a node is the other one, or lies below it. */
export const liesWithin = (node: Pick<NodeRow, 'key'>, other: Pick<NodeRow, 'key'>): boolean =>
  `${node.key}:`.startsWith(`${other.key}:`);

/** Where a server puts an asset that is in no other node. */
export async function readRootNode({ send }: Tools): Promise<TreeNode> {
  const items = await send(operationApi('nodeTree'), { parameters: { assets: 0 } });
  const root = items.find(({ id }) => !id.includes(':'));
  if (!root) throw new Error('The asset tree has no root');
  return { id: recordIdOf(root), key: root.id, full_value: `/${root.meta.data?.value ?? ''}` };
}
