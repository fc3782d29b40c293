import { setMaxListeners } from 'node:events';
import { errorText, serverMessage } from '@contract/api/errors';
import type { JobState } from '@contract/jobs/jobs';
import { isIn } from '../../../engine/queries/conditions';
import type { Context, Services } from '../../../engine/requests/context';
import { Refusal } from '../../../engine/requests/errors';
import { now } from '../../../engine/fields/common';
import type { Translate } from '../../../engine/requests/texts';
import { JobFailure } from '../../../engine/work/jobFailure';
import { untilStored } from '../../../engine/work/untilStored';
import { isDiskFull } from '../../../storage/disk';
import { wholeSite } from '../../common/beyondScope';
import type { StoredJob } from './jobs';
import { jobEvent, JobLog } from './log';
import { Slots } from '../../../engine/work/slots';

export const JOBS_AT_ONCE = 4;
export const HOSTS_AT_ONCE = 10;

const HOUR = 3_600_000;

export interface Job {
  id: string;
  /** The starter's, with its organisation and language. Read and write through `context.transaction`. */
  context: Context;
  /** Aborts at the time limit, when someone stops the job, and when the server stops. */
  signal: AbortSignal;
  log: JobLog;
}

export interface JobPlan {
  name: string;
  /** For a job that shares its id with the record of its run, since that is the id whose log the console opens. */
  id?: string;
  lane?: StoredJob['lane'];
  /** Milliseconds of running. An hour by default. */
  timeLimit?: number;
  /** What has to happen before it takes a worker, such as an approval. */
  waitFor?(job: Job): Promise<void>;
  /** Resolves whether it succeeded. A `JobFailure` or a `Refusal` that it throws goes to the log. */
  work(job: Job): Promise<boolean>;
  /** Runs in the transaction that records its end, whatever that is. After a crash it does not run. */
  finished?(context: Context, state: JobState, failure?: string): void;
}

interface Queue {
  lanes: Record<StoredJob['lane'], Slots>;
  stoppers: Map<string, AbortController>;
}

const queues = new WeakMap<Services, Queue>();

function queueOf(services: Services): Queue {
  const queue = queues.get(services) ?? {
    lanes: { system: new Slots(JOBS_AT_ONCE), commands: new Slots(JOBS_AT_ONCE) },
    stoppers: new Map(),
  };
  queues.set(services, queue);
  return queue;
}

/** The reason that a job's signal aborts with. */
class CutShort extends JobFailure {
  constructor(
    readonly state: 'timed_out' | 'stopped' | 'interrupted',
    t: Translate,
  ) {
    super(t(`job.${state}`));
  }
}

/** Words a failure for a log. A fault of this server itself also goes to the server's own log. */
export function describeFailure(error: unknown, { t, services }: Context): string {
  if (error instanceof JobFailure) return error.message;
  if (error instanceof Refusal) return serverMessage(error.body) ?? errorText(error.body);
  services.background.onFailure(error);
  return t(isDiskFull(error) ? 'error.noRoom' : 'job.internal');
}

async function run(context: Context, stored: StoredJob, plan: JobPlan, stopper: AbortController): Promise<void> {
  const { services, t } = context;
  const { signal } = stopper;
  const log = new JobLog(context, stored.id);
  const job = { id: stored.id, context, signal, log };
  const interrupt = (): void => stopper.abort(new CutShort('interrupted', t));
  const record = (work: (later: Context) => void): void => {
    context.transaction(work);
    services.events.emit(jobEvent(stored.id));
  };
  let timer: NodeJS.Timeout | undefined;
  let state: JobState;
  let failure: string | undefined;
  setMaxListeners(0, signal, services.background.signal);
  services.background.signal.addEventListener('abort', interrupt);
  try {
    if (services.background.signal.aborted) interrupt();
    await plan.waitFor?.(job);
    const succeeded = await queueOf(services).lanes[stored.lane].use(signal, () => {
      record((later) => later.records('queuedJobs').set(stored, { state: 'running', date_start: now(later) }));
      timer = setTimeout(() => stopper.abort(new CutShort('timed_out', t)), plan.timeLimit ?? HOUR);
      log.line(plan.name, 'heading');
      return plan.work(job);
    });
    state = succeeded ? 'succeeded' : 'failed';
  } catch (error) {
    const cause: unknown = signal.aborted ? signal.reason : error;
    state = cause instanceof CutShort ? cause.state : 'failed';
    failure = describeFailure(cause, context);
  } finally {
    clearTimeout(timer);
    services.background.signal.removeEventListener('abort', interrupt);
    queueOf(services).stoppers.delete(stored.id);
  }
  await untilStored(services, () => failure === undefined || log.line(failure, 'failure'));
  await untilStored(services, () =>
    record((later) => {
      later.records('queuedJobs').set(stored, { state, date_finished: now(later) });
      plan.finished?.(later, state, failure);
    }),
  );
}

/** Stores a job in the context's organisation, and queues it once the transaction commits. Returns its id. */
export function startJob(context: Context, plan: JobPlan): string {
  const { services } = context;
  const stored = context.records('queuedJobs').insert({ id: plan.id, name: plan.name, lane: plan.lane });
  context.afterCommit(() => {
    const stopper = new AbortController();
    queueOf(services).stoppers.set(stored.id, stopper);
    return run(context, stored, plan, stopper);
  });
  return stored.id;
}

export function stopJob(context: Context, id: string): void {
  context.afterCommit(() => queueOf(context.services).stoppers.get(id)?.abort(new CutShort('stopped', context.t)));
}

/** Nothing is taken up again by itself: a command that was wanted before the restart may not be wanted after it. */
export function markInterruptedJobs(context: Context): void {
  const jobs = wholeSite(context).records('queuedJobs');
  for (const job of jobs.all(isIn('state', ['waiting', 'running']))) {
    jobs.set(job, { state: 'interrupted', date_finished: now(context) });
    new JobLog(context, job.id).line(context.t('job.interrupted'), 'failure');
  }
}
