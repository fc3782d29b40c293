import { UNUSED_DAYS } from '@contract/access/findings';
import type { ResourceName } from '@contract/endpoints';
import { DAY } from '../../engine/fields/common';
import { defineView, type Model } from '../../engine/models/model';
import { defineOperation, type Domain } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import type { TableName } from '../../engine/models/tables';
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
import { answerSnapshot } from './snapshot';

/** The base's filters and search are replaced, not inherited: they would let an auditor probe what is not shown. */
function namesOf(name: ResourceName, base: Model, shown: readonly string[], search = shown): Model {
  const view = defineView<TableName>(name, base, { rules: { list: auditor }, expose: ['id', ...shown], search });
  return { ...view, filters: {} };
}

const reviewSnapshot = defineOperation('reviewSnapshot', {
  rule: auditor,
  run(context) {
    const { user, asset, application } = context.request.query;
    return answerSnapshot(context, { user, asset, application });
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
    namesOf('reviewUsers', users, ['name', 'username']),
    namesOf('reviewGroups', groups, ['name']),
    namesOf('reviewNodes', nodes, ['full_value']),
    namesOf('reviewAssets', assets, ['hostname', 'ip']),
    namesOf('reviewApplications', applications, ['name', 'type'], ['name']),
    namesOf('reviewSystemUsers', systemUsers, ['name', 'username', 'protocol']),
    namesOf('reviewCommandRules', systemUserRules, ['filter', 'type', 'content', 'priority', 'action'], ['content']),
  ],
  routes: [reviewSnapshot, reviewUsage],
  capabilities: () => ['accessReview'],
};
