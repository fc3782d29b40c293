import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';

export default defineScreens('passwordChangeLogs', {
  list: { days: 7, columns: ['user', 'change_by', 'remote_addr', 'datetime'] },
  actions: [exportRows],
});
