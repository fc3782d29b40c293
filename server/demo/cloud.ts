import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import type { CloudInstance } from '../adapters/ec2';
import { ensureNodePath } from '../domains/assets/nodePaths';
import { releaseMissing, takeInstance } from '../domains/cloud/inventory';
import type { Summary } from '../domains/cloud/results';
import type { SyncTask } from '../domains/cloud/tasks';
import { randomPassword } from '../domains/identity/passwords';
import { JobLog } from '../domains/jobs/queue/log';
import { Context, type Services } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';
import { systemContext } from '../engine/work/system';
import { movePracticeCloud } from './addresses';
import { type Fleet, servePracticeCloud } from './practiceCloud';

const ACCOUNT = 'Practice cloud';
const REGION = 'eu-west-1';

const instance = (name: string, number: number, network = '192.0.2'): CloudInstance => ({
  id: `i-0000000000000${number}a`,
  name,
  privateAddresses: [`${network}.${number}`],
  publicAddress: null,
  isWindows: name === 'cloud-reports',
});

const workers = (...numbers: number[]): CloudInstance[] => numbers.map((number) => instance('cloud-worker', number));

const LASTING = [
  instance('cloud-queue', 210),
  instance('cloud-reports', 211),
  instance('cloud-sandbox', 212, '203.0.113'),
];

/** It has moved on since the last sample run, so a sync adds two hosts and releases one. */
const FLEET: Fleet = { [REGION]: [...LASTING, ...workers(203, 204, 205, 206)], 'eu-central-1': [] };

function addPastRun(present: Context, task: SyncTask, daysAgo: number, listed: CloudInstance[]): void {
  const time = present.request.time - daysAgo * DAY;
  const context = new Context(present.services, { ...present.request, time }, present);
  const summary: Summary = { new: 0, sync: 0, unsync: 0, released: 0 };
  for (const each of listed) summary[takeInstance(context, task, REGION, each).status] += 1;
  summary.released = releaseMissing(context, task, new Set(listed.map(({ id }) => id))).length;
  const name = context.t('cloud.job', { name: task.name });
  const { id } = context
    .records('queuedJobs')
    .insert({ name, state: 'succeeded', date_start: time, date_finished: time + 900 });
  const log = new JobLog(context, id);
  log.line(name, 'heading');
  log.line('This log is sample data. No cloud was contacted.', 'warning');
  log.line(context.t('cloud.summary', summary), 'success');
  context.records('syncRuns').insert({ id, task: task.id, status: 'succeeded', summary });
  context.records('syncTasks').set(task, { date_last_sync: time });
}

export function addCloud(context: Context): void {
  if (context.organisationId !== DEFAULT_ORGANISATION_ID) return;
  const account = context.records('cloudAccounts').create({
    name: ACCOUNT,
    provider: 'aws_international',
    // The port is set when the practice cloud starts.
    attrs: { access_key_id: 'PRACTICE', access_key_secret: randomPassword(), api_endpoint: 'http://127.0.0.1:9' },
    comment: 'Made-up instances, served by the demo itself',
  });
  const task = context
    .records('syncTasks')
    .create({
      name: 'Practice fleet',
      account: account.id,
      regions: [REGION],
      is_periodic: false,
      node: ensureNodePath(context, 'Cloud').id,
      unix_admin_user: context.records('systemUsers').first({ type: 'admin' })?.id,
      ip_network_segment_group: ['192.0.2.0/24'],
      comment: 'Run it to see hosts come and go',
    });
  addPastRun(context, task, 2, [...LASTING, ...workers(201, 202, 203)]);
  addPastRun(context, task, 1, [...LASTING, ...workers(202, 203, 204)]);
}

export async function startPracticeCloud(services: Services): Promise<void> {
  const address = await servePracticeCloud(FLEET, services.background.signal);
  await movePracticeCloud(systemContext(services), { name: ACCOUNT, address });
}
