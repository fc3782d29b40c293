import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import { statusBy } from '@kit/values/basicFormatters';
import { usernameFilter } from '../names/filters';
import { Method } from './Method';
import { UserAgent } from './UserAgent';

export default defineScreens('loginLogs', {
  list: {
    days: 7,
    columns: [
      'username',
      'datetime',
      { field: 'status', cell: statusBy({ true: 'good', false: 'bad' }) },
      'reason_display',
      'type',
      { field: 'backend', cell: Method },
      'ip',
      { field: 'city', filledBy: 'cityLookup' },
      { field: 'user_agent', cell: UserAgent },
      'mfa',
    ],
    nameFilters: { username: usernameFilter },
    hiddenFilters: ['user_id'],
  },
  actions: [exportRows],
});
