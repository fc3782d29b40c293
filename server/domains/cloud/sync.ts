import { isDue } from '@contract/jobs/schedule';
import { CloudError, type CloudInstance, type Ec2Access, listInstances, regionInEndpoint } from '../../adapters/ec2';
import { allOf, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { now } from '../../engine/fields/common';
import { JobFailure } from '../../engine/work/jobFailure';
import { wholeSite } from '../common/beyondScope';
import { type Job, startJob } from '../jobs/queue/queue';
import { accessTo } from './accounts';
import { releaseMissing, takeInstance } from './inventory';
import type { Summary } from './results';
import type { SyncTask } from './tasks';

/** So that a large fleet does not hold up other requests. */
const INSTANCES_PER_TRANSACTION = 100;

const UNFINISHED = isIn('status', ['waiting', 'running']);

/** What one run has seen so far. */
class Run {
  readonly summary: Summary = { new: 0, sync: 0, unsync: 0, released: 0 };
  private readonly listed = new Set<string>();

  constructor(
    private readonly job: Job,
    private readonly taskId: string,
  ) {}

  /** The task as it is now: it, or its node, may have been changed or deleted while the provider answered. */
  withTask<Result>(work: (context: Context, task: SyncTask) => Result): Result {
    const { context, signal, id } = this.job;
    signal.throwIfAborted();
    return context.transaction((later) => {
      const task = later.records('syncTasks').find(this.taskId);
      if (!task?.node) throw new JobFailure(later.t(task ? 'cloud.nodeGone' : 'cloud.taskGone'));
      const result = work(later, task);
      later.records('syncRuns').set(later.records('syncRuns').get(id), { status: 'running', summary: this.summary });
      return result;
    });
  }

  /** Resolves whether the region's listing was whole. */
  async takeRegion(access: Ec2Access, account: string, region: string): Promise<boolean> {
    const { context, log, signal } = this.job;
    log.line(region, 'heading');
    try {
      for await (const page of listInstances(access, region)) {
        for (let start = 0; start < page.length; start += INSTANCES_PER_TRANSACTION) {
          const batch = page.slice(start, start + INSTANCES_PER_TRANSACTION);
          this.withTask((later, task) => batch.forEach((each) => this.take(later, { ...task, account }, region, each)));
          await new Promise(setImmediate);
        }
      }
      return true;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof CloudError)) throw error;
      log.line(context.t('cloud.failed', { cause: error.message }), 'failure');
      const served = regionInEndpoint(access.account);
      if (served && served !== region) log.line(context.t('cloud.otherRegion', { served }), 'warning');
      return false;
    }
  }

  /** `asListed` holds the account and the regions that were asked, whatever the task has become since. */
  release(asListed: SyncTask): void {
    this.withTask((later) => {
      const released = releaseMissing(later, asListed, this.listed);
      this.summary.released = released.length;
      for (const subject of released) this.job.log.line(later.t('cloud.released', { subject }), 'warning');
    });
  }

  private take(context: Context, task: SyncTask, region: string, instance: CloudInstance): void {
    if (this.listed.has(instance.id)) return;
    this.listed.add(instance.id);
    const { status, subject, hasAddress } = takeInstance(context, task, region, instance);
    this.summary[status] += 1;
    if (status === 'new') this.job.log.line(context.t('cloud.added', { subject }), 'success');
    if (status === 'unsync')
      this.job.log.line(context.t(hasAddress ? 'cloud.nameTaken' : 'cloud.noAddress', { subject }), 'warning');
  }
}

async function synchronise(job: Job, taskId: string): Promise<boolean> {
  const { context, signal, log } = job;
  const run = new Run(job, taskId);
  const [task, account] = run.withTask(
    (later, found) => [found, later.records('cloudAccounts').get(found.account)] as const,
  );
  const access = accessTo(account, context, signal);
  const outcomes: boolean[] = [];
  for (const region of new Set(task.regions)) outcomes.push(await run.takeRegion(access, account.id, region));
  const isWhole = outcomes.every(Boolean);
  if (isWhole) run.release(task);
  else log.line(context.t('cloud.partial'), 'warning');
  run.withTask((later) => {
    later.records('cloudAccounts').set(account, { validity: outcomes.some(Boolean) });
    if (isWhole) later.records('syncTasks').set(task, { date_last_sync: now(later) });
  });
  log.line(context.t('cloud.summary', run.summary), isWhole ? 'success' : 'failure');
  return isWhole;
}

/** Returns the job's id. While a run is under way that is its id, as two at once could undo each other's work. */
export function startSync(context: Context, task: SyncTask): string {
  const home = context.within(task.org_id);
  const unfinished = home.records('syncRuns').first(allOf([equals('task', task.id), UNFINISHED]));
  if (unfinished) return unfinished.id;
  const run = home.records('syncRuns').insert({ task: task.id, status: 'waiting' });
  return startJob(home, {
    id: run.id,
    name: home.t('cloud.job', { name: task.name }),
    work: (job) => synchronise(job, task.id),
    finished: (later, status) => later.records('syncRuns').set(run, { status }),
  });
}

export function markInterruptedRuns(context: Context): void {
  const runs = wholeSite(context).records('syncRuns');
  for (const run of runs.all(UNFINISHED)) runs.set(run, { status: 'interrupted' });
}

export function startDueSyncs(context: Context): void {
  const tasks = wholeSite(context).records('syncTasks');
  for (const task of tasks.all({ is_periodic: true })) {
    if (!isDue(task, task.date_scheduled, now(context))) continue;
    tasks.set(task, { date_scheduled: now(context) });
    startSync(context, task);
  }
}
