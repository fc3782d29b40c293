import { defineScreens } from '@kit/screens';

export default defineScreens('passwordChangeLogs', {
  list: { days: 7, columns: ['user', 'change_by', 'remote_addr', 'datetime'] },
});
