import { createHash } from 'node:crypto';
import { ensureNodePath } from '../domains/assets/nodePaths';
import { JobLog } from '../domains/jobs/queue/log';
import type { TaskKind } from '../domains/jobs/tasks/models';
import { loadPlan, type PlanTarget } from '../domains/plans/kinds';
import type { Context } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';
import type { Stored } from '../engine/models/tables';
import { sql } from '../storage/sql';

type Asset = Stored<'assets'>;

const SAMPLE_FAILURE = 'Sample failure: the host did not answer.';

/** A job that ended some days ago, with a log that says it is made up. `failed` holds hostnames. */
function addPastJob(
  context: Context,
  name: string,
  daysAgo: number,
  hosts: Pick<Asset, 'hostname'>[],
  failed: string[],
): Stored<'queuedJobs'> {
  const start = context.request.time - daysAgo * DAY;
  const job = context
    .records('queuedJobs')
    .insert({
      name,
      state: failed.length > 0 ? 'failed' : 'succeeded',
      date_created: start,
      date_start: start,
      date_finished: start + 370 * hosts.length,
    });
  const log = new JobLog(context, job.id);
  log.line(name, 'heading');
  log.line('This log is sample data. No host was contacted.', 'warning');
  for (const { hostname } of hosts) {
    if (failed.includes(hostname)) log.line(`✗ ${hostname}: ${SAMPLE_FAILURE}`, 'failure');
    else log.line(`✓ ${hostname}`, 'success');
  }
  return job;
}

function addTask(context: Context, kind: TaskKind, title: string, hosts: Asset[]): void {
  const name = `${title}: Staging`;
  const task = context.records('tasks').insert({ name, subject: `sample/${kind}` }).id;
  const targets = hosts.map(({ id }) => ({ asset: id, systemuser: '' }));
  const adhoc = context.records('taskVersions').insert({ task, kind, targets, run_as_admin: true }).id;
  for (const daysAgo of [9, 5, 1]) {
    const names = hosts.map(({ hostname }) => hostname);
    const failed = daysAgo === 5 || kind === 'facts' ? names.slice(-1) : [];
    const { id, date_created, date_finished } = addPastJob(context, name, daysAgo, hosts, failed);
    context
      .records('taskExecutions')
      .insert({
        id,
        task,
        adhoc,
        date_start: date_created,
        date_finished,
        hosts_amount: hosts.length,
        is_finished: true,
        is_success: failed.length === 0,
        last_success: names.filter((hostname) => !failed.includes(hostname)),
        last_failure: Object.fromEntries(failed.map((hostname) => [hostname, { [title]: { msg: SAMPLE_FAILURE } }])),
      });
  }
}

function addBatchCommands(context: Context, hosts: Asset[]): void {
  const [user] = context.records('users').all();
  const deploy = context.records('systemUsers').first({ name: 'deploy' });
  for (const [index, command] of ['uptime', 'df -h /', 'systemctl is-active nginx'].entries()) {
    const { id, date_created, date_finished } = addPastJob(context, command, index + 0.5, hosts, []);
    context
      .records('batchCommandLogs')
      .insert({
        id,
        command,
        date_created,
        date_start: date_created,
        date_finished,
        is_finished: true,
        is_success: true,
        user: user?.id,
        user_name: user?.name,
        user_username: user?.username,
        outcome: 'ran',
        run_as: deploy?.id,
        run_as_name: deploy?.name,
        run_as_username: deploy?.username,
      });
    for (const asset of hosts) {
      const asset_display = context.describe('assets', asset.id);
      context.records('batchCommandHosts').insert({ commandexecution: id, asset: asset.id, asset_display });
    }
  }
}

function addGatheringTask(context: Context, hosts: Asset[]): void {
  const values = { name: 'Accounts on staging', nodes: [ensureNodePath(context, 'Staging').id], is_periodic: false };
  const task = context.records('gatheringTasks').create(values);
  const { id, date_created, date_finished } = addPastJob(context, task.name, 2, hosts, []);
  context.records('gatheringTasks').set(task, { date_last_sync: date_finished });
  context
    .records('gatheringExecutions')
    .insert({ id, task: task.id, success: true, date_start: date_created, date_finished });
}

/** The plans have no schedule, since their hosts do not exist. */
function addPlans(context: Context, hosts: Asset[]): void {
  const shared = { password_strategy: 'random_all', is_periodic: false } as const;
  const plans = {
    assetPlans: context
      .records('assetPlans')
      .create({ ...shared, name: 'Rotate deploy on staging', username: 'deploy', assets: hosts.map(({ id }) => id) }),
    appPlans: context
      .records('appPlans')
      .create({
        ...shared,
        name: 'Rotate reporting on Orders',
        type: 'mysql',
        apps: context.records('applications').ids({ name: 'Orders' }),
        system_users: context.records('systemUsers').ids({ name: 'reporting' }),
      }),
  };
  for (const kind of ['assetPlans', 'appPlans'] as const) {
    const { targets: query, snapshot, record } = loadPlan(kind, plans[kind].id, context);
    const targets = context.services.database.all<PlanTarget>(query);
    const names = targets.map(({ target_name: hostname }) => ({ hostname }));
    const failed = names.slice(5).map(({ hostname }) => hostname);
    const { id, date_created: date_start, date_finished } = addPastJob(context, record.name, 3, names, failed);
    const { password_strategy } = record;
    context
      .records('planExecutions')
      .insert({ ...snapshot, id, kind, plan: record.id, password_strategy, date_start, date_finished });
    for (const target of targets) {
      const reason = failed.includes(target.target_name) ? SAMPLE_FAILURE : '';
      context
        .records('planSubtasks')
        .insert({ ...target, execution: id, is_success: !reason, reason, date_start, date_finished });
    }
  }
}

const sampleFingerprint = (seed: string): string =>
  `SHA256:${createHash('sha256').update(seed).digest('base64').slice(0, 43)}`;

export function addJobs(context: Context): void {
  const { time } = context.request;
  const hosts = context.records('assets').all(sql`hostname like '%-staging-web-%'`, { limit: 6 });
  addTask(context, 'ping', 'Test connectivity', hosts);
  const assets = context.records('assets');
  assets.setAll(sql`hostname like '%-prod-%' or hostname like '%-staging-%'`, {
    connectivity: 'ok',
    date_verified: time - DAY,
  });
  assets.setAll(sql`hostname like '%-prod-cache-03'`, { connectivity: 'failed' });
  addTask(context, 'facts', 'Read hardware facts', hosts);
  addBatchCommands(context, hosts);
  addGatheringTask(context, hosts);
  addPlans(context, hosts);
  for (const [index, { id, ip }] of hosts.entries()) {
    const change = {
      offered_type: 'ssh-ed25519',
      offered_fingerprint: sampleFingerprint(id),
      date_offered: time - DAY,
    };
    const pin = { address: ip, port: 22, key_type: 'ssh-ed25519', fingerprint: sampleFingerprint(ip) };
    context.records('hostKeys').insert({ ...pin, date_created: time - 9 * DAY, ...(index === 0 && change) });
    for (const username of ['root', 'deploy', 'old-backup'])
      context
        .records('gatheredUsers')
        .insert({
          asset: id,
          username,
          present: username !== 'old-backup',
          ...(username === 'deploy' && { date_last_login: time - index * DAY, ip_last_login: '203.0.113.200' }),
        });
  }
}
