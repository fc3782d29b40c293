import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import { userFilter } from '../names/filters';

export default defineScreens('passwordChangeLogs', {
  list: {
    days: 7,
    columns: ['user', 'change_by', 'remote_addr', 'datetime'],
    nameFilters: { user: userFilter, change_by: userFilter },
    hiddenFilters: ['user_id', 'change_by_id'],
  },
  actions: [exportRows],
});
