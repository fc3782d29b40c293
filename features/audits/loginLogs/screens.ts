import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import { statusBy } from '@kit/values/basicFormatters';
import { usernameFilter } from '../names/filters';
import { UserAgent } from './UserAgent';

export default defineScreens('loginLogs', {
  list: {
    days: 7,
    columns: [
      { field: 'username', width: 150 },
      'datetime',
      { field: 'type', width: 90 },
      { field: 'backend', width: 96 },
      { field: 'ip', width: 156 },
      { field: 'city', filledBy: 'cityLookup' },
      { field: 'user_agent', cell: UserAgent },
      { field: 'mfa', width: 80 },
      { field: 'reason_display', width: 110 },
      { field: 'status', cell: statusBy({ true: 'good', false: 'bad' }), width: 120 },
    ],
    nameFilters: { username: usernameFilter },
    hiddenFilters: ['user_id'],
  },
  actions: [exportRows],
});
