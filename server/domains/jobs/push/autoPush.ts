import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { isOver } from '@contract/jobs/jobs';
import { now } from '../../../engine/fields/common';
import type { Stored } from '../../../engine/models/tables';
import type { Condition } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { inTurns } from '../../../engine/work/turns';
import { sql } from '../../../storage/sql';
import { wholeSite } from '../../common/beyondScope';
import { IS_UNIX_LIKE } from '../../hosts/connect';
import { startTask } from '../tasks/startTask';
import { IS_QUEUED, isUnsettled, outcomesIn, recordPush } from './records';
import { type Holders, holdersOnAssets } from './usernames';

type SystemUser = Stored<'systemUsers'>;

/** One job takes no more, so that a grant of every host is neither one long write nor one huge job. */
export const LINKS_A_JOB = 1000;
const USERNAMES_A_JOB = 50_000;

const LINKS_A_STEP = 200;
const LOOK_INTERVAL = 250;

interface Link {
  /** Its `rowid`. */
  position: number;
  id: string;
  asset: string;
  username: string;
}

/** The links that are due next, with the usernames to push over each. */
interface Batch {
  links: (Link & { usernames: readonly string[] })[];
  /** The position of the last link that was looked at. */
  last: number;
  isFull: boolean;
}

const hasRecord = (condition: Condition): Condition =>
  sql`exists (select 1 from automatic_pushes where account = accounts.id and ${condition})`;

const PUSHES = { auto_push: true, protocol: 'ssh' } as const;

/** The next few links, whether due or not, so that a step is short however few are. */
function linksAfter(
  position: number,
  { id, date_updated: revision }: SystemUser,
  context: Context,
): (Link & { isDone: number; canStart: number })[] {
  const isDone = hasRecord(sql`revision = ${revision} and (date_retry is null or date_retry > ${now(context)})`);
  const isReachable = sql`exists (select 1 from assets
    where assets.id = accounts.asset and is_active and admin_user != ${id} and ${IS_UNIX_LIKE})`;
  return context.services.database.all(sql`
    select rowid as position, id, asset, username, ${isDone} as isDone, ${isReachable} and not ${hasRecord(IS_QUEUED)} as canStart
    from accounts where systemuser = ${id} and rowid > ${position} order by rowid limit ${sql.lit(LINKS_A_STEP)}`);
}

/** Whether somebody is granted a dynamic username that no push over the link has tried yet. */
function hasNewcomers({ id }: Link, usernames: readonly string[], context: Context): boolean {
  const tried = outcomesIn(context.records('automaticPushes').first({ account: id }));
  return usernames.some((username) => !tried.has(username));
}

async function findBatch(systemUser: SystemUser, after: number, context: Context): Promise<Batch> {
  const batch: Batch = { links: [], last: after, isFull: false };
  const holders: Holders | undefined = systemUser.username_same_with_user
    ? await holdersOnAssets(systemUser, context)
    : undefined;
  let usernameCount = 0;
  await inTurns(context, (later) => {
    const links = linksAfter(batch.last, systemUser, later);
    for (const link of links) {
      batch.last = link.position;
      if (!link.canStart) continue;
      const usernames = holders?.(link.asset, later) ?? [link.username || systemUser.username];
      if (usernames.length === 0 || (link.isDone && !(holders && hasNewcomers(link, usernames, later)))) continue;
      batch.links.push({ ...link, usernames });
      usernameCount += usernames.length;
      batch.isFull = batch.links.length >= LINKS_A_JOB || usernameCount >= USERNAMES_A_JOB;
      if (batch.isFull) return false;
    }
    return links.length === LINKS_A_STEP;
  });
  return batch;
}

/** Returns the job's id, if there is one: anything may have changed since the batch was found. */
function startBatch(seen: SystemUser, batch: Batch, context: Context): string | undefined {
  const { id, name, date_updated: revision } = seen;
  if (!context.records('systemUsers').first({ id, date_updated: revision, ...PUSHES })) return undefined;
  const ids = JSON.stringify(batch.links.map((link) => link.id));
  const present = new Set(
    context.records('accounts').ids(sql`id in (select value from json_each(${ids}))
      and (select is_active from assets where assets.id = accounts.asset) and not ${hasRecord(IS_QUEUED)}`),
  );
  const links = batch.links.filter((link) => present.has(link.id));
  if (links.length === 0) return undefined;
  const job = randomUUID();
  for (const link of links) {
    const earlier = context.records('automaticPushes').first({ account: link.id, revision });
    const known = outcomesIn(earlier);
    const outcomes = new Map(link.usernames.map((username) => [username, known.get(username) ?? 'waiting']));
    for (const [username, outcome] of outcomes) if (isUnsettled(outcome)) outcomes.set(username, 'waiting');
    // The retry is set now, so that it also follows a job that a restart cuts short.
    recordPush(context, outcomes, { account: link.id, revision, job, attempts: (earlier?.attempts ?? 0) + 1 });
  }
  const targets = links.map(({ asset }) => ({ asset, systemuser: id }));
  return startTask(context, 'push', { id, name }, targets, { id: job, pushMode: 'automatic' });
}

/** Waits for a job, and says whether it got to its last host. Its log grows all the time, so no event is worth hearing. */
async function hasRunThrough(job: string, context: Context): Promise<boolean> {
  for (;;) {
    await delay(LOOK_INTERVAL);
    const state = context.records('queuedJobs').find(job)?.state ?? 'stopped';
    if (isOver(state) || context.services.background.signal.aborted) return state === 'succeeded' || state === 'failed';
  }
}

/** Goes through a system user's links once. Each full job ends before the next starts, which leaves room for others. */
async function pushWhereDue(systemUser: SystemUser, context: Context): Promise<void> {
  for (let after = 0; ;) {
    const batch = await findBatch(systemUser, after, context);
    if (batch.links.length === 0 || context.services.background.signal.aborted) return;
    const job = context.transaction((later) => startBatch(systemUser, batch, later));
    if (!batch.isFull || !job || !(await hasRunThrough(job, context))) return;
    after = batch.last;
  }
}

/**
 * Pushes each system user that has `auto_push`: over new links, over all of them after an edit, for those who were
 * newly granted a dynamic username, and again where a push failed.
 */
export function pushWhatIsDue(context: Context): void {
  const { background } = context.services;
  for (const systemUser of wholeSite(context).records('systemUsers').all(PUSHES))
    context.afterCommit(() =>
      background.alone(`push/${systemUser.id}`, () => pushWhereDue(systemUser, context.within(systemUser.org_id))),
    );
}
