import type { FieldHolding } from '@contract/api/fieldPaths';
import type { AssetLoginRuleRow } from '@contract/endpoints/permissions';
import { userPicker } from '@features/users/public';
import { clone, create, removeOne, update } from '@kit/actions/standard';
import { overview } from '@kit/detail/overview';
import { priorityField } from '@kit/form/commonFields';
import type { FieldOf } from '@kit/form/definition';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { defineScreens } from '@kit/screens';
import type { MessageKey } from '@kit/text/useText';

type Pattern = { field: FieldHolding<AssetLoginRuleRow, string[]>; title?: MessageKey };

const ofUsers: Pattern[] = [{ field: 'users.username_group' }];
const ofAssets: Pattern[] = [{ field: 'assets.hostname_group' }, { field: 'assets.ip_group' }];

// Titled apart, as the server labels these like the user's own.
const ofSystemUsers: Pattern[] = [
  { field: 'system_users.name_group', title: 'permissions:pattern.systemUserNames' },
  { field: 'system_users.username_group', title: 'permissions:pattern.systemUserLogins' },
  { field: 'system_users.protocol_group' },
];

const hinted = (patterns: Pattern[]): FieldOf<AssetLoginRuleRow>[] =>
  patterns.map((pattern) => ({
    ...pattern,
    required: true,
    hint: (pattern.field.endsWith('ip_group') ? 'hint.addresses' : 'hint.patterns') satisfies MessageKey,
  }));

export default defineScreens('assetLoginRules', {
  list: {
    columns: ['name', ...ofUsers, ...ofAssets, 'reviewers_amount', 'priority', 'is_active', 'comment'],
    more: ofSystemUsers,
    empty: 'permissions:assetLoginRules.empty',
  },
  form: {
    groups: [
      { title: 'group.basic', fields: ['name', priorityField] },
      { title: 'navigation:users', fields: hinted(ofUsers) },
      { title: 'navigation:assets', fields: hinted(ofAssets) },
      { title: 'navigation:systemUsers', fields: hinted(ofSystemUsers) },
      { title: 'group.action', fields: ['action', { field: 'reviewers', input: pickMany(userPicker) }] },
      { title: 'group.other', isFolded: true, fields: ['is_active', 'comment'] },
    ],
  },
  detail: {
    tabs: [
      overview('detail', [
        'name',
        ...ofUsers,
        ...ofAssets,
        ...ofSystemUsers,
        'action',
        'priority',
        'date_created',
        'created_by',
      ]),
    ],
  },
  actions: [create, update, clone, removeOne],
});
