import type { UserRow } from '@contract/endpoints/identity';
import { overview, quickActions } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { throughLinks } from '@kit/detail/relations';
import { defineScreens } from '@kit/screens';
import { markWhenTrue } from '@kit/values/basicFormatters';
import type { FactList } from '@kit/values/Facts';
import { groupPicker } from '../pickers';
import { userActions, userQuickActions } from './actions';
import { MORE_USER_COLUMNS } from './columns';
import { userForm } from './form';

const facts: FactList<UserRow> = [
  'name',
  'username',
  'email',
  'phone',
  'wecom_id',
  'dingtalk_id',
  'feishu_id',
  { field: 'is_guest', cell: markWhenTrue('warning'), access: { permission: 'admin', extension: 'guests' } },
  'source',
  { field: 'outside_identities', access: { permission: 'admin', extension: 'linkedIdentities' } },
  'created_by',
  'date_joined',
  'date_expired',
  'date_password_last_updated',
  'comment',
];

const groupsCard = relationCard<UserRow>({
  title: 'navigation:groups',
  picker: groupPicker,
  field: 'groups',
  relation: throughLinks('groupMembers', 'user', 'usergroup'),
});

export default defineScreens('users', {
  list: {
    columns: ['name', 'username', 'groups_display', 'total_role_display', 'source', 'is_valid'],
    more: MORE_USER_COLUMNS,
    locked: ['username'],
  },
  form: userForm,
  detail: { tabs: [overview('UserInfo', facts, [quickActions(userQuickActions), groupsCard])] },
  actions: userActions,
  quickActions: userQuickActions.filter((entry) => 'run' in entry),
});
