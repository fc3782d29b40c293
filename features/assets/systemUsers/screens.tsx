import type { ReactNode } from 'react';
import { canPush } from '@contract/assets/protocols';
import type { SystemUserRow } from '@contract/endpoints/assets';
import { needsService, type Obstacle } from '@kit/actions/action';
import { overview, quickActions } from '@kit/detail/overview';
import type { ShownRecord } from '@kit/detail/record';
import { relationCard } from '@kit/detail/RelationCard';
import { throughField } from '@kit/detail/relations';
import { defineScreens } from '@kit/screens';
import { CodeValue } from '@kit/values/basicFormatters';
import type { FactList } from '@kit/values/Facts';
import { commandFilterPicker } from '../pickers';
import { AssetsOfSystemUser } from './assetLinks';
import { SystemUserForm } from './form';
import { rowActions, SwitchTargets, SystemUserLists } from './lists';

const facts: FactList<SystemUserRow> = [
  'name',
  'type',
  'username',
  { field: 'ssh_key_fingerprint', cell: CodeValue },
  'protocol',
  'login_mode',
  'priority',
  'sudo',
  'shell',
  'date_created',
  'created_by',
  'comment',
];

const cannotPush: Obstacle<SystemUserRow> = (context) => {
  const { type, protocol, login_mode, auto_push } = context.row;
  if (type === 'admin' || login_mode === 'manual' || !canPush(protocol)) return 'assets:systemUser.cannotPush';
  return auto_push ? undefined : needsService('jobs')(context);
};

const FiltersCard = relationCard<SystemUserRow>({
  title: 'navigation:commandFilters',
  picker: commandFilterPicker,
  field: 'cmd_filters',
  relation: throughField('cmd_filters'),
});

function FiltersCardForSsh(shown: ShownRecord<SystemUserRow>): ReactNode {
  return shown.record.protocol === 'ssh' && <FiltersCard {...shown} />;
}

export default defineScreens('systemUsers', {
  list: SystemUserLists,
  form: SystemUserForm,
  detail: {
    tabs: [
      overview('Detail', facts, [quickActions([{ field: 'auto_push', blocked: cannotPush }]), FiltersCardForSsh]),
      {
        key: 'AssetList',
        title: 'navigation:assets',
        when: (user) => user.is_asset_protocol === true,
        content: AssetsOfSystemUser,
      },
      {
        key: 'SwitchToUserList',
        title: 'assets:systemUser.switchTargets',
        when: (user) => user.protocol === 'ssh',
        content: SwitchTargets,
      },
    ],
  },
  actions: rowActions,
});
