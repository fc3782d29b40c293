import type { GroupRow } from '@contract/endpoints/identity';
import { standardActions } from '@kit/actions/standard';
import { effectGroup } from '@kit/consequences/effectGroup';
import { overview } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { throughLinks } from '@kit/detail/relations';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { defineScreens } from '@kit/screens';
import { exportRows, importRows } from '@kit/transfer/actions';
import { userPicker } from '../pickers';

const membersCard = relationCard<GroupRow>({
  title: 'users:members',
  picker: userPicker,
  field: 'users',
  relation: throughLinks('groupMembers', 'usergroup', 'user'),
});

export default defineScreens('groups', {
  list: {
    columns: ['name', 'users_amount', 'comment'],
    more: ['date_created', 'created_by', 'org_name'],
    empty: 'users:groups.empty',
  },
  form: {
    groups: [
      {
        title: 'group.basic',
        fields: ['name', { field: 'users', input: pickMany(userPicker), initial: [] }, 'comment'],
      },
      effectGroup('groups'),
    ],
  },
  detail: { tabs: [overview('GroupInfo', ['name', 'created_by', 'date_created', 'comment'], [membersCard])] },
  actions: [...standardActions, importRows, exportRows],
});
