import type { ApprovalRule, Target } from '@contract/access/snapshot';
import { approvalFor, isEmergency, judgeAccess, type Rules, type Verdict } from '@contract/access/verdict';
import { allOf, type Condition, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { findReferenced, referenced } from '../common/beyondScope';
import { assetGrants, reachesAssets } from './assetPermissions';
import { approvalRuleOf, nodeKeys, personOf, readAssetGrants, systemUserOf, targetOfAsset } from './snapshot';

/** The part of the asset's organisation that can bear on it, for whoever holds the rules that `held` picks. */
export function rulesAbout(
  asset: Stored<'assets'>,
  held: Condition,
  context: Context,
): { target: Target; rules: Rules } {
  const home = context.within(asset.org_id);
  const grants = readAssetGrants(home, allOf([held, reachesAssets(equals('assets.id', asset.id), home)]), asset.id);
  const named = grants.flatMap(({ systemUsers }) => systemUsers);
  return {
    target: targetOfAsset(asset, nodeKeys(home, asset.nodes)),
    rules: {
      time: context.request.time,
      grants,
      systemUsers: home.records('systemUsers').all(isIn('system_users.id', named)).map(systemUserOf),
      approvalRules: home.records('assetLoginRules').all().map(approvalRuleOf),
    },
  };
}

/**
 * Whether a user may connect to an asset now, and as whom. Whatever opens a connection for a person asks this.
 * An unknown id is as good as no rule, so that the answer does not tell which assets exist.
 */
export function accessTo(context: Context, userId: string, assetId: string): Verdict {
  const user = findReferenced(context, 'users', userId);
  const asset = findReferenced(context, 'assets', assetId);
  if (!user || !asset) return { logins: [], obstacles: [{ reason: 'noRule' }] };
  const { target, rules } = rulesAbout(asset, assetGrants.heldByUsers(sql`${userId}`), context);
  return judgeAccess(personOf(user), target, rules);
}

export function hasEmergencyAccess(context: Context, userId: string, assetId: string, systemUserId: string): boolean {
  const { logins } = accessTo(context, userId, assetId);
  return logins.some((login) => login.systemUser.id === systemUserId && isEmergency(login));
}

/** The rule that holds a connection which signs in as `username`. An account or a manual login may bring its own. */
export function approvalToConnect(
  context: Context,
  userId: string,
  asset: Stored<'assets'>,
  systemUser: Stored<'systemUsers'>,
  username: string,
): ApprovalRule | undefined {
  const home = context.within(asset.org_id);
  const person = personOf(referenced(context, 'users', userId));
  const approvalRules = home.records('assetLoginRules').all().map(approvalRuleOf);
  const target = targetOfAsset(asset, nodeKeys(home, asset.nodes));
  const rule = approvalFor(person, target, systemUserOf(systemUser), { approvalRules }, username);
  return rule && !hasEmergencyAccess(context, userId, asset.id, systemUser.id) ? rule : undefined;
}
