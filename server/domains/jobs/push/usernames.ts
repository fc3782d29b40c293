import { allOf, type Condition, equals } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import type { Stored } from '../../../engine/models/tables';
import { JobFailure } from '../../../engine/work/jobFailure';
import { inTurns } from '../../../engine/work/turns';
import { sql } from '../../../storage/sql';
import { lineageOf } from '../../assets/nodePaths';
import { assetGrants, reachesAssets } from '../../permissions/assetPermissions';
import { claimFor } from '../../hosts/logins';

type SystemUser = Stored<'systemUsers'>;

const liveGrantsOf = ({ id }: SystemUser, context: Context): Condition =>
  allOf([assetGrants.isLive(context), assetGrants.has('system_users', equals('systemuser', id))]);

function holdersOf(rules: Condition, context: Context): string[] {
  const users = context.records('users');
  const holders = users.select('username', allOf([sql`is_active`, assetGrants.holders(rules)]));
  return context.services.database
    .all(sql`${holders} order by ${users.orderBy(users.model.order ?? 'id')}`)
    .map(({ username }) => String(username));
}

/** A dynamic system user stands for everybody who is granted it on the asset. */
export function usernamesOf(systemUser: SystemUser, asset: Stored<'assets'>, context: Context): string[] {
  if (!systemUser.username_same_with_user) return [claimFor(context, asset, systemUser).account.username];
  const onAsset = reachesAssets(equals('assets.id', asset.id), context);
  const holders = holdersOf(allOf([liveGrantsOf(systemUser, context), onAsset]), context);
  if (holders.length === 0) throw new JobFailure(context.t('task.nobodyGranted'));
  return holders;
}

export type Holders = (assetId: string, context: Context) => readonly string[];

/** The same for many assets. It reads each grant once, in turns, and after that only where each asset lies. */
export async function holdersOnAssets(systemUser: SystemUser, context: Context): Promise<Holders> {
  const rules = context.records('assetPermissions').ids(liveGrantsOf(systemUser, context));
  /** For an asset's id or a node's key: the holders of each grant that names it. */
  const named = new Map<string, string[][]>();
  await inTurns(context, (later) => {
    const id = rules.pop();
    if (!id) return false;
    const rule = equals('asset_permissions.id', id);
    const holders = holdersOf(rule, later);
    const places = later.services.database.all<{ place: string }>(sql`
      select key as place from nodes where id in (${assetGrants.membersOf('nodes', 'node', rule)})
      union all ${assetGrants.membersOf('assets', 'asset', rule)}`);
    for (const { place } of places) named.set(place, [...(named.get(place) ?? []), holders]);
    return true;
  });
  return (assetId, { services }) => {
    const keys = services.database.all<{ key: string }>(
      sql`select key from node_assets join nodes on nodes.id = node where asset = ${assetId}`,
    );
    const places = [assetId, ...keys.flatMap(({ key }) => lineageOf(key))];
    return [...new Set(places.flatMap((place) => named.get(place) ?? []).flat())];
  };
}
