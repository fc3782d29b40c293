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
      { field: 'action', cell: Deed },
      'resource_type',
      { field: 'resource', cell: ResourceName },
      { field: 'changes', cell: Changes, access: { permission: 'audit', extension: 'fieldChanges' } },
      'remote_addr',
      'datetime',
    ],
    filters: [assetOnLogIds],
    nameFilters: userAndAssetFilters,
    hiddenFilters: ['user_id'],
  },
  actions: [exportRows],
});
