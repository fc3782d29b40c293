import { PlayRegular } from '@fluentui/react-icons/svg/play';
import type { AnyRow } from '@contract/api/fieldPaths';
import type { Row } from '@contract/api/json';
import type { TaskExecutionRow, TaskRow, TaskVersionRow } from '@contract/endpoints/jobs';
import { remove } from '@kit/actions/standard';
import type { DetailTab } from '@kit/detail/DetailPage';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import type { ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { CodeValue, CountValue, DateValue, linkTo, YesNo } from '@kit/values/basicFormatters';
import type { ShownField } from '@kit/values/formatter';
import { operationApi } from '@store/operationApi';
import { Counts, Outcome, Seconds, SuccessRate } from '../cells';
import { showLogOf, taskAction } from '../log/openTaskLog';
import { hostCards, Options, RunAs, Steps } from './parts';

const LATEST = 'latest_execution.';

/** What leads from a row to a run's fields. */
type RunPrefix = '' | typeof LATEST;

const showRunLog = showLogOf<TaskExecutionRow>(({ id }) => id, 'ansible');
const showLatestLog = showLogOf<TaskRow>((task) => task.latest_execution?.id, 'ansible');

const runAgain = taskAction<TaskRow>({
  id: 'run',
  title: 'jobs:runAgain',
  icon: <PlayRegular />,
  target: 'one',
  start: ({ send, row }) => send(operationApi('runTask'), { parameters: { id: row.id } }),
});

const timeTaken = <Prefix extends RunPrefix>(prefix: Prefix): ShownField<AnyRow, `${Prefix}timedelta`> => ({
  field: `${prefix}timedelta`,
  title: 'jobs:timeTaken',
  cell: Seconds,
});
const outcome = <Prefix extends RunPrefix>(prefix: Prefix): ShownField<AnyRow, `${Prefix}is_success`> => ({
  field: `${prefix}is_success`,
  title: 'jobs:outcome',
  cell: Outcome,
});
const finished = <Prefix extends RunPrefix>(prefix: Prefix): ShownField<AnyRow, `${Prefix}is_finished`> => ({
  field: `${prefix}is_finished`,
  title: 'jobs:isFinished',
  cell: YesNo,
});
const hosts: ShownField<TaskVersionRow> = { field: 'hosts', title: 'jobs:hosts', cell: CountValue };
const runAs: ShownField<TaskVersionRow> = { field: 'run_as', title: 'jobs:runAs', cell: RunAs };
const versionLink = <Prefix extends RunPrefix>(prefix: Prefix): ShownField<AnyRow, `${Prefix}adhoc_short_id`> => ({
  field: `${prefix}adhoc_short_id`,
  title: 'jobs:version',
  cell: linkTo<Row>({ resource: 'taskVersions', id: `${prefix}adhoc` }),
});

const executionList: ListDefinition<TaskExecutionRow> = {
  id: 'taskExecutions',
  columns: [
    { field: 'date_start', cell: linkTo({ content: DateValue }) },
    { field: 'stat', title: 'jobs:hostCounts', cell: ({ row }) => <Counts {...row.stat} /> },
    { field: 'stat.success', title: 'jobs:successRate', cell: SuccessRate },
    finished(''),
    outcome(''),
    timeTaken(''),
    versionLink(''),
  ],
  hiddenFilters: ['task', 'adhoc'],
  searchAs: false,
  actions: [showRunLog],
};

const versionList: ListDefinition<TaskVersionRow> = {
  id: 'taskVersions',
  columns: [{ field: 'short_id', title: 'jobs:version' }, hosts, 'pattern', runAs, 'become_display', 'date_created'],
  hiddenFilters: ['task'],
  searchAs: false,
};

const latestHostCards = hostCards<Pick<TaskVersionRow, 'latest_execution'>>((record) => record.latest_execution);

const runsTab = (key: string, owner: 'task' | 'adhoc'): DetailTab => ({
  key,
  title: 'navigation:taskExecutions',
  content: listTab(({ id }) => ({
    source: { resource: 'taskExecutions', parameters: { [owner]: id } },
    definition: executionList,
  })),
});

export const tasks = defineScreens('tasks', {
  list: {
    columns: [
      'name',
      { field: 'summary', title: 'jobs:runCounts', cell: ({ row }) => <Counts {...row.summary} /> },
      { field: `${LATEST}hosts_amount`, title: 'jobs:hosts', cell: CountValue },
      outcome(LATEST),
      { field: `${LATEST}date_start`, title: 'jobs:latestRun', cell: DateValue },
      timeTaken(LATEST),
    ],
    empty: 'jobs:tasks.empty',
  },
  detail: {
    tabs: [
      overview(
        'TaskDetail',
        [
          'id',
          'name',
          'date_created',
          { field: 'summary.total', title: 'jobs:runs' },
          versionLink(LATEST),
          { field: `${LATEST}date_finished`, title: 'jobs:latestRun', cell: DateValue },
          timeTaken(LATEST),
          finished(LATEST),
          outcome(LATEST),
          { field: 'contents', title: 'jobs:steps', cell: ({ row }) => <Steps steps={row.contents} /> },
        ],
        [quickActions([runAgain, showLatestLog]), ...latestHostCards],
      ),
      {
        key: 'TaskAdhoc',
        title: 'navigation:taskVersions',
        content: listTab(({ id }) => ({
          source: { resource: 'taskVersions', parameters: { task: id } },
          definition: versionList,
        })),
      },
      runsTab('TaskHistory', 'task'),
    ],
  },
  actions: [runAgain, showLatestLog, { ...remove, applies: ({ listing }) => listing !== undefined }],
});

export const taskVersions = defineScreens('taskVersions', {
  detail: {
    name: ({ task_name, short_id }) => [task_name, short_id].filter(Boolean).join(' · '),
    tabs: [
      overview(
        'AdhocDetail',
        [
          'id',
          { field: 'task_name', title: 'jobs:task', cell: linkTo({ resource: 'tasks', id: 'task' }) },
          hosts,
          'pattern',
          { field: 'options', cell: Options },
          runAs,
          'become_display',
          { field: 'created_by', title: 'jobs:createdBy' },
          'date_created',
          { field: 'run_times', title: 'jobs:runs' },
          { field: `${LATEST}last_run`, title: 'jobs:latestRun', cell: CodeValue },
          timeTaken(LATEST),
          finished(LATEST),
          outcome(LATEST),
          { field: 'tasks', title: 'jobs:steps', cell: ({ row }) => <Steps steps={row.tasks} /> },
        ],
        latestHostCards,
      ),
      runsTab('AdhocExecutionHistory', 'adhoc'),
    ],
  },
});

const TaskLink = linkTo<TaskExecutionRow>({ resource: 'tasks', id: 'task' });

export const taskExecutions = defineScreens('taskExecutions', {
  detail: {
    tabs: [
      overview(
        'HistoryExecutionDetail',
        [
          'id',
          {
            field: 'task_display',
            title: 'jobs:task',
            // The API appends the organisation's id to the name.
            cell: (props) => <TaskLink {...props} value={props.row.task_display.replace(/@[\da-f-]{36}$/, '')} />,
          },
          versionLink(''),
          'date_start',
          timeTaken(''),
          finished(''),
          outcome(''),
        ],
        [quickActions([showRunLog]), ...hostCards<TaskExecutionRow>((run) => run)],
      ),
    ],
  },
});
