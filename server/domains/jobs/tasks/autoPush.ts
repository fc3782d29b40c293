import { sql } from 'kysely';
import type { Context } from '../../../engine/context';
import { reference } from '../../../engine/fields/relations';
import { datetime } from '../../../engine/fields/scalars';
import { defineModel } from '../../../engine/model';
import { isUnixLike } from '../reach/connect';
import { startTask } from './startTask';

const fields = {
  account: reference('accounts'),
  /** The system user's `date_updated` when the push was started. */
  revision: datetime(),
};

declare module '../../../engine/tables' {
  interface Tables {
    automaticPushes: typeof fields;
  }
}

export const automaticPushes = defineModel('automaticPushes', { scope: 'org', fields, describe: false });

/**
 * Pushes a system user that has `auto_push` to the assets that it was newly linked to, and to all of them after an
 * edit. Each is tried once: a failure shows among the tasks, and is not repeated every minute.
 */
export function pushWhatIsNew(context: Context): void {
  for (const systemUser of context.unscoped().records('systemUsers').all({ auto_push: true, protocol: 'ssh' })) {
    const { id, name, org_id, date_updated: revision } = systemUser;
    const home = context.within(org_id);
    const accounts = home.records('accounts').all(sql`systemuser = ${id}
      and exists (select 1 from assets where assets.id = accounts.asset and is_active and admin_user != ${id})
      and not exists (select 1 from automatic_pushes where account = accounts.id and revision = ${revision})`);
    for (const { id: account } of accounts) {
      home.records('automaticPushes').erase({ account });
      home.records('automaticPushes').insert({ account, revision });
    }
    const targets = accounts
      .filter(({ asset }) => isUnixLike(home.records('assets').get(asset), home))
      .map(({ asset }) => ({ asset, systemuser: id }));
    if (targets.length > 0) startTask(home, 'push', { id, name }, targets);
  }
}
