import { UNUSED_DAYS } from '@contract/access/findings';
import { DAY } from '../../engine/fields/common';
import { defineView, type Model } from '../../engine/models/model';
import { defineOperation, type Domain } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { applications } from '../applications/applications';
import { assets } from '../assets/assets';
import { systemUserRules } from '../assets/commandFilters';
import { nodes } from '../assets/nodes';
import { systemUsers } from '../assets/systemUsers';
import { groups } from '../identity/groups';
import { users } from '../identity/users';
import { usesKnownSince } from '../sessions/lastUses';
import { withLongLists } from './longLists';
import { snapshotParts } from './snapshot';

/** The base's filters and search are replaced, not inherited: they would let an auditor probe what is not shown. */
const unfiltered = (view: Model): Model => ({ ...view, filters: {} });

const rules = { list: auditor };

const reviewSnapshot = defineOperation('reviewSnapshot', {
  rule: auditor,
  run(context) {
    const { user, asset, application, evidence } = context.request.query;
    const { opening, lists } = snapshotParts(context, { user, asset, application, evidence });
    return withLongLists(context, opening, lists);
  },
});

const reviewUsage = defineOperation('reviewUsage', {
  rule: auditor,
  run(context) {
    const since = context.request.time - UNUSED_DAYS * DAY;
    const recent = context.records('lastUses').from(sql`time >= ${since}`);
    const live = context.records('sessions').from(sql`is_finished = 0`);
    const pairs = sql`select json_object('user', user, 'target', asset) as item
      from (select user, asset ${recent} union select user_id, asset_id ${live})`;
    return withLongLists(context, { knownSince: usesKnownSince(context) }, { pairs: [pairs] });
  },
});

export const reviewDomain: Domain = {
  models: [
    unfiltered(
      defineView('reviewUsers', users, { rules, expose: ['id', 'name', 'username'], search: ['name', 'username'] }),
    ),
    unfiltered(defineView('reviewGroups', groups, { rules, expose: ['id', 'name'], search: ['name'] })),
    unfiltered(defineView('reviewNodes', nodes, { rules, expose: ['id', 'full_value'], search: ['full_value'] })),
    unfiltered(
      defineView('reviewAssets', assets, { rules, expose: ['id', 'hostname', 'ip'], search: ['hostname', 'ip'] }),
    ),
    unfiltered(
      defineView('reviewApplications', applications, { rules, expose: ['id', 'name', 'type'], search: ['name'] }),
    ),
    unfiltered(
      defineView('reviewSystemUsers', systemUsers, {
        rules,
        expose: ['id', 'name', 'username', 'protocol'],
        search: ['name', 'username', 'protocol'],
      }),
    ),
    unfiltered(
      defineView('reviewCommandRules', systemUserRules, {
        rules,
        expose: ['id', 'filter', 'type', 'content', 'priority', 'action'],
        search: ['content'],
      }),
    ),
  ],
  routes: [reviewSnapshot, reviewUsage],
  capabilities: () => ['accessReview'],
};
