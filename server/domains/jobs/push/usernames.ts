import { allOf, anyOf, type Condition, equals } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import type { Stored } from '../../../engine/models/tables';
import { JobFailure } from '../../../engine/work/jobFailure';
import { sql } from '../../../storage/sql';
import { isUnderAnyNode } from '../../assets/nodePaths';
import { assetGrants, reachesAssets } from '../../permissions/assetPermissions';
import { claimFor } from '../../hosts/logins';

type SystemUser = Stored<'systemUsers'>;

const liveGrantsOf = ({ id }: SystemUser, context: Context): Condition =>
  allOf([assetGrants.isLive(context), assetGrants.has('system_users', equals('systemuser', id))]);

const holdersOf = (rules: Condition, context: Context): string[] =>
  context
    .records('users')
    .all(allOf([sql`is_active`, assetGrants.holders(rules)]))
    .map(({ username }) => username);

/** A dynamic system user stands for everybody who is granted it on the asset. */
export function usernamesOf(systemUser: SystemUser, asset: Stored<'assets'>, context: Context): string[] {
  if (!systemUser.username_same_with_user) return [claimFor(context, asset, systemUser).account.username];
  const onAsset = reachesAssets(equals('assets.id', asset.id), context);
  const holders = holdersOf(allOf([liveGrantsOf(systemUser, context), onAsset]), context);
  if (holders.length === 0) throw new JobFailure(context.t('task.nobodyGranted'));
  return holders;
}

/** The same for all assets at once, by their ids. It takes two queries for each grant, and none for each asset. */
export function holdersByAsset(systemUser: SystemUser, context: Context): Map<string, string[]> {
  const byAsset = new Map<string, string[]>();
  for (const id of context.records('assetPermissions').ids(liveGrantsOf(systemUser, context))) {
    const rule = equals('asset_permissions.id', id);
    const holders = holdersOf(rule, context);
    if (holders.length === 0) continue;
    const covered = anyOf([
      sql`assets.id in (${assetGrants.membersOf('assets', 'asset', rule)})`,
      isUnderAnyNode(assetGrants.membersOf('nodes', 'node', rule)),
    ]);
    for (const asset of context.records('assets').ids(covered)) {
      const others = byAsset.get(asset);
      byAsset.set(asset, others ? [...new Set([...others, ...holders])] : holders);
    }
  }
  return byAsset;
}
