import { groupPicker, userPicker } from '@features/users/public';
import type { FormGroup } from '@kit/form/definition';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { type ExtraFilter, YES_OR_NO } from '@kit/list/definition';

/** What the screens of asset and application permissions have in common. */
export const whoGroup: FormGroup = {
  title: 'permissions:group.who',
  fields: [
    { field: 'users', input: pickMany(userPicker), initial: ({ query }) => query.getAll('user') },
    { field: 'user_groups', input: pickMany(groupPicker) },
  ],
};

export const validityGroup: FormGroup = {
  title: 'permissions:group.when',
  fields: ['is_active', { field: 'date_start', required: true }, { field: 'date_expired', required: true }, 'comment'],
};

export const grantFilters: ExtraFilter[] = [
  { key: 'is_valid', title: 'permissions:filter.valid', choices: YES_OR_NO },
  { key: 'username', title: 'permissions:filter.username' },
  { key: 'user_group', title: 'permissions:filter.group' },
  { key: 'system_user', title: 'permissions:filter.systemUser' },
];
