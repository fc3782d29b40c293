import { type ReactNode, useState } from 'react';
import type { AssetRow } from '@contract/endpoints/assets';
import type { ListDefinition } from '@kit/list/definition';
import { ListPage } from '@kit/list/ResourceList';
import { readCookie, writeCookie } from '@store/browser/cookies';
import { useTreeChoice } from '../nodes/NodeFilter';
import { NodeManager } from '../nodes/NodeManager';
import { assetActions } from './actions';
import { Connectivity } from './Connectivity';

const SCOPE_COOKIE = 'show_current_asset';

const definition: ListDefinition<AssetRow> = {
  id: 'assets',
  columns: ['hostname', 'ip', 'protocols', 'platform', 'hardware_info', { field: 'connectivity', cell: Connectivity }],
  more: [
    'is_active',
    'public_ip',
    'admin_user_display',
    'model',
    'cpu_model',
    'cpu_cores',
    'cpu_count',
    'cpu_vcpus',
    'disk_info',
    'disk_total',
    'memory',
    'os',
    'os_arch',
    'os_version',
    'number',
    'vendor',
    'sn',
    'created_by',
    'date_created',
    'comment',
    'org_name',
  ],
  locked: ['ip'],
  filters: [
    { key: 'label', title: 'assets:filter.label' },
    { key: 'platform__base', title: 'assets:filter.base' },
  ],
  pageParameters: ['node', 'asset'],
  actions: assetActions,
  empty: 'assets:empty',
};

export function AssetList(): ReactNode {
  const choice = useTreeChoice();
  const [isOwnOnly, setOwnOnly] = useState(() => readCookie(SCOPE_COOKIE) === '1');
  const changeScope = (value: boolean): void => {
    writeCookie(SCOPE_COOKIE, value ? '1' : '0', 1);
    setOwnOnly(value);
  };
  const parameters = choice.node ? { node_id: choice.node, show_current_asset: isOwnOnly ? 1 : 0 } : {};
  return (
    <ListPage
      source={{ resource: 'assets' }}
      definition={definition}
      subset={{ resource: 'assets', parameters }}
      side={<NodeManager choice={choice} isOwnOnly={isOwnOnly} onOwnOnly={changeScope} />}
    />
  );
}
