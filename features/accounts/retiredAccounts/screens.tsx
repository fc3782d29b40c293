import { EyeRegular } from '@fluentui/react-icons/svg/eye';
import type { RetiredAccountRow } from '@contract/endpoints/secrets';
import type { Action } from '@kit/actions/action';
import { remove } from '@kit/actions/standard';
import { defineScreens } from '@kit/screens';
import { CodeValue } from '@kit/values/basicFormatters';
import { secretHistory } from '../secretHistory';

const viewSecrets: Action<RetiredAccountRow> = {
  ...secretHistory('retiredAccountHistory'),
  title: 'accounts:viewSecret',
  icon: <EyeRegular />,
  keys: 'v',
};

const destroy: Action<RetiredAccountRow> = {
  ...remove,
  title: 'accounts:retired.destroy',
  confirm: 'accounts:retired.destroyQuestion',
  warning: 'accounts:retired.destroyWarning',
  done: 'accounts:retired.destroyed',
};

export default defineScreens('retiredAccounts', {
  list: {
    columns: [
      { field: 'username', width: 130 },
      { field: 'machine_name', width: 180 },
      { field: 'address', cell: CodeValue, width: 150 },
      { field: 'port', width: 70 },
      { field: 'domain_name', width: 110 },
      { field: 'moved_to', width: 140 },
      'date_updated',
    ],
    more: ['protocol', 'provenance', 'version', 'org_name'],
    empty: 'accounts:retired.empty',
  },
  actions: [viewSecrets, destroy],
});
