import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import { CodeValue, CountValue } from '@kit/values/basicFormatters';
import { userAndAssetFilters } from '../names/filters';

export default defineScreens('forwardLogs', {
  list: {
    days: 7,
    columns: [
      'user',
      'date_start',
      'asset',
      'system_user',
      { field: 'destination', cell: CodeValue },
      'is_success',
      { field: 'bytes_sent', cell: CountValue },
      { field: 'bytes_received', cell: CountValue },
      'date_end',
      'remote_addr',
    ],
    nameFilters: userAndAssetFilters,
    hiddenFilters: ['user_id', 'asset_id', 'system_user_id', 'session_id'],
  },
  actions: [exportRows],
});
