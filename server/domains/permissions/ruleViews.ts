import { allOf, type Condition, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import { type Computed, defineView, type Model } from '../../engine/models/model';
import { admin } from '../../engine/requests/rules';
import type { BaseRecord, TableName } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { assets } from '../assets/assets';
import { groups } from '../identity/groups';
import { users } from '../identity/users';
import { assetGrants, assetPermissions, reachesAssets } from './assetPermissions';
import { assetsOfRules } from './grantedAccess';

const rules = { list: admin };

// A list of everything that one rule covers has rows of `{key, key_display}`.

export const ownId = computed(({ id }: BaseRecord) => id);

export const ownName = (table: TableName): Computed<BaseRecord, string> =>
  computed(({ id }, context) => context.describe(table, id));

export const coveredUsers = {
  rules,
  expose: ['user', 'user_display'],
  derived: { user: ownId, user_display: ownName('users') },
} as const;

const ruleInPath = (context: Context): Condition =>
  equals('asset_permissions.id', context.records('assetPermissions').get(context.parameter('permission')).id);

/** Expired and inactive rules count too, as on a core. So these lists do not say who can connect. */
const rulesOfAsset = (context: Context): Condition =>
  reachesAssets(equals('assets.id', context.records('assets').get(context.parameter('asset')).id), context);

export const ruleViews: Model[] = [
  defineView('assetPermissionAllUsers', users, {
    ...coveredUsers,
    where: (context) => assetGrants.holders(ruleInPath(context)),
  }),
  defineView('assetPermissionAllAssets', assets, {
    rules,
    where: (context) => assetsOfRules(ruleInPath(context)),
    expose: ['asset', 'asset_display'],
    derived: { asset: ownId, asset_display: ownName('assets') },
  }),
  defineView('assetUsers', users, { rules, where: (context) => assetGrants.holders(rulesOfAsset(context)) }),
  defineView('assetGroups', groups, {
    rules,
    where: (context) => sql`groups.id in (${assetGrants.membersOf('groups', 'usergroup', rulesOfAsset(context))})`,
  }),
  defineView('assetUserRules', assetPermissions, {
    rules,
    where: (context) => allOf([rulesOfAsset(context), assetGrants.heldByUsers(sql`${context.parameter('user')}`)]),
  }),
  defineView('assetGroupRules', assetPermissions, {
    rules,
    where: (context) =>
      allOf([rulesOfAsset(context), assetGrants.has('groups', equals('usergroup', context.parameter('group')))]),
  }),
];
