import type { SystemUserAssetRow } from '@contract/endpoints/assets';
import { formatWireTime } from '@contract/time/datetime';
import type { DerivedOf } from '../../engine/models/servedRows';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import { choice } from '../../engine/fields/scalars';
import type { Filter } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';

type Link = Stored<'accounts'>;

const state = choice('pushOutcome', ['pushed', 'waiting', 'failed', 'foreign', 'protected']);

const latestPush = ({ id }: Link, context: Context): Stored<'automaticPushes'> | undefined =>
  context.remember(`latestPush/${id}`, () => context.records('automaticPushes').first({ account: id }));

/** How the latest push over a link went. */
export const pushFacts = {
  push_state: {
    metadata: (context) => state.metadata(context),
    value: (link, context) => latestPush(link, context)?.state || null,
  },
  push_reason: computed((link, context) => latestPush(link, context)?.reason ?? ''),
  /** The usernames that a takeover would be about. */
  push_foreign: computed((link, context) =>
    (latestPush(link, context)?.outcomes ?? []).flatMap(({ username, outcome }) =>
      outcome === 'foreign' ? username : [],
    ),
  ),
  date_push_retry: computed((link, context) => {
    const push = latestPush(link, context);
    const isDue = push?.state === 'failed' && context.lookup('systemUsers', link.systemuser)?.auto_push;
    return isDue && push.date_retry ? formatWireTime(push.date_retry, context.request.zone) : null;
  }, 'datetime'),
} satisfies DerivedOf<SystemUserAssetRow, 'accounts'>;

export const pushFilters: Record<string, Filter> = {
  push_state: (wanted, context) =>
    sql`accounts.id in (select account from automatic_pushes where state = ${state.parse(wanted, context)})`,
};
