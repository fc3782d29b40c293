import type { ApprovalRule } from '@contract/access/snapshot';
import { approvalFor, isEmergency, judgeAccess, type Rules, type Verdict } from '@contract/access/verdict';
import { allOf, type Condition, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { allReferenced, findReferenced, referenced } from '../common/beyondScope';
import { assetGrants, reachesAssets } from './assetPermissions';
import { approvalRuleOf, nodeKeys, personOf, readAssetGrants, systemUserOf, targetOfAsset } from './snapshot';

/** The part of the organisation that can bear on some of its assets, for whoever holds the rules that `held` picks. */
export function rulesAbout(assetIds: readonly string[], held: Condition, home: Context): Rules {
  const grants = readAssetGrants(home, allOf([held, reachesAssets(isIn('assets.id', assetIds), home)]), assetIds);
  const named = grants.flatMap(({ systemUsers }) => systemUsers);
  return {
    time: home.request.time,
    grants,
    systemUsers: home.records('systemUsers').all(isIn('system_users.id', named)).map(systemUserOf),
    approvalRules: home.records('assetLoginRules').all().map(approvalRuleOf),
  };
}

/** What `accessTo` says of each asset that exists, by its id. The rules are read once for each organisation. */
export function accessToEach(context: Context, userId: string, assetIds: readonly string[]): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>();
  const user = findReferenced(context, 'users', userId);
  if (!user) return verdicts;
  const person = personOf(user);
  const all = allReferenced(context, context.modelOf('assets'), assetIds) as Stored<'assets'>[];
  for (const organisationId of new Set(all.map(({ org_id }) => org_id))) {
    const home = context.within(organisationId);
    const assets = all.filter(({ org_id }) => org_id === organisationId);
    const rules = rulesAbout(
      assets.map(({ id }) => id),
      assetGrants.heldByUsers(sql`${userId}`),
      home,
    );
    const keysOf = nodeKeys(
      home,
      assets.flatMap(({ nodes }) => nodes),
    );
    for (const asset of assets) verdicts.set(asset.id, judgeAccess(person, targetOfAsset(asset, keysOf), rules));
  }
  return verdicts;
}

/**
 * Whether a user may connect to an asset now, and as whom. Whatever opens a connection for a person asks this.
 * An unknown id is as good as no rule, so that the answer does not tell which assets exist.
 */
export function accessTo(context: Context, userId: string, assetId: string): Verdict {
  const [verdict] = accessToEach(context, userId, [assetId]).values();
  return verdict ?? { logins: [], obstacles: [{ reason: 'noRule' }] };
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
