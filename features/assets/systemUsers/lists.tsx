import type { ReactNode } from 'react';
import { PROTOCOLS } from '@contract/assets/protocols';
import type { AdminUserRow, SystemUserRow } from '@contract/endpoints/assets';
import type { Action, ActionContext } from '@kit/actions/action';
import { cloneWith, createWith, remove, updateWith } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import type { Columns, ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { useText } from '@kit/text/useText';
import { exportRows, importRows } from '@kit/transfer/actions';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';

const LICENSED_PROTOCOLS = ['postgresql', 'mariadb', 'oracle'];

const ofItsKind = ({ row }: ActionContext<AdminUserRow>): Record<string, string> => ({
  type: row.type,
  protocol: row.protocol,
});

const update = updateWith<AdminUserRow>(ofItsKind);

export const rowActions = [update, cloneWith(ofItsKind), remove];

const createActions = PROTOCOLS.map((protocol): Action => ({
  ...createWith(() => ({ protocol })),
  id: `create.${protocol}`,
  title: `assets:systemUser.create.${protocol}`,
  menu: 'action.create',
  keys: protocol === 'ssh' ? 'c' : undefined,
  access: LICENSED_PROTOCOLS.includes(protocol) ? { permission: 'admin', licence: true } : undefined,
}));

const history = ['created_by', 'date_created', 'date_updated', 'org_name'] as const;
const more: Columns<SystemUserRow> = ['username_same_with_user', 'priority', ...history];

const regular: ListDefinition<SystemUserRow> = {
  id: 'systemUsers',
  columns: ['name', 'username', 'protocol', 'login_mode', 'assets_amount', 'applications_amount', 'comment'],
  more,
  hiddenFilters: ['type'],
  actions: [...createActions, ...rowActions, importRows, exportRows],
  empty: 'assets:systemUsers.empty',
};

const privileged: ListDefinition<AdminUserRow> = {
  id: 'adminUsers',
  columns: ['name', 'username', 'assets_amount', 'comment'],
  more: history,
  actions: [createWith(() => ({ type: 'admin' })), ...rowActions, importRows, exportRows],
  empty: 'assets:hint.adminUser',
};

const switchTargets: ListDefinition<SystemUserRow> = {
  id: 'switchTargets',
  columns: ['name', 'username', 'protocol', 'login_mode', 'comment'],
  more: ['assets_amount', 'applications_amount', ...more],
  actions: [update],
};

export function SystemUserLists(): ReactNode {
  const t = useText();
  const tabs = [
    {
      key: 'CommonUserList',
      title: t('assets:systemUser.regular'),
      content: (
        <ResourceList source={{ resource: 'systemUsers', parameters: { type: 'common' } }} definition={regular} />
      ),
    },
    {
      key: 'AdminUserList',
      title: t('assets:systemUser.privileged'),
      content: <ResourceList source={{ resource: 'adminUsers' }} screens="systemUsers" definition={privileged} />,
    },
  ];
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}

export const SwitchTargets = listTab(({ id }) => ({
  source: { resource: 'switchTargets', parameters: { systemUser: id } },
  screens: 'systemUsers',
  definition: switchTargets,
}));
