import { isAddressPattern } from '@contract/access/addresses';
import { parseProtocolEntry } from '@contract/assets/protocols';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { Faults } from '../../engine/requests/errors';
import { createdAt, createdBy, now, recordName } from '../../engine/fields/common';
import { optionalReference, reference } from '../../engine/fields/relations';
import { boolean, choice, datetime, text } from '../../engine/fields/scalars';
import { checkSchedule, periodicDisplay, scheduleFields } from '../../engine/fields/schedule';
import { list, nullable } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { type Obstacle, problemOf, refuseIdleSchedule } from '../jobs/queue/schedules';
import { requireSupport } from './accounts';
import { regionName } from './attributes';

const protocol = text({
  required: true,
  format: { test: (entry) => parseProtocolEntry(entry) !== undefined, message: 'invalid.protocol' },
});

const segment = text({
  required: true,
  max: 1024,
  format: { test: isAddressPattern, message: 'invalid.addressPattern' },
});

const fields = {
  name: recordName(),
  account: reference('cloudAccounts', { required: true, onDelete: 'no action' }),
  regions: list(regionName({ required: true }), { required: true, min: 1, max: 100 }),
  hostname_strategy: choice('hostnameStrategy', ['instance_name_partial_ip', 'instance_name'], {
    default: 'instance_name_partial_ip',
  }),
  /** Null once the node has been deleted. */
  node: optionalReference('nodes', { required: true }),
  unix_admin_user: optionalReference('systemUsers'),
  windows_admin_user: optionalReference('systemUsers'),
  protocols: list(protocol, { min: 1, max: 4, default: ['ssh/22'] }),
  ip_network_segment_group: list(segment, { default: ['*'] }),
  is_always_update: boolean({ default: false }),
  ...scheduleFields,
  /** What the schedule counts from: its last start, or when it was set. */
  date_scheduled: datetime({ hidden: true, initial: now }),
  comment: text(),
  date_last_sync: nullable(datetime({ readOnly: true, order: true })),
  date_created: createdAt(),
  created_by: createdBy(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    syncTasks: typeof fields;
  }
}

export type SyncTask = Stored<'syncTasks'>;

const ADMIN_USERS = ['unix_admin_user', 'windows_admin_user'] as const;

const obstacleTo = ({ node }: SyncTask, { t }: Context): Obstacle | undefined =>
  node ? undefined : { field: 'node', message: t('cloud.nodeGone') };

function lastFailureOf({ id }: SyncTask, context: Context): string | undefined {
  const run = context.records('syncRuns').first(sql`task = ${id} and status not in ('waiting', 'running')`);
  return run && run.status !== 'succeeded' ? context.t('job.lastRunFailed') : undefined;
}

function checkTask(task: SyncTask, context: Context): void {
  checkSchedule(task, context);
  const faults = new Faults();
  if (new Set(task.protocols.map((entry) => parseProtocolEntry(entry)?.name)).size < task.protocols.length)
    faults.add('protocols', context.t('asset.protocolTwice'));
  for (const name of ADMIN_USERS) {
    if (context.lookup('systemUsers', task[name] ?? '')?.type === 'common')
      faults.add(name, context.t('cloud.notPrivileged'));
  }
  faults.throwIfAny();
  refuseIdleSchedule(task, () => obstacleTo(task, context), context);
  requireSupport(context.records('cloudAccounts').get(task.account), context);
}

export const syncTasks = defineModel('syncTasks', {
  scope: 'org',
  fields,
  derived: {
    account_display: displayOf('account'),
    node_display: displayOf('node'),
    admin_user_display: computed((task, context) =>
      [...new Set(ADMIN_USERS.flatMap((name) => task[name] ?? []))]
        .map((id) => context.describe('systemUsers', id))
        .join(', '),
    ),
    periodic_display: periodicDisplay,
    problem: problemOf(obstacleTo, lastFailureOf),
    history_count: computed(({ id }, context) => context.records('syncRuns').count({ task: id }), 'integer'),
    instance_count: computed(({ id }, context) => context.records('cloudInstances').count({ task: id }), 'integer'),
    ...organisationFields,
  },
  unique: [['name']],
  search: ['name', 'comment'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check: ({ record }, context) => void checkTask(record, context),
  saved({ existing, record }, context) {
    if (existing && (['is_periodic', 'crontab', 'interval'] as const).some((name) => existing[name] !== record[name]))
      context.records('syncTasks').set(record, { date_scheduled: now(context) });
  },
});
