import { hasExtension } from '@contract/settings/publicSettings';
import type { Check } from '@kit/attention/check';
import { operationApi } from '@store/operationApi';

const backup: Check = {
  subject: 'dashboard:check.backups',
  access: { permission: 'superAdmin' },
  async run({ send, viewer, catalogue }) {
    if (!hasExtension(viewer.settings, 'backups')) return 'unknown';
    const state = await send(operationApi('backupState'));
    const path = catalogue.linkToPage('settings', { activeTab: 'Backups' });
    if (state.is_scheduled && state.failure) return { text: 'dashboard:concern.backupFailed', tone: 'bad', path };
    if (!state.date_last) return { text: 'dashboard:concern.noBackup', tone: 'warning', path };
    if (!state.is_overdue) return 'clear';
    return { text: 'dashboard:concern.oldBackup', time: state.date_last, tone: 'warning', path };
  },
};

export default [backup];
