import { ArrowRepeatAllRegular } from '@fluentui/react-icons/svg/arrow-repeat-all';
import type { RowOf } from '@contract/endpoints';
import type { PlanRunRow, SubtaskRow, Timed } from '@contract/endpoints/jobs';
import { Counts, Outcome, Seconds, showLog, taskAction } from '@features/jobs/public';
import type { Action } from '@kit/actions/action';
import type { DetailTab } from '@kit/detail/DetailPage';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import type { Column, Columns, ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { DateValue, linkTo } from '@kit/values/basicFormatters';
import type { FactList } from '@kit/values/Facts';
import { operationApi } from '@store/operationApi';

const timeTaken: Column<Timed> = { field: 'timedelta', cell: Seconds };
const summary: Column<PlanRunRow> = {
  field: 'result_summary',
  title: 'plans:counts',
  cell: ({ row: { result_summary: counts } }) => <Counts {...counts} success={counts.succeed} />,
};

const start: Columns<PlanRunRow> = [{ field: 'date_start', cell: linkTo({ content: DateValue }) }, 'username'];
const result: Columns<PlanRunRow> = [summary, 'password_strategy_display', timeTaken, 'trigger_display'];

function runsTab<Name extends 'assetPlanExecutions' | 'appPlanExecutions'>(
  key: string,
  resource: Name,
  columns: NoInfer<Pick<ListDefinition<RowOf<Name>>, 'columns' | 'more' | 'actions'>>,
): DetailTab {
  const definition: ListDefinition<RowOf<Name>> = { id: resource, ...columns, empty: 'plans:runs.empty' };
  return {
    key,
    title: 'navigation:taskExecutions',
    content: listTab(({ id }) => ({ source: { resource, parameters: { plan_id: id } }, definition })),
  };
}

export const assetRunsTab = runsTab('ChangeAuthPlanExecutionList', 'assetPlanExecutions', {
  columns: [...start, 'assets_amount', 'nodes_amount', ...result],
  actions: [showLog],
});
export const appRunsTab = runsTab('AppChangeAuthPlanExecutionList', 'appPlanExecutions', {
  columns: [...start, ...result],
  more: ['apps_amount', 'system_users_amount'],
  actions: [showLog],
});

const retrying = (retry: 'retryAssetChange' | 'retryAppChange'): Action<SubtaskRow> =>
  taskAction<SubtaskRow>({
    id: 'retry',
    title: 'plans:retry',
    icon: <ArrowRepeatAllRegular />,
    target: 'one',
    start: ({ send, row }) => send(operationApi(retry), { parameters: { id: row.id } }),
  });

const outcome: Columns<SubtaskRow> = [
  { field: 'is_success', title: 'jobs:outcome', cell: Outcome },
  'reason',
  timeTaken,
  'date_start',
];

function subtasksTab<Name extends 'assetPlanSubtasks' | 'appPlanSubtasks'>(
  key: string,
  resource: Name,
  retry: NoInfer<Action<RowOf<Name>>>,
  columns: NoInfer<Columns<RowOf<Name>>>,
): DetailTab {
  const definition: ListDefinition<RowOf<Name>> = { id: resource, columns, actions: [retry] };
  return {
    key,
    title: 'plans:accounts',
    content: listTab(({ id }) => ({ source: { resource, parameters: { plan_execution_id: id } }, definition })),
  };
}

const runFacts: FactList<PlanRunRow> = [summary, 'password_strategy_display', timeTaken, 'date_start'];
const runName = ({ id, username }: PlanRunRow): string => [username, id.slice(-12)].filter(Boolean).join(' · ');
const runCards = [quickActions<PlanRunRow>([showLog])];

export const assetPlanExecutions = defineScreens('assetPlanExecutions', {
  detail: {
    name: runName,
    tabs: [
      overview('ChangeAuthPlanExecutionInfo', ['username', 'assets_amount', 'nodes_amount', ...runFacts], runCards),
      subtasksTab('ChangeAuthPlanExecutionTaskList', 'assetPlanSubtasks', retrying('retryAssetChange'), [
        { field: 'asset_info.hostname', title: 'jobs:host', cell: linkTo({ resource: 'assets', id: 'asset' }) },
        'username',
        ...outcome,
      ]),
    ],
  },
});

export const appPlanExecutions = defineScreens('appPlanExecutions', {
  detail: {
    name: runName,
    tabs: [
      overview(
        'AppChangeAuthPlanExecutionInfo',
        ['apps_display', 'system_users_display', 'apps_amount', 'system_users_amount', ...runFacts],
        runCards,
      ),
      subtasksTab('AppChangeAuthPlanExecutionTaskList', 'appPlanSubtasks', retrying('retryAppChange'), [
        { field: 'app_display', cell: linkTo({ resource: 'databases', id: 'app' }) },
        'system_user_display',
        ...outcome,
      ]),
    ],
  },
});
