import type { SyncTaskRow } from '@contract/endpoints/cloud';
import { nodePicker, protocolsField } from '@features/assets/public';
import type { PageForm } from '@kit/form/FormPage';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { CommaListInput } from '@kit/form/inputs/textInputs';
import { scheduleGroup } from '@kit/form/schedule/fields';
import { RegionsInput } from './RegionsInput';

const adminUser = pickOne({ source: { resource: 'adminUsers' } });

export const taskForm: PageForm<SyncTaskRow> = {
  groups: [
    { title: 'group.basic', fields: ['name'] },
    {
      title: 'cloud:group.source',
      fields: [
        {
          field: 'account',
          input: pickOne({ source: { resource: 'cloudAccounts' } }),
          takesOnlyChoice: true,
          affects: (account, { values }) => (account === values.account ? {} : { regions: [] }),
        },
        { field: 'regions', input: RegionsInput, initial: [] },
        { field: 'ip_network_segment_group', input: CommaListInput, initial: ['*'], hint: 'cloud:hint.networks' },
      ],
    },
    {
      title: 'cloud:group.assets',
      fields: [
        {
          field: 'hostname_strategy',
          initial: 'instance_name_partial_ip',
          required: true,
          hint: 'cloud:hint.hostname',
        },
        { field: 'node', input: pickOne(nodePicker), required: true, takesOnlyChoice: true, hint: 'cloud:hint.node' },
        { field: 'unix_admin_user', input: adminUser },
        { field: 'windows_admin_user', input: adminUser },
        { ...protocolsField, initial: ['ssh/22'] },
        { field: 'is_always_update', hint: 'cloud:hint.alwaysUpdate' },
      ],
    },
    scheduleGroup,
    { title: 'group.other', isFolded: true, fields: ['comment'] },
  ],
  next: (_, { catalogue }) => catalogue.linkToPage('cloud', { activeTab: 'SyncInstanceTaskList' }),
};
