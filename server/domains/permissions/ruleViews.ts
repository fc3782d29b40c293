import type { ResourceName } from '@contract/endpoints';
import { allOf, type Condition, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import { defineView, type Model } from '../../engine/models/model';
import { admin } from '../../engine/requests/rules';
import type { BaseRecord, TableName } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { assets } from '../assets/assets';
import { groups } from '../identity/groups';
import { users } from '../identity/users';
import { assetGrants, assetPermissions, reachesAssets } from './assetPermissions';
import { assetsOfRules } from './grantedAccess';

const rules = { list: admin };

/** A list of `{key, key_display}` rows: everything that one rule covers. */
export function coverageView(
  name: ResourceName,
  base: Model,
  key: string,
  where: (context: Context) => Condition,
): Model {
  return defineView<TableName>(name, base, {
    rules,
    where,
    expose: [key, `${key}_display`],
    derived: {
      [key]: computed<BaseRecord>(({ id }) => id),
      [`${key}_display`]: computed<BaseRecord>(({ id }, context) => context.describe(base.tableName, id)),
    },
  });
}

const ruleInPath = (context: Context): Condition =>
  equals('asset_permissions.id', context.records('assetPermissions').get(context.parameter('permission')).id);

/** Expired and inactive rules count too, as on a core. So these lists do not say who can connect. */
const rulesOfAsset = (context: Context): Condition =>
  reachesAssets(equals('assets.id', context.records('assets').get(context.parameter('asset')).id), context);

export const ruleViews: Model[] = [
  coverageView('assetPermissionAllUsers', users, 'user', (context) => assetGrants.holders(ruleInPath(context))),
  coverageView('assetPermissionAllAssets', assets, 'asset', (context) => assetsOfRules(ruleInPath(context))),
  defineView<'users'>('assetUsers', users, { rules, where: (context) => assetGrants.holders(rulesOfAsset(context)) }),
  defineView<'groups'>('assetGroups', groups, {
    rules,
    where: (context) => sql`groups.id in (${assetGrants.membersOf('groups', 'usergroup', rulesOfAsset(context))})`,
  }),
  defineView<'assetPermissions'>('assetUserRules', assetPermissions, {
    rules,
    where: (context) => allOf([rulesOfAsset(context), assetGrants.heldByUsers(sql`${context.parameter('user')}`)]),
  }),
  defineView<'assetPermissions'>('assetGroupRules', assetPermissions, {
    rules,
    where: (context) =>
      allOf([rulesOfAsset(context), assetGrants.has('groups', equals('usergroup', context.parameter('group')))]),
  }),
];
