import { endOfAccess } from '@contract/access/grants';
import { allOf, type Condition, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { assetRowsUnder } from '../assets/nodePaths';
import { acrossCallersOrganisations } from '../common/beyondScope';
import { assetGrants, reachesAssets } from './assetPermissions';

/** Picks the assets that some rules name, directly or through a node. */
export function assetsOfRules(rules: Condition): Condition {
  // One list, where two conditions joined by OR would have the planner go through every asset.
  return sql`assets.rowid in (
    select rowid from assets where id in (${assetGrants.membersOf('assets', 'asset', rules)})
    union all ${assetRowsUnder(assetGrants.membersOf('nodes', 'node', rules))})`;
}

/** What one user or group can reach now. It is computed from the rules each time, so a change applies at once. */
export class GrantedAccess {
  readonly liveRules: Condition;

  private constructor(
    readonly context: Context,
    readonly heldRules: Condition,
    readonly userId?: string,
  ) {
    this.liveRules = allOf([heldRules, assetGrants.isLive(context)]);
  }

  /** Across all of the caller's organisations. */
  static ofCaller(context: Context): GrantedAccess {
    return new GrantedAccess(
      acrossCallersOrganisations(context),
      assetGrants.heldByUsers(sql`${context.caller.id}`),
      context.caller.id,
    );
  }

  static ofUserInPath(context: Context): GrantedAccess {
    const { id } = context.records('users').get(context.parameter('user'));
    return new GrantedAccess(context, assetGrants.heldByUsers(sql`${id}`), id);
  }

  static ofGroupInPath(context: Context): GrantedAccess {
    const { id } = context.records('groups').get(context.parameter('group'));
    return new GrantedAccess(context, assetGrants.has('groups', equals('usergroup', id)));
  }

  get assets(): Condition {
    return assetsOfRules(this.liveRules);
  }

  get favouriteAssets(): Condition {
    return allOf([this.assets, sql`assets.id in (select asset from favourites where owner = ${this.userId ?? ''})`]);
  }

  /** Rules that start later count when they leave no gap. A user's own expiry ends everything. */
  endOfAccessTo(assetId: string): number | undefined {
    const { context } = this;
    const rules = context
      .records('assetPermissions')
      .all(allOf([this.heldRules, sql`is_active`, reachesAssets(equals('assets.id', assetId), context)]));
    const end = endOfAccess(rules, context.request.time);
    return end && Math.min(end, context.lookup('users', this.userId ?? '')?.date_expired ?? Infinity);
  }
}
