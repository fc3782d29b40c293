import type { GatheringRunRow, GatheringTaskRow } from '@contract/endpoints/jobs';
import { nodePicker } from '@features/assets/public';
import { Outcome, problemField, Seconds, tabRedirect } from '@features/jobs/public';
import { create, removeOne, update } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { scheduleGroup } from '@kit/form/schedule/fields';
import type { ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { countLinkTo, CountValue } from '@kit/values/basicFormatters';
import { runNow, scheduleColumns } from './parts';

const RUNS_TAB = 'TaskExecutionList';

const run = runNow('gatheringExecutions', 'task');
const actions = [create, run, update, removeOne];

export const gatheringTaskList: ListDefinition<GatheringTaskRow> = {
  id: 'gatheringTasks',
  columns: [
    'name',
    { field: 'nodes', cell: CountValue },
    ...scheduleColumns,
    { field: 'executed_times', cell: countLinkTo(RUNS_TAB) },
  ],
  locked: ['nodes', 'is_periodic', 'periodic_display', 'executed_times'],
  actions,
  empty: 'plans:gatheringTasks.empty',
};

const runList: ListDefinition<GatheringRunRow> = {
  id: 'gatheringExecutions',
  columns: [
    'date_start',
    { field: 'timedelta', cell: Seconds },
    { field: 'success', title: 'jobs:outcome', cell: Outcome },
  ],
  hiddenFilters: ['task'],
  searchAs: false,
  empty: 'plans:runs.empty',
};

export default defineScreens('gatheringTasks', {
  list: tabRedirect('gatheredUsers', 'TaskList'),
  form: {
    groups: [
      { title: 'group.basic', fields: ['name', { field: 'nodes', input: pickMany(nodePicker) }] },
      scheduleGroup,
      { title: 'group.other', isFolded: true, fields: ['comment'] },
    ],
  },
  detail: {
    tabs: [
      overview(
        'Detail',
        ['name', 'is_periodic', 'periodic_display', problemField, 'date_last_sync', 'date_created', 'comment'],
        [quickActions([run])],
      ),
      {
        key: RUNS_TAB,
        title: 'navigation:taskExecutions',
        content: listTab(({ id }) => ({
          source: { resource: 'gatheringExecutions', parameters: { task: id } },
          definition: runList,
        })),
      },
    ],
  },
  actions,
});
