import { ArrowRepeatAllRegular } from '@fluentui/react-icons/svg/arrow-repeat-all';
import type { ResourceName } from '@contract/endpoints';
import { textOf } from '@contract/api/json';
import { counts, Outcome, Seconds, showLog, taskAction } from '@features/jobs/public';
import type { DetailTab } from '@kit/detail/DetailPage';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import type { Column, ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { DateValue, linkTo } from '@kit/values/basicFormatters';
import type { FactList } from '@kit/values/Facts';
import { operationApi } from '@store/operationApi';

const timeTaken: Column = { field: 'timedelta', cell: Seconds, width: 100 };
const summary: Column = { field: 'result_summary', title: 'plans:counts', cell: counts('succeed'), width: 190 };

function runsTab(key: string, resource: ResourceName, shown: string[], more: string[]): DetailTab {
  const definition: ListDefinition = {
    id: resource,
    columns: [
      { field: 'date_start', cell: linkTo({ content: DateValue }), width: 210 },
      'username',
      ...shown,
      summary,
      { field: 'password_strategy_display', width: 200 },
      timeTaken,
      'trigger_display',
    ],
    more,
    actions: [showLog],
    empty: 'plans:runs.empty',
  };
  return {
    key,
    title: 'navigation:taskExecutions',
    content: listTab(({ id }) => ({ source: { resource, parameters: { plan_id: id } }, definition })),
  };
}

export const assetRunsTab = runsTab(
  'ChangeAuthPlanExecutionList',
  'assetPlanExecutions',
  ['assets_amount', 'nodes_amount'],
  [],
);
export const appRunsTab = runsTab(
  'AppChangeAuthPlanExecutionList',
  'appPlanExecutions',
  [],
  ['apps_amount', 'system_users_amount'],
);

function subtasksTab(
  key: string,
  resource: ResourceName,
  retry: 'retryAssetChange' | 'retryAppChange',
  account: ListDefinition['columns'],
): DetailTab {
  const definition: ListDefinition = {
    id: resource,
    columns: [
      ...account,
      { field: 'is_success', title: 'jobs:outcome', cell: Outcome, width: 120 },
      { field: 'reason', width: 320 },
      timeTaken,
      'date_start',
    ],
    actions: [
      taskAction({
        id: 'retry',
        title: 'plans:retry',
        icon: <ArrowRepeatAllRegular />,
        target: 'one',
        start: ({ send, row }) => send(operationApi(retry), { parameters: { id: textOf(row.id) } }),
      }),
    ],
  };
  return {
    key,
    title: 'plans:accounts',
    content: listTab(({ id }) => ({ source: { resource, parameters: { plan_execution_id: id } }, definition })),
  };
}

const runOverview = (key: string, facts: FactList): DetailTab =>
  overview(key, [...facts, summary, 'password_strategy_display', timeTaken, 'date_start'], [quickActions([showLog])]);

export const assetPlanExecutions = defineScreens('assetPlanExecutions', {
  detail: {
    tabs: [
      runOverview('ChangeAuthPlanExecutionInfo', ['username', 'assets_amount', 'nodes_amount']),
      subtasksTab('ChangeAuthPlanExecutionTaskList', 'assetPlanSubtasks', 'retryAssetChange', [
        {
          field: 'asset_info.hostname',
          title: 'jobs:host',
          cell: linkTo({ resource: 'assets', id: 'asset' }),
          width: 180,
        },
        'username',
      ]),
    ],
  },
});

export const appPlanExecutions = defineScreens('appPlanExecutions', {
  detail: {
    tabs: [
      runOverview('AppChangeAuthPlanExecutionInfo', [
        'apps_display',
        'system_users_display',
        'apps_amount',
        'system_users_amount',
      ]),
      subtasksTab('AppChangeAuthPlanExecutionTaskList', 'appPlanSubtasks', 'retryAppChange', [
        { field: 'app_display', cell: linkTo({ resource: 'databases', id: 'app' }) },
        'system_user_display',
      ]),
    ],
  },
});
