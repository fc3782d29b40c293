import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import { assetOnLogIds, userAndAssetFilters } from '../names/filters';
import { Changes } from './Changes';
import { Deed } from './Deed';
import { ResourceName } from './ResourceName';

export default defineScreens('operationLogs', {
  list: {
    days: 7,
    columns: [
      'user',
      { field: 'action', cell: Deed, width: 100 },
      { field: 'resource_type', width: 170 },
      { field: 'resource', cell: ResourceName },
      { field: 'changes', cell: Changes, width: 220, access: { permission: 'audit', extension: 'fieldChanges' } },
      'remote_addr',
      'datetime',
    ],
    filters: [assetOnLogIds],
    nameFilters: userAndAssetFilters,
    hiddenFilters: ['user_id'],
  },
  actions: [exportRows],
});
