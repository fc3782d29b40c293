import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import { Changes } from './Changes';

export default defineScreens('operationLogs', {
  list: {
    days: 7,
    columns: [
      'user',
      { field: 'action', width: 100 },
      { field: 'resource_type', width: 170 },
      { field: 'resource', width: 220 },
      { field: 'changes', cell: Changes, width: 220, access: { permission: 'audit', extension: 'fieldChanges' } },
      'remote_addr',
      'datetime',
    ],
  },
  actions: [exportRows],
});
