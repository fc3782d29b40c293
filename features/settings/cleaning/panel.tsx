import type { Period } from '@contract/settings/cleaning';
import { hasExtension } from '@contract/settings/publicSettings';
import type { MessageKey } from '@kit/text/useText';
import type { Panel, SettingField } from '../panels/panel';
import { confirmPeriods } from './confirmPeriods';
import { PeriodInput } from './PeriodInput';

function period(field: Period, hints: { embedded?: MessageKey; core?: MessageKey } = {}): SettingField {
  return {
    field,
    input: (props) => <PeriodInput {...props} period={field} />,
    required: true,
    hint: ({ viewer }) => (hasExtension(viewer.settings, 'cleaningPreview') ? hints.embedded : hints.core),
  };
}

export const cleaningPanel: Panel = {
  category: 'clean',
  title: 'settings:tab.clean',
  confirm: confirmPeriods,
  groups: [
    {
      title: 'settings:group.logs',
      fields: [
        period('LOGIN_LOG_KEEP_DAYS', { core: 'settings:cleaning.coreLimit' }),
        period('TASK_LOG_KEEP_DAYS'),
        period('OPERATE_LOG_KEEP_DAYS', { embedded: 'settings:cleaning.withOperations' }),
        period('FTP_LOG_KEEP_DAYS', { core: 'settings:cleaning.coreTransfers' }),
        period('TERMINAL_SESSION_KEEP_DURATION'),
      ],
    },
    {
      title: 'group.other',
      fields: [
        period('CLOUD_SYNC_TASK_EXECUTION_KEEP_DAYS'),
        { ...period('READ_MESSAGE_KEEP_DAYS'), extension: 'cleaningPreview' },
      ],
    },
  ],
};
