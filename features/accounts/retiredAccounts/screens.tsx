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
      'username',
      'machine_name',
      { field: 'address', cell: CodeValue },
      'port',
      'domain_name',
      'moved_to',
      'date_updated',
    ],
    more: ['protocol', 'provenance', 'version', 'org_name'],
    empty: 'accounts:retired.empty',
  },
  actions: [viewSecrets, destroy],
});
