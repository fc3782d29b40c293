import type { ReactNode } from 'react';
import { HOST_PROTOCOLS } from '@contract/assets/protocols';
import type { AssetPermissionRow } from '@contract/endpoints/permissions';
import { hasExtension } from '@contract/settings/publicSettings';
import { assetPicker, NodeFilter, nodePicker, systemUserPicker, useTreeChoice } from '@features/assets/public';
import { groupPicker, userPicker } from '@features/users/public';
import { effectGroup } from '@kit/consequences/effectGroup';
import { overview, quickActions } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { throughLinks } from '@kit/detail/relations';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { ListPage } from '@kit/list/ResourceList';
import { defineScreens } from '@kit/screens';
import { DisplayValue } from '@kit/values/basicFormatters';
import type { FactList } from '@kit/values/Facts';
import type { FormatterProps } from '@kit/values/formatter';
import { coverageTab } from '../coverageTab';
import { otherGroup, validityGroup, whoGroup } from '../grantParts';
import { actionsField } from './ActionTree';
import { assetPermissionList } from './list';

const resource = 'assetPermissions';
const own = 'assetpermission';
const SUMMARY_ACTIONS = ['all', 'updownload', 'clipboard_copy_paste'];

const hostSystemUsers = systemUserPicker({ protocol__in: HOST_PROTOCOLS.join(',') });

function AssetPermissionList(): ReactNode {
  const choice = useTreeChoice();
  const subset = { resource, parameters: { node_id: choice.node, asset_id: choice.asset } } as const;
  return (
    <ListPage
      source={{ resource }}
      definition={assetPermissionList}
      subset={subset}
      side={<NodeFilter choice={choice} leaves="assets" />}
    />
  );
}

/** Leaves out the entries that only sum up others. */
function SingleActions(props: FormatterProps<AssetPermissionRow>): ReactNode {
  return <DisplayValue {...props} value={props.row.actions.filter((action) => !SUMMARY_ACTIONS.includes(action))} />;
}

const facts: FactList<AssetPermissionRow> = [
  'name',
  'users_amount',
  'user_groups_amount',
  'assets_amount',
  'nodes_amount',
  'system_users_amount',
  { field: 'actions', cell: SingleActions },
  { field: 'allows_forwarding', access: { permission: 'admin', extension: 'portForwarding' } },
  'is_valid',
  'date_start',
  'date_expired',
  'date_created',
  'created_by',
  'comment',
];

const usersTab = coverageTab<AssetPermissionRow>(
  {
    resource: 'assetPermissionAllUsers',
    key: 'user',
    title: 'navigation:users',
    field: 'users',
    target: () => 'users',
    picker: userPicker,
    relation: throughLinks('assetPermissionUsers', own, 'user'),
    addTitle: 'permissions:addUsers',
    named: { resource: 'assetPermissionUsers', own },
  },
  [
    relationCard({
      title: 'navigation:groups',
      picker: groupPicker,
      field: 'user_groups',
      relation: throughLinks('assetPermissionGroups', own, 'usergroup'),
    }),
  ],
);

const assetsTab = coverageTab<AssetPermissionRow>(
  {
    resource: 'assetPermissionAllAssets',
    key: 'asset',
    title: 'navigation:assets',
    field: 'assets',
    target: () => 'assets',
    picker: assetPicker,
    relation: throughLinks('assetPermissionAssets', own, 'asset'),
    addTitle: 'assets:addAssets',
    named: { resource: 'assetPermissionAssets', own },
  },
  [
    relationCard({
      title: 'tree.nodes',
      picker: nodePicker,
      field: 'nodes',
      relation: throughLinks('assetPermissionNodes', own, 'node'),
    }),
    relationCard({
      title: 'navigation:systemUsers',
      picker: hostSystemUsers,
      field: 'system_users',
      relation: throughLinks('assetPermissionSystemUsers', own, 'systemuser'),
    }),
  ],
);

export default defineScreens(resource, {
  list: AssetPermissionList,
  form: {
    groups: [
      { title: 'group.basic', fields: ['name'] },
      whoGroup,
      {
        title: 'permissions:group.what',
        fields: [
          { field: 'assets', input: pickMany(assetPicker), initial: ({ query }) => query.getAll('asset') },
          {
            field: 'nodes',
            input: pickMany(nodePicker),
            initial: ({ query }) => query.getAll('node'),
            hint: 'permissions:hint.nodes',
          },
          { field: 'system_users', input: pickMany(hostSystemUsers), hint: 'permissions:hint.systemUsers' },
          actionsField,
          {
            field: 'allows_forwarding',
            hint: 'permissions:hint.forwarding',
            when: ({ viewer }) => hasExtension(viewer.settings, 'portForwarding'),
          },
        ],
      },
      validityGroup,
      otherGroup,
      effectGroup(resource),
    ],
  },
  detail: {
    tabs: [
      overview('AssetPermissionDetail', facts, [quickActions([{ field: 'is_active' }])]),
      { key: 'AssetPermissionUser', title: 'permissions:tab.users', content: usersTab },
      { key: 'AssetPermissionAsset', title: 'permissions:tab.assets', content: assetsTab },
    ],
  },
  actions: assetPermissionList.actions,
});
