import type { ReactNode } from 'react';
import type { GatheredUserRow } from '@contract/endpoints/jobs';
import { NodeFilter, useTreeChoice } from '@features/assets/public';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { useText } from '@kit/text/useText';
import { exportRows } from '@kit/transfer/actions';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';
import { DisplayValue, linkTo } from '@kit/values/basicFormatters';
import { gatheringTaskList } from './gatheringTasks';

const resource = 'gatheredUsers';

const definition: ListDefinition<GatheredUserRow> = {
  id: resource,
  columns: [
    { field: 'hostname', cell: linkTo({ resource: 'assets', id: 'asset' }) },
    { field: 'ip', cell: DisplayValue },
    'username',
    'date_last_login',
    'present',
    { field: 'ip_last_login', cell: DisplayValue },
  ],
  more: ['date_updated'],
  filters: [
    { key: 'asset__hostname', title: 'plans:filter.hostname' },
    { key: 'asset__ip', title: 'plans:filter.address' },
  ],
  hiddenFilters: ['asset'],
  pageParameters: ['node', 'asset'],
  actions: [exportRows],
  empty: 'plans:gatheredUsers.empty',
};

function GatheredUsers(): ReactNode {
  const choice = useTreeChoice();
  return (
    <ResourceList
      source={{ resource }}
      definition={definition}
      subset={{ resource, parameters: { node_id: choice.node, asset_id: choice.asset } }}
      side={<NodeFilter choice={choice} leaves="assets" />}
    />
  );
}

export default function GatheredUsersPage(): ReactNode {
  const t = useText();
  const tabs = [
    { key: 'GatheredUserList', title: t('navigation:gatheredUsers'), content: <GatheredUsers /> },
    {
      key: 'TaskList',
      title: t('navigation:gatheringTasks'),
      content: <ResourceList source={{ resource: 'gatheringTasks' }} definition={gatheringTaskList} />,
    },
  ];
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}
