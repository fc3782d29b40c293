import type { AccessSnapshot } from '@contract/access/snapshot';
import { UNUSED_DAYS, type Usage } from '@contract/access/findings';
import type { ResourceName } from '@contract/endpoints';
import { DAY } from '../../engine/fields/common';
import { DeferredReply } from '../../engine/requests/deferredReply';
import { defineView, type Model } from '../../engine/models/model';
import { defineOperation, type Domain } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import type { TableName } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { applications } from '../applications/applications';
import { assets } from '../assets/assets';
import { systemUserRules } from '../assets/commandFilters';
import { systemUsers } from '../assets/systemUsers';
import { isOnlyGuestOfCaller } from '../identity/guests';
import { users } from '../identity/users';
import { readSnapshot } from '../permissions/snapshot';
import { isLockedOut } from '../signIn/lockout';
import { lastUses, usesKnownSince } from './lastUses';

/** The base's filters and search are replaced, not inherited: they would let an auditor probe what is not shown. */
function namesOf(name: ResourceName, base: Model, shown: readonly string[], search = shown): Model {
  const view = defineView<TableName>(name, base, { rules: { list: auditor }, expose: ['id', ...shown], search });
  return { ...view, filters: {} };
}

const reviewSnapshot = defineOperation('reviewSnapshot', {
  rule: auditor,
  run(context) {
    const { user, asset, application } = context.request.query;
    const finish = readSnapshot(context, { user, asset, application });
    const subject = user ? context.unscoped().records('users').get(user) : undefined;
    const isLocked =
      subject && !isOnlyGuestOfCaller(subject, context) ? isLockedOut(context, 'user', subject.username) : undefined;
    return new DeferredReply(async (): Promise<AccessSnapshot> => {
      const snapshot = await finish();
      return { ...snapshot, people: snapshot.people.map((person) => ({ ...person, isLockedOut: isLocked })) };
    });
  },
});

const reviewUsage = defineOperation('reviewUsage', {
  rule: auditor,
  run(context) {
    const since = context.request.time - UNUSED_DAYS * DAY;
    const recent = context.records('lastUses').from(sql`time >= ${since}`);
    const live = context.records('sessions').from(sql`is_finished = 0`);
    const knownSince = usesKnownSince(context);
    return new DeferredReply(async (): Promise<Usage> => {
      const rows = await context.services.readers.all(
        sql`select user, asset ${recent} union select user_id, asset_id ${live}`,
      );
      return { knownSince, pairs: rows.map((row) => ({ user: String(row.user), target: String(row.asset) })) };
    });
  },
});

export const reviewDomain: Domain = {
  models: [
    lastUses,
    namesOf('reviewUsers', users, ['name', 'username']),
    namesOf('reviewAssets', assets, ['hostname', 'ip']),
    namesOf('reviewApplications', applications, ['name', 'type'], ['name']),
    namesOf('reviewSystemUsers', systemUsers, ['name', 'username', 'protocol']),
    namesOf('reviewCommandRules', systemUserRules, ['filter', 'type', 'content', 'priority', 'action'], ['content']),
  ],
  routes: [reviewSnapshot, reviewUsage],
  capabilities: () => ['accessReview'],
};
