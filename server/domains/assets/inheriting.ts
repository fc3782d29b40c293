// An asset that enters a node gets the node's system users.
import { isIn } from '../../engine/queries/conditions';
import { asSets, inSet } from '../../engine/records/sets';
import type { Context, Request, Services } from '../../engine/requests/context';
import { ROWS_AT_ONCE } from '../../engine/requests/longAnswers';
import { canFollowUp, followUp } from '../../engine/work/followUps';
import { systemContext } from '../../engine/work/system';
import { inTurns } from '../../engine/work/turns';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { readState, storeState } from '../settings/serverState';
import { systemUsersOf } from './linking';
import { linkSoon } from './owedLinks';

/** A request's own transaction makes no more links than this. It is answered once the rest are made, in turns. */
export const MOST_INHERITED_AT_ONCE = 1000;

/** The name of the row among the settings that says where those go on, so that a restart finishes them. */
const OWED = 'INHERITANCE_OWED';

/** The id of the first link between a node and an asset that is still to be looked at. All later ones are too. */
interface Owed {
  from: number;
}

const linksAsked = new WeakMap<Request, number>();

function takeStep(context: Context): boolean {
  const owed = readState<Owed>(context, OWED);
  if (!owed) return false;
  const entered = wholeSite(context)
    .records('nodeAssets')
    .all(sql`node_assets.id >= ${owed.from}`, { limit: ROWS_AT_ONCE });
  asSets(() => {
    for (const { org_id, node, asset } of entered) inheritAccounts(context.within(org_id), node, asset);
  });
  const last = entered[ROWS_AT_ONCE - 1];
  storeState(context, OWED, last && { from: Number(last.id) + 1 });
  return last !== undefined;
}

export function finishInheriting(services: Services): Promise<void> {
  return inTurns(systemContext(services), takeStep);
}

function owe(context: Context, nodeId: string, assetIds: readonly string[]): void {
  const links = context.records('nodeAssets').ids(sql`node = ${nodeId} and ${isIn('asset', assetIds)}`);
  const from = Math.min(...links.map(Number));
  if (from < (readState<Owed>(context, OWED)?.from ?? Infinity)) storeState(context, OWED, { from });
}

function inherit(context: Context, nodeId: string, assetIds: readonly string[]): void {
  const systemUserIds = systemUsersOf(nodeId, context);
  if (systemUserIds.length === 0) return;
  const before = linksAsked.get(context.request) ?? 0;
  const total = before + assetIds.length * systemUserIds.length;
  linksAsked.set(context.request, total);
  if (total <= MOST_INHERITED_AT_ONCE || !canFollowUp(context))
    return linkSoon(context, { systemUsers: systemUserIds, assets: assetIds });
  owe(context, nodeId, assetIds);
  followUp(context, finishInheriting);
}

export function inheritAccounts(context: Context, nodeId: string, assetId: string): void {
  inSet(`entered/${nodeId}`, assetId, (assetIds) => inherit(context, nodeId, assetIds));
}
