import { randomUUID } from 'node:crypto';
import { sortedByName } from '@contract/text/names';
import { allOf, type Condition, isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { refusal, unavailable } from '../../../engine/requests/errors';
import { partsOf } from '../../../engine/requests/longAnswers';
import { now } from '../../../engine/fields/common';
import { JobFailure } from '../../../engine/work/jobFailure';
import { sql } from '../../../storage/sql';
import { wholeSite } from '../../common/beyondScope';
import type { PushMode } from '../push/pushAccount';
import { type Job, type JobPlan, startJob } from '../queue/queue';
import { forEachTarget, refuseTooManyTargets, timeLimitFor } from '../queue/targets';
import { isUnixLike } from '../../hosts/connect';
import { HostFailure } from '../../hosts/failure';
import { hostsOf, latestVersion, type Target, type TaskKind, type Version } from './models';
import { STEPS } from './steps';

const LONGEST_NAME = 128;

type Extras = Pick<JobPlan, 'id' | 'finished'> & { pushMode?: PushMode };

export function hostTargets(context: Context, assets: Condition): Target[] {
  const records = context.records('assets');
  refuseTooManyTargets(records.count(assets), context);
  return records.ids(assets).map((asset) => ({ asset, systemuser: '' }));
}

export function accountTargets(context: Context, accounts: Condition): Target[] {
  const records = context.records('accounts');
  refuseTooManyTargets(records.count(accounts), context);
  return context.services.database.all<Target>(sql`select asset, systemuser ${records.from(accounts)} order by rowid`);
}

function needsCore({ asset, systemuser }: Target, context: Context): boolean {
  const host = context.lookup('assets', asset);
  const protocol = context.lookup('systemUsers', systemuser)?.protocol ?? 'ssh';
  return protocol !== 'ssh' || (host !== undefined && !isUnixLike(host, context));
}

/** Leaves out inactive assets, and refuses what could not succeed on any host. */
export function reachableTargets(context: Context, targets: readonly Target[]): Target[] {
  const left = [...partsOf(targets)].flatMap((part) => {
    const active = new Set(
      context.records('assets').ids(allOf([isIn('id', hostsOf({ targets: part })), sql`is_active`])),
    );
    return part.filter(({ asset }) => active.has(asset));
  });
  if (left.length === 0) throw refusal(400, 'no_targets', context.t('task.noTargets'));
  if (left.every((target) => needsCore(target, context))) throw unavailable(context.t('host.needsCore'));
  return left;
}

/** Reads the target afresh, as the job may have waited long for its turn. */
function runStep(job: Job, kind: TaskKind, target: Target, pushMode: PushMode): Promise<string | void> {
  const { t } = job.context;
  const [asset, systemUser] = job.context.transaction((later) => {
    const host = later.records('assets').find(target.asset);
    if (!host?.is_active) throw new JobFailure(t('task.targetGone'));
    if (needsCore(target, later)) throw new HostFailure(t, 'needsCore');
    return [host, later.records('systemUsers').find(target.systemuser || (host.admin_user ?? ''))] as const;
  });
  if (!systemUser) throw target.systemuser ? new JobFailure(t('task.targetGone')) : new HostFailure(t, 'noAdminUser');
  return STEPS[kind](job, asset, systemUser, pushMode);
}

/** The run, its job and its log share one id, which is returned. */
export function runVersion(context: Context, version: Version, { id = randomUUID(), ...extras }: Extras = {}): string {
  const { kind } = version;
  const task = context.records('tasks').get(version.task);
  const targets = reachableTargets(context, version.targets);
  const values = { id, task: task.id, adhoc: version.id, hosts_amount: hostsOf({ targets }).length };
  const execution = context.records('taskExecutions').insert(values);
  context.records('tasks').set(task, { date_updated: now(context) });
  const hostnameOf = ({ asset }: Target): string => context.lookup('assets', asset)?.hostname ?? asset;
  const accountOf = ({ systemuser }: Target): string => context.describe('systemUsers', systemuser);
  const reached = new Set<string>();
  const failures = new Map<string, Record<string, { msg: string }>>();
  return startJob(context, {
    id,
    name: task.name,
    timeLimit: timeLimitFor(targets.length),
    work(job) {
      const inactive = hostsOf(version).length - values.hosts_amount;
      if (inactive > 0) job.log.line(context.t('task.skipped', { total: inactive }), 'warning');
      return forEachTarget(job, targets, {
        label: (target) => [hostnameOf(target), accountOf(target)].filter(Boolean).join(' · '),
        work: async (target) => runStep(job, kind, target, extras.pushMode ?? 'asked'),
        ended(target, msg) {
          const hostname = hostnameOf(target);
          const step = accountOf(target) || context.t(`task.${kind}`);
          reached.add(hostname);
          if (msg) failures.set(hostname, { ...failures.get(hostname), [step]: { msg } });
        },
      });
    },
    finished(later, state) {
      later.records('taskExecutions').set(execution, {
        is_finished: true,
        is_success: state === 'succeeded',
        date_finished: now(later),
        last_success: sortedByName(
          [...reached].filter((hostname) => !failures.has(hostname)),
          (hostname) => hostname,
        ),
        last_failure: Object.fromEntries(failures),
      });
      extras.finished?.(later, state);
    },
  });
}

/** Adds to the subject's task of this kind, with a new version where the targets differ from last time. */
export function startTask(
  context: Context,
  kind: TaskKind,
  subject: { id: string; name: string },
  targets: Target[],
  extras?: Extras,
): string {
  const tasks = context.records('tasks');
  const title = context.t('job.remark', { name: context.t(`task.${kind}`), remark: subject.name });
  const values = { subject: `${kind}/${subject.id}`, name: Array.from(title).slice(0, LONGEST_NAME).join('') };
  const task = tasks.first({ subject: values.subject }) ?? tasks.insert({ ...values, interval: null });
  tasks.set(task, values);
  const latest = latestVersion(task.id, context);
  const accounts = new Set(targets.map(({ systemuser }) => systemuser));
  const [onlyAccount = ''] = kind === 'verify' && accounts.size === 1 ? accounts : [];
  const run_as = context.lookup('systemUsers', onlyAccount)?.username;
  const version =
    latest && JSON.stringify(latest.targets) === JSON.stringify(targets)
      ? latest
      : context
          .records('taskVersions')
          .insert({ task: task.id, kind, targets, run_as, run_as_admin: kind !== 'verify' });
  // Not the stored copy, which would be held beside these for as long as the job runs.
  return runVersion(context, { ...version, targets }, extras);
}

export function markInterruptedExecutions(context: Context): void {
  const records = wholeSite(context).records('taskExecutions');
  for (const run of records.all(sql`not is_finished`))
    records.set(run, { is_finished: true, date_finished: now(context) });
}
