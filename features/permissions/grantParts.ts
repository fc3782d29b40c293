import type { PermissionRow } from '@contract/endpoints/permissions';
import { groupPicker, userPicker } from '@features/users/public';
import type { FormGroup } from '@kit/form/definition';
import { lifetimeField } from '@kit/form/inputs/lifetime';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { type ExtraFilter, YES_OR_NO } from '@kit/list/definition';
import { CountValue, linkTo } from '@kit/values/basicFormatters';
import type { Formatter } from '@kit/values/formatter';

/** What the screens of asset and application permissions have in common. */
export const whoGroup: FormGroup<PermissionRow> = {
  title: 'permissions:group.who',
  fields: [
    { field: 'users', input: pickMany(userPicker), initial: ({ query }) => query.getAll('user') },
    { field: 'user_groups', input: pickMany(groupPicker) },
  ],
};

export const validityGroup: FormGroup<PermissionRow> = {
  title: 'permissions:group.when',
  fields: [{ ...lifetimeField(90), required: true }],
};

export const otherGroup: FormGroup<PermissionRow> = {
  title: 'group.other',
  isFolded: true,
  fields: [{ field: 'date_start', required: true }, 'is_active', 'comment'],
};

export const grantFilters: ExtraFilter[] = [
  { key: 'is_valid', title: 'permissions:filter.valid', choices: YES_OR_NO },
  { key: 'username', title: 'permissions:filter.username' },
  { key: 'user_group', title: 'permissions:filter.group' },
  { key: 'system_user', title: 'permissions:filter.systemUser' },
];

/** Narrows a rule's users or assets to those that it names itself. No server takes it: the tab reads another list. */
export const NAMED_ONLY: ExtraFilter = {
  key: 'named',
  title: 'permissions:filter.named',
  choices: [{ value: '1', title: 'yes' }],
};

/** A rule counts only what it names, so the count opens the tab without what comes through a group or a node. */
export const namedCountLinkTo = (activeTab: string): Formatter =>
  linkTo({ query: () => ({ activeTab, [NAMED_ONLY.key]: 1 }), content: CountValue });
