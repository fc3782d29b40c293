import { randomUUID } from 'node:crypto';
import { allOf, type Condition, isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { now } from '../../../engine/fields/common';
import type { Stored } from '../../../engine/models/tables';
import { sql } from '../../../storage/sql';
import { wholeSite } from '../../common/beyondScope';
import { IS_UNIX_LIKE } from '../../hosts/connect';
import { startTask } from '../tasks/startTask';
import { IS_QUEUED, isUnsettled, outcomesIn, recordPush } from './records';
import { holdersByAsset } from './usernames';

type SystemUser = Stored<'systemUsers'>;

const hasRecord = (condition: Condition): Condition =>
  sql`exists (select 1 from automatic_pushes where account = accounts.id and ${condition})`;

/** The links over which somebody is granted a dynamic username that no push has tried yet. */
function linksWithNewcomers({ id }: SystemUser, holders: ReadonlyMap<string, string[]>, context: Context): string[] {
  const rows = context.services.database.all<{ id: string; asset: string; tried: string }>(
    sql`select accounts.id, asset, (select json_group_array(value ->> 'username') from json_each(outcomes)) as tried
      from accounts join automatic_pushes on account = accounts.id where systemuser = ${id}`,
  );
  return rows.flatMap((row) => {
    const tried = new Set(JSON.parse(row.tried) as string[]);
    return holders.get(row.asset)?.some((username) => !tried.has(username)) ? row.id : [];
  });
}

function pushWhereDue(systemUser: SystemUser, context: Context): void {
  const { id, name, date_updated: revision } = systemUser;
  const holders = systemUser.username_same_with_user ? holdersByAsset(systemUser, context) : undefined;
  const isDone = hasRecord(sql`revision = ${revision} and (date_retry is null or date_retry > ${now(context)})`);
  const links = context.records('accounts').all(
    allOf([
      sql`systemuser = ${id}`,
      holders && isIn('asset', [...holders.keys()]),
      sql`not ${isDone} or ${isIn('accounts.id', holders ? linksWithNewcomers(systemUser, holders, context) : [])}`,
      sql`not ${hasRecord(IS_QUEUED)}`,
      sql`exists (select 1 from assets
        where assets.id = accounts.asset and is_active and admin_user != ${id} and ${IS_UNIX_LIKE})`,
    ]),
  );
  if (links.length === 0) return;
  const job = randomUUID();
  for (const link of links) {
    const earlier = context.records('automaticPushes').first({ account: link.id, revision });
    const known = outcomesIn(earlier);
    const usernames = holders?.get(link.asset) ?? [link.username || systemUser.username];
    const outcomes = new Map(usernames.map((username) => [username, known.get(username) ?? 'waiting']));
    for (const [username, outcome] of outcomes) if (isUnsettled(outcome)) outcomes.set(username, 'waiting');
    // The retry is set now, so that it also follows a job that a restart cuts short.
    recordPush(context, outcomes, { account: link.id, revision, job, attempts: (earlier?.attempts ?? 0) + 1 });
  }
  const targets = links.map(({ asset }) => ({ asset, systemuser: id }));
  startTask(context, 'push', { id, name }, targets, { id: job, pushMode: 'automatic' });
}

/**
 * Pushes each system user that has `auto_push`: over new links, over all of them after an edit, for those who were
 * newly granted a dynamic username, and again where a push failed.
 */
export function pushWhatIsDue(context: Context): void {
  for (const systemUser of wholeSite(context).records('systemUsers').all({ auto_push: true, protocol: 'ssh' }))
    pushWhereDue(systemUser, context.within(systemUser.org_id));
}
