import { setTimeout as delay } from 'node:timers/promises';
import { TASK_MONITOR_PATH } from '@contract/endpoints/jobs';
import { CONSOLE_BASE } from '@contract/api/http';
import { isOver, JOB_QUEUE_PAGE, type LogFrame } from '@contract/jobs/jobs';
import { isObject, valueText } from '@contract/api/json';
import type { Context } from '../../../engine/requests/context';
import { notFound, refusal } from '../../../engine/requests/errors';
import { integer } from '../../../engine/fields/scalars';
import { parseFields } from '../../../engine/records/input';
import {
  type Connection,
  defineOperation,
  defineHtmlPage,
  defineSocket,
  redirect,
} from '../../../engine/requests/route';
import { signedIn, superAdmin } from '../../../engine/requests/rules';
import { findVisibleJob, type StoredJob } from './jobs';
import { jobEvent, readLog } from './log';
import { stopJob } from './queue';

const CHUNK = 64 * 1024;
const LARGEST_BACKLOG = 1024 * 1024;
const MOST_FOLLOWED = 50;

/** Sends the log from its start, then whatever is added, and last the state that the job ended in. */
async function follow(id: string, connection: Connection, context: Context): Promise<void> {
  const { services, t } = context;
  const ended = AbortSignal.any([connection.closed, services.background.signal]);
  const send = (frame: Omit<LogFrame, 'task'>): void => connection.send({ ...frame, task: id });
  let wake = (): void => undefined;
  const onChange = (): void => wake();
  services.events.on(jobEvent(id), onChange);
  ended.addEventListener('abort', onChange);
  try {
    for (let position = 0, state = ''; !ended.aborted;) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      // Read before the log, so that a job which is over has nothing left to write.
      const job = context.transaction((later) => findVisibleJob(later, id, 'read'));
      if (!job) return send({ message: `${t('job.noLog')}\r\n`, state: 'unknown' });
      const chunk = await readLog(services, job.id, position, CHUNK);
      position += chunk.length;
      if (chunk.length > 0) send({ message: chunk.toString() });
      else {
        if (job.state !== state)
          send({ message: '', state: job.state, canStop: !!findVisibleJob(context, id, 'stop') });
        state = job.state;
        if (isOver(state)) return;
        await changed;
      }
      while (connection.backlog > LARGEST_BACKLOG && !ended.aborted) await delay(50);
    }
  } finally {
    services.events.off(jobEvent(id), onChange);
    ended.removeEventListener('abort', onChange);
  }
}

function addressedJob(context: Context, purpose: 'read' | 'stop'): StoredJob {
  const job = findVisibleJob(context, context.parameter('id'), purpose);
  if (!job) throw notFound(context.t);
  return job;
}

export const queueRoutes = [
  defineSocket('taskLogSocket', {
    rule: signedIn,
    open(connection, context) {
      const followed = new Set<string>();
      connection.onMessage(async (message) => {
        const id = isObject(message) ? valueText(message.task) : '';
        if (followed.has(id)) return;
        if (followed.size >= MOST_FOLLOWED) return connection.close();
        followed.add(id);
        await follow(id, connection, context).finally(() => followed.delete(id));
      });
    },
  }),
  defineOperation('taskLog', {
    rule: signedIn,
    async prepare(context) {
      const job = addressedJob(context, 'read');
      const { mark = 0 } = parseFields({ mark: integer() }, { mark: context.request.query.mark || 0 }, context);
      const chunk = await readLog(context.services, job.id, mark, CHUNK);
      return {
        data: chunk.toString(),
        end: isOver(job.state) && chunk.length === 0,
        mark: String(mark + chunk.length),
      };
    },
    run: (_, part) => part,
  }),
  defineOperation('stopJob', {
    rule: signedIn,
    run(context) {
      const job = addressedJob(context, 'stop');
      if (isOver(job.state)) throw refusal(409, 'job_over', context.t('job.alreadyOver'));
      stopJob(context, job.id);
      return { msg: context.t('done') };
    },
  }),
  defineHtmlPage('GET', TASK_MONITOR_PATH, { rule: superAdmin, run: () => redirect(CONSOLE_BASE + JOB_QUEUE_PAGE) }),
];
