import type { ReactNode } from 'react';
import type { EmergencyRuleRow } from '@contract/endpoints/emergency';
import { assetPicker, nodePicker, systemUserPicker } from '@features/assets/public';
import { userPicker } from '@features/users/public';
import { standardActions } from '@kit/actions/standard';
import { overview, quickActions } from '@kit/detail/overview';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import type { Column } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { Empty, Status } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

function Problem({ row }: FormatterProps<EmergencyRuleRow>): ReactNode {
  return row.problem ? (
    <Status tone="bad" hint={row.problem}>
      {row.problem}
    </Status>
  ) : (
    <Empty />
  );
}

const problem: Column<EmergencyRuleRow> = { field: 'problem', cell: Problem };

export default defineScreens('emergencyRules', {
  list: {
    columns: ['name', 'users', 'hosts', 'system_users', 'minutes', 'is_active', problem],
    more: ['allows_files', 'comment', 'date_created', 'created_by'],
    isMarked: (row) => row.problem !== '',
    empty: 'emergency:rules.empty',
  },
  form: {
    groups: [
      {
        title: 'group.basic',
        fields: ['name', { field: 'users', input: pickMany(userPicker), hint: 'emergency:hint.users' }],
      },
      {
        title: 'navigation:assets',
        fields: [
          { field: 'assets', input: pickMany(assetPicker) },
          { field: 'nodes', input: pickMany(nodePicker) },
          { field: 'system_users', input: pickMany(systemUserPicker({ protocol: 'ssh' })) },
          { field: 'minutes', hint: 'emergency:hint.minutes' },
          'allows_files',
        ],
      },
      { title: 'group.other', fields: ['is_active', { field: 'comment', hint: 'emergency:hint.comment' }] },
    ],
  },
  detail: {
    tabs: [
      overview(
        'Detail',
        [
          'name',
          'users',
          'hosts',
          'system_users',
          'minutes',
          'allows_files',
          problem,
          'date_created',
          'created_by',
          'comment',
        ],
        [quickActions([{ field: 'is_active' }])],
      ),
    ],
  },
  actions: standardActions,
});
