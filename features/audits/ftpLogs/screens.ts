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
      { field: 'asset', width: 150 },
      { field: 'system_user', width: 105 },
      { field: 'operate', width: 105 },
      { field: 'filename', cell: CodeValue, width: 230 },
      { field: 'is_success', width: 100 },
      'remote_addr',
    ],
    nameFilters: userAndAssetFilters,
    hiddenFilters: ['user_id', 'asset_id', 'system_user_id'],
  },
  actions: [exportRows],
});
