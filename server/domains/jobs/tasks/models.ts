import type { FieldMetadata } from '@contract/api/metadata';
import type { RunCounts, TaskExecutionRow, TaskStep } from '@contract/endpoints/jobs';
import type { Context } from '../../../engine/requests/context';
import { computed, organisationFields } from '../../../engine/models/derived';
import { createdAt, createdBy, moment, now, recordName } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { boolean, choice, datetime, integer, text } from '../../../engine/fields/scalars';
import { dictionary, list, nested, nullable } from '../../../engine/fields/structures';
import { describeModel } from '../../../engine/requests/metadata';
import { type Computed, defineModel } from '../../../engine/models/model';
import { presenter } from '../../../engine/records/output';
import { admin } from '../../../engine/requests/rules';
import type { BaseRecord, Stored } from '../../../engine/models/tables';
import { timeTaken } from '../queue/jobs';
import { HOSTS_AT_ONCE } from '../queue/queue';

const TASK_KINDS = ['ping', 'facts', 'verify', 'push', 'gather'] as const;

export type TaskKind = (typeof TASK_KINDS)[number];

const taskFields = {
  name: recordName(),
  /** What it does and to what. Asking for the same again adds to this task's history, in whatever language. */
  subject: text({ hidden: true }),
  // Only gathering tasks and plans have schedules here. These are what the API calls for.
  interval: nullable(integer({ default: 24 })),
  crontab: nullable(text({ max: 128 })),
  is_periodic: boolean({ default: false }),
  is_deleted: boolean({ readOnly: true, default: false }),
  comment: text(),
  date_created: createdAt(),
  date_updated: datetime({ readOnly: true, initial: now, order: true }),
};

const versionFields = {
  task: reference('tasks', { required: true, filter: true }),
  kind: choice('taskKind', TASK_KINDS, { hidden: true }),
  /** `systemuser` is empty for the work that is about the host itself. */
  targets: list(nested({ asset: text(), systemuser: text() }), { hidden: true }),
  run_as: nullable(text({ max: 64 })),
  run_as_admin: boolean(),
  created_by: createdBy(),
  date_created: createdAt(),
};

const executionFields = {
  task: reference('tasks', { filter: true }),
  adhoc: reference('taskVersions', { filter: true }),
  hosts_amount: integer(),
  is_finished: boolean(),
  is_success: boolean(),
  last_success: list({ ...text(), metadata: () => ({ type: 'field' as const }) }, { required: true }),
  /** `{hostname: {step: {msg}}}` */
  last_failure: dictionary<TaskExecutionRow['last_failure']>({ required: true }),
  date_start: datetime({ readOnly: true, initial: now, order: true }),
  date_finished: moment(),
};

declare module '../../../engine/models/tables' {
  interface Tables {
    tasks: typeof taskFields;
    taskVersions: typeof versionFields;
    taskExecutions: typeof executionFields;
  }
}

export type Version = Stored<'taskVersions'>;
export type Target = Version['targets'][number];

const shortId = (id: string): string => id.slice(-12);

const described = <Record, Value>(
  metadata: FieldMetadata,
  value: Computed<Record, Value>['value'],
): Computed<Record, Value> => ({ metadata: () => ({ read_only: false, ...metadata }), value });

const stepsOf = ({ kind }: Version, { t }: Context): TaskStep[] => [
  { name: t(`task.${kind}`), action: { module: kind } },
];

export const hostsOf = ({ targets }: Pick<Version, 'targets'>): string[] => [
  ...new Set(targets.map(({ asset }) => asset)),
];

export const latestVersion = (task: string, context: Context): Version | undefined =>
  context.records('taskVersions').first({ task });

/** The lists leave out what only a record's own page shows. */
const inDetail = <Record, Value>(value: Computed<Record, Value>['value']): Computed<Record, Value | undefined> => ({
  value: (record, context, model) => (context.parameter('id') ? value(record, context, model) : undefined),
});

const taskExecutions = defineModel('taskExecutions', {
  scope: 'org',
  fields: executionFields,
  derived: {
    short_id: computed(({ id }) => shortId(id)),
    adhoc_short_id: computed(({ adhoc }) => shortId(adhoc)),
    task_display: described(
      { type: 'string', max_length: 128 },
      ({ task, org_id }, context) => `${context.lookup('tasks', task)?.name}@${org_id}`,
    ),
    timedelta: { ...timeTaken, metadata: () => ({ type: 'float', read_only: false }) },
    stat: computed(({ hosts_amount: total, last_success, last_failure }) => ({
      total,
      success: last_success.length,
      failed: Object.keys(last_failure).length,
    })),
    result: described({ type: 'string' }, () => '{}'),
    summary: described({ type: 'string' }, ({ last_success: contacted, last_failure: dark, is_success: success }) =>
      JSON.stringify({ contacted, dark, success }),
    ),
  },
  indexes: [['task', 'date_start'], ['date_finished']],
  order: '-date_start',
  search: ['id', 'adhoc', 'last_success', 'last_failure'],
  describe: false,
  rules: { read: admin },
});

function latestExecution(owner: 'task' | 'adhoc'): Computed<BaseRecord, TaskExecutionRow | null> {
  return {
    metadata: (context) => ({ type: 'nested object', children: describeModel(taskExecutions, 'write', context) }),
    value({ id }, context) {
      const execution = context.records('taskExecutions').first({ [owner]: id });
      return execution
        ? { ...presenter(taskExecutions, context)(execution), summary: undefined, result: undefined }
        : null;
    },
  };
}

function runCounts(where: { task: string } | { adhoc: string }, context: Context): RunCounts {
  const count = (more: object): number => context.records('taskExecutions').count({ ...where, ...more });
  return {
    total: count({}),
    success: count({ is_success: true }),
    failed: count({ is_finished: true, is_success: false }),
  };
}

const taskVersions = defineModel('taskVersions', {
  scope: 'org',
  fields: versionFields,
  derived: {
    short_id: computed(({ id }) => shortId(id)),
    hosts: described({ type: 'field', required: true }, hostsOf),
    tasks: described({ type: 'list', required: true, child: { type: 'field', required: true } }, stepsOf),
    pattern: described({ type: 'string', max_length: 64 }, () => 'all'),
    options: described({ type: 'string', max_length: 1024 }, () => `{'forks': ${HOSTS_AT_ONCE}}`),
    become: described({ type: 'string', max_length: 1024, write_only: true }, () => undefined),
    become_display: computed(({ kind }) => (kind === 'push' ? 'root' : '')),
    task_name: inDetail(({ task }, context) => context.lookup('tasks', task)?.name),
    run_times: inDetail(({ id }, context) => context.records('taskExecutions').count({ adhoc: id })),
    latest_execution: inDetail((version, context, model) => {
      const latest = latestExecution('adhoc').value(version, context, model);
      return latest && { ...latest, last_run: latest.short_id };
    }),
  },
  order: '-date_created',
  search: ['id', 'run_as'],
  describe: false,
  rules: { read: admin },
});

const tasks = defineModel('tasks', {
  scope: 'org',
  fields: taskFields,
  derived: {
    latest_execution: latestExecution('task'),
    summary: computed(({ id }, context) => runCounts({ task: id }, context)),
    contents: inDetail(({ id }, context) => {
      const version = latestVersion(id, context);
      return version ? stepsOf(version, context) : [];
    }),
    ...organisationFields,
  },
  unique: [['subject']],
  ignoreDuplicates: true,
  search: ['name'],
  order: '-date_updated',
  describe: ({ name }) => name,
  rules: { read: admin, delete: admin },
});

export const taskModels = [tasks, taskVersions, taskExecutions];
