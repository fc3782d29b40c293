import { JOB_STATES } from '@contract/jobs/jobs';
import { type Condition, contains, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { displayOf } from '../../engine/models/derived';
import { now } from '../../engine/fields/common';
import { optionalReference, reference } from '../../engine/fields/relations';
import { choice, datetime, integer, text } from '../../engine/fields/scalars';
import { nested } from '../../engine/fields/structures';
import { defineModel, defineView } from '../../engine/models/model';
import { admin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';

const INSTANCE_STATES = ['new', 'sync', 'unsync', 'released'] as const;

export type InstanceState = (typeof INSTANCE_STATES)[number];

/** How many instances one run brought into each state. */
export type Summary = Record<InstanceState, number>;

const shared = {
  task: reference('syncTasks', { hidden: true }),
  date_sync: datetime({ readOnly: true, initial: now, order: true }),
};

const runFields = {
  ...shared,
  status: choice('jobState', JOB_STATES, { filter: true }),
  summary: nested({ new: integer(), sync: integer(), unsync: integer(), released: integer() }),
};

const instanceFields = {
  ...shared,
  instance_id: text({ filter: true, order: true }),
  region: text({ filter: true, order: true }),
  /** The account that listed it. No other one's listing can say that it is gone. */
  account: text({ hidden: true }),
  asset: optionalReference('assets'),
  status: choice('instanceState', INSTANCE_STATES, { filter: true, order: true }),
};

declare module '../../engine/models/tables' {
  interface Tables {
    syncRuns: typeof runFields;
    cloudInstances: typeof instanceFields;
  }
}

/** A run shares its id with its job, and so with its log. */
const syncRuns = defineModel('syncRuns', {
  scope: 'org',
  fields: runFields,

  search: ['id', 'status'],
  order: '-date_sync',
  describe: false,
});

const cloudInstances = defineModel('cloudInstances', {
  scope: 'org',
  fields: instanceFields,

  indexes: [['instance_id', 'task']],
  search: [
    'instance_id',
    'region',
    (term) => sql`asset in (select id from assets where ${contains('hostname', term)} or ${contains('ip', term)})`,
  ],
  order: 'instance_id',
  describe: false,
});

const ofTask = {
  rules: { list: admin },
  where: (context: Context): Condition =>
    equals('task', context.records('syncTasks').get(context.parameter('syncTask')).id),
};

export const resultModels = [
  syncRuns,
  cloudInstances,
  defineView('syncHistory', syncRuns, { ...ofTask, derived: { status_display: displayOf('status') } }),
  defineView('syncInstances', cloudInstances, {
    ...ofTask,
    derived: { status_display: displayOf('status'), asset_display: displayOf('asset') },
  }),
];
