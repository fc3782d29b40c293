import type { TreeItem } from '@contract/api/tree';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import type { Node } from './nodePaths';

export function nodeItem(
  { id, key, value, parent_key }: Pick<Node, 'id' | 'key' | 'value' | 'parent_key'>,
  assetCount: number,
): TreeItem {
  const name = `${value} (${assetCount})`;
  return {
    id: key,
    pId: parent_key,
    name,
    title: name,
    isParent: true,
    open: parent_key === '',
    meta: { type: 'node', data: { id, key, value } },
  };
}

export function assetItem(asset: Stored<'assets'>, nodeKey: string, context: Context): TreeItem {
  const { id, hostname, ip, protocols } = asset;
  const platform = context.lookup('platforms', asset.platform);
  return {
    id,
    pId: nodeKey,
    name: hostname,
    title: ip,
    isParent: false,
    open: false,
    iconSkin: platform?.base === 'Windows' ? 'windows' : platform?.base === 'Linux' ? 'linux' : 'file',
    chkDisabled: !asset.is_active,
    meta: {
      type: 'asset',
      data: {
        id,
        hostname,
        ip,
        protocols,
        platform: platform?.name,
        org_name: context.describe('organisations', asset.org_id),
      },
    },
  };
}
