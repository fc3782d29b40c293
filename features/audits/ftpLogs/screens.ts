import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import { CodeValue } from '@kit/values/basicFormatters';
import { userAndAssetFilters } from '../names/filters';

export default defineScreens('ftpLogs', {
  list: {
    days: 7,
    columns: [
      'user',
      'date_start',
      'asset',
      'system_user',
      'operate',
      { field: 'filename', cell: CodeValue },
      'is_success',
      'remote_addr',
    ],
    nameFilters: userAndAssetFilters,
    hiddenFilters: ['user_id', 'asset_id', 'system_user_id', 'session_id'],
  },
  actions: [exportRows],
});
