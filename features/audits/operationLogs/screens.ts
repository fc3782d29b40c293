import { defineScreens } from '@kit/screens';

export default defineScreens('operationLogs', {
  list: {
    days: 7,
    columns: [
      'user',
      { field: 'action', width: 100 },
      { field: 'resource_type', width: 170 },
      { field: 'resource', width: 300 },
      'remote_addr',
      'datetime',
    ],
  },
});
