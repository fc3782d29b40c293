import type { AssetPermissionRow } from '@contract/endpoints/permissions';
import { clone, createWith, remove, update } from '@kit/actions/standard';
import { type ListDefinition, YES_OR_NO } from '@kit/list/definition';
import { exportRows, importRows } from '@kit/transfer/actions';
import { countLinkTo, markWhenTrue } from '@kit/values/basicFormatters';
import { grantFilters, namedCountLinkTo } from '../grantParts';

export const assetPermissionList: ListDefinition<AssetPermissionRow> = {
  id: 'assetPermissions',
  columns: [
    'name',
    { field: 'users_amount', cell: namedCountLinkTo('AssetPermissionUser') },
    { field: 'user_groups_amount', cell: countLinkTo('AssetPermissionUser') },
    { field: 'assets_amount', cell: namedCountLinkTo('AssetPermissionAsset') },
    { field: 'nodes_amount', cell: countLinkTo('AssetPermissionAsset') },
    { field: 'system_users_amount', cell: countLinkTo('AssetPermissionAsset') },
    'is_valid',
  ],
  more: [
    'date_expired',
    'is_expired',
    'is_active',
    { field: 'from_ticket', cell: markWhenTrue('good') },
    'created_by',
    'date_created',
    'comment',
    'org_name',
  ],
  filters: [
    ...grantFilters,
    { key: 'hostname', title: 'permissions:filter.hostname' },
    { key: 'ip', title: 'permissions:filter.address' },
    { key: 'node_name', parameter: 'node', title: 'permissions:filter.node' },
    { key: 'is_effective', title: 'permissions:filter.effective', choices: YES_OR_NO },
    { key: 'from_ticket', title: 'permissions:filter.fromTicket', choices: YES_OR_NO },
    { key: 'all', title: 'permissions:filter.inherited', choices: YES_OR_NO },
  ],
  pageParameters: ['node', 'asset'],
  actions: [
    createWith(({ query }) => ({ node: query.get('node') ?? undefined, asset: query.get('asset') ?? undefined })),
    update,
    clone,
    remove,
    importRows,
    exportRows,
  ],
  empty: 'permissions:empty',
};
