import { type Row, textOf } from '@contract/api/json';
import type { TreeItem } from '@contract/api/tree';
import { recordIdOf } from '@kit/tree/FilterTree';
import type { Tools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';

export const isRootNode = (node: Row): boolean => !textOf(node.key).includes(':');

/** Whether a node is the other one, or lies below it. */
export const liesWithin = (node: Row, other: Row): boolean =>
  `${textOf(node.key)}:`.startsWith(`${textOf(other.key)}:`);

/** Where a server puts an asset that is in no other node. */
export async function readRootNode({ send }: Tools): Promise<Row> {
  const items = await send(operationApi<TreeItem[]>('nodeTree'), { parameters: { assets: 0 } });
  const root = items.find(({ id }) => !id.includes(':'));
  if (!root) throw new Error('The asset tree has no root');
  return { id: recordIdOf(root), key: root.id, full_value: `/${root.meta.data?.value ?? ''}` };
}
