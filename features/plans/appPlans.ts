import { APPLICATION_TYPES } from '@contract/assets/applications';
import type { Parameters } from '@contract/api/http';
import type { RowOf } from '@contract/endpoints';
import type { AppPlanRow } from '@contract/endpoints/jobs';
import { applicationPicker, createByType } from '@features/applications/public';
import { systemUserPicker } from '@features/assets/public';
import { tabRedirect } from '@features/jobs/public';
import { type ActionContext, alsoBlocked } from '@kit/actions/action';
import { cloneWith, removeOne, unlinkBy, updateWith } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import { relationCard } from '@kit/detail/RelationCard';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { scheduleGroup } from '@kit/form/schedule/fields';
import type { ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { countLinkTo } from '@kit/values/basicFormatters';
import { operationApi } from '@store/operationApi';
import type { Send } from '@store/send';
import { appRunsTab } from './executions';
import { passwordFields, runNow, scheduleColumns, scheduleFacts, withoutUnusedRules } from './parts';

const ofItsKind = ({ row }: ActionContext<AppPlanRow>): Parameters => ({
  category: row.category.toLowerCase(),
  type: row.type.toLowerCase(),
});

/** The server's metadata says which kinds of database it can change. */
const createActions = createByType(APPLICATION_TYPES.db).map((action) =>
  alsoBlocked(action, ({ listing }) =>
    listing?.fields.type?.choices?.some(({ value }) => action.id === `create.${value}`) === false
      ? 'plans:needsCore'
      : undefined,
  ),
);

const run = runNow('appPlanExecutions', 'plan');
const actions = [...createActions, run, updateWith(ofItsKind), cloneWith(ofItsKind), removeOne];

export const appPlanList: ListDefinition<AppPlanRow> = {
  id: 'appPlans',
  columns: [
    'name',
    'type',
    'password_strategy_display',
    ...scheduleColumns,
    { field: 'run_times', cell: countLinkTo(appRunsTab.key) },
  ],
  more: ['comment', 'org_name'],
  actions,
  empty: 'plans:appPlans.empty',
};

const changeUsers = (
  send: Send,
  id: Parameters[string],
  action: 'add' | 'remove',
  ids: readonly string[],
): Promise<unknown> =>
  send(operationApi('changePlanSystemUsers'), { parameters: { id, action }, body: { system_users: ids } });

const userList: ListDefinition<RowOf<'appPlanSystemUsers'>> = {
  id: 'appPlanSystemUsers',
  columns: ['name', 'username'],
  actions: [unlinkBy(({ send, source, row }) => changeUsers(send, source.parameters?.appPlan, 'remove', [row.id]))],
};

const SystemUsers = listTab<'appPlanSystemUsers', AppPlanRow>(
  ({ id }) => ({
    source: { resource: 'appPlanSystemUsers', parameters: { appPlan: id } },
    screens: 'systemUsers',
    definition: userList,
  }),
  [
    relationCard({
      title: 'assets:addSystemUsers',
      picker: ({ type }) => systemUserPicker({ protocol: type }),
      field: 'system_users',
      isAddOnly: true,
      relation: {
        add: (ids, { id }, send) => changeUsers(send, id, 'add', ids),
        remove: (user, { id }, send) => changeUsers(send, id, 'remove', [user]),
      },
    }),
  ],
);

export default defineScreens('appPlans', {
  list: tabRedirect('changeAuthPlans', 'AppChangeAuthPlanList'),
  form: {
    groups: [
      { title: 'group.basic', fields: ['name'] },
      {
        title: 'plans:group.targets',
        fields: [
          { field: 'category', initial: ({ query }) => query.get('category') ?? 'db', when: () => false },
          { field: 'type', initial: ({ query }) => query.get('type') ?? 'mysql', disabled: true },
          {
            field: 'apps',
            initial: [],
            input: pickMany<AppPlanRow>(({ values }) => applicationPicker(values.type ?? '')),
          },
          {
            field: 'system_users',
            initial: [],
            hint: 'plans:hint.systemUsers',
            input: pickMany<AppPlanRow>(({ values }) => systemUserPicker({ protocol: values.type ?? '' })),
          },
        ],
      },
      { title: 'plans:group.password', fields: passwordFields(['length', 'symbol_set']) },
      scheduleGroup,
      { title: 'group.other', isFolded: true, fields: ['comment'] },
    ],
    toPayload: withoutUnusedRules,
  },
  detail: {
    tabs: [
      overview(
        'AppChangeAuthPlanInfo',
        [
          'name',
          'type',
          'apps',
          { field: 'systemuser_display', title: 'navigation:systemUsers' } as const,
          'password_strategy_display',
          ...scheduleFacts,
          'date_created',
          'date_updated',
          'comment',
        ],
        [quickActions([run])],
      ),
      { key: 'ChangeAuthPlanDatabase', title: 'navigation:systemUsers', content: SystemUsers },
      appRunsTab,
    ],
  },
  actions,
});
