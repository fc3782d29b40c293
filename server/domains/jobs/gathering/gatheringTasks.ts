import { randomUUID } from 'node:crypto';
import type { Context } from '../../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../../engine/models/derived';
import { createdAt, moment, now, recordName, updatedAt } from '../../../engine/fields/common';
import { manyOf, reference } from '../../../engine/fields/relations';
import { boolean, datetime, text } from '../../../engine/fields/scalars';
import { periodicDisplay } from '../../../engine/fields/schedule';
import { defineLink, linkEnd } from '../../../engine/models/link';
import { defineModel } from '../../../engine/models/model';
import { admin, everyVerb } from '../../../engine/requests/rules';
import type { Stored } from '../../../engine/models/tables';
import { sql } from '../../../storage/sql';
import { isUnderAnyNode } from '../../assets/nodePaths';
import { wholeSite } from '../../common/beyondScope';
import { timeTaken } from '../queue/jobs';
import { obstacleOnHosts } from '../queue/obstacles';
import {
  checkTimer,
  type Obstacle,
  problemOf,
  refuseIdleSchedule,
  refuseSecondRun,
  runWhatIsDue,
  timerFields,
} from '../queue/schedules';
import { hostTargets, reachableTargets, startTask } from '../tasks/startTask';
import type { Target } from '../tasks/models';

const taskFields = {
  name: recordName(),
  nodes: manyOf('nodes', { through: 'gatheringTaskNodes', own: 'task', other: 'node' }, { required: true }),
  ...timerFields,
  comment: text(),
  date_last_sync: moment(),
  date_created: createdAt(),
  date_updated: updatedAt(),
};

const nodeFields = { task: linkEnd('gatheringTasks'), node: linkEnd('nodes') };

const executionFields = {
  task: reference('gatheringTasks', { required: true, filter: true }),
  success: boolean({ readOnly: true, filter: true }),
  date_start: datetime({ readOnly: true, initial: now, order: true }),
  date_finished: moment(),
};

declare module '../../../engine/models/tables' {
  interface Tables {
    gatheringTasks: typeof taskFields;
    gatheringTaskNodes: typeof nodeFields;
    gatheringExecutions: typeof executionFields;
  }
}

const obstacleTo = (task: Stored<'gatheringTasks'>, context: Context): Obstacle | undefined =>
  obstacleOnHosts(task, 'nodes', context);

function lastFailureOf({ id }: Stored<'gatheringTasks'>, context: Context): string | undefined {
  const run = context.records('gatheringExecutions').first(sql`task = ${id} and date_finished is not null`);
  return run?.success === false ? context.t('job.lastRunFailed') : undefined;
}

const gatheringTasks = defineModel('gatheringTasks', {
  scope: 'org',
  fields: taskFields,
  derived: {
    periodic_display: periodicDisplay,
    nodes_display: displayOf('nodes'),
    executed_times: computed(({ id }, context) => context.records('gatheringExecutions').count({ task: id })),
    problem: problemOf(obstacleTo, lastFailureOf),
    ...organisationFields,
  },
  unique: [['name']],
  search: ['name'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check({ existing, record }, context) {
    refuseIdleSchedule(record, () => obstacleTo(record, context), context);
    return checkTimer(existing, record, context);
  },
});

function targetsOf(task: string, context: Context): Target[] {
  const nodes = context.records('gatheringTaskNodes').select('node', { task });
  return reachableTargets(context, hostTargets(context, isUnderAnyNode(nodes)));
}

const gatheringExecutions = defineModel('gatheringExecutions', {
  scope: 'org',
  fields: executionFields,
  derived: {
    timedelta: timeTaken,
    // The answer to a new run names its job, where a list names the gathering task.
    task: computed(({ id, task }, { request }) => (request.method === 'POST' ? id : task)),
  },
  order: '-date_start',
  describe: false,
  rules: { list: admin, create: admin },
  check({ record: { task } }, context) {
    refuseSecondRun(context.records('gatheringExecutions').count({ task, date_finished: null }) > 0, 'task', context);
    targetsOf(task, context);
    return { id: randomUUID() };
  },
  saved({ record }, context) {
    const task = context.records('gatheringTasks').get(record.task);
    startTask(context, 'gather', { id: task.id, name: task.name }, targetsOf(task.id, context), {
      id: record.id,
      finished(later, state) {
        later.records('gatheringExecutions').set(record, { success: state === 'succeeded', date_finished: now(later) });
        later.records('gatheringTasks').set(task, { date_last_sync: now(later) });
      },
    });
  },
});

export const gatheringModels = [gatheringTasks, defineLink('gatheringTaskNodes', nodeFields), gatheringExecutions];

export function gatherWhatIsDue(context: Context): void {
  runWhatIsDue(context, 'gatheringTasks', (task, home) => home.records('gatheringExecutions').create({ task }));
}

export function markInterruptedGatherings(context: Context): void {
  const records = wholeSite(context).records('gatheringExecutions');
  for (const run of records.all(sql`date_finished is null`)) records.set(run, { date_finished: now(context) });
}
