// Takes away the links of a system user that is being deleted, of which there can be one for every asset.
import { isIn } from '../../engine/queries/conditions';
import { inSet } from '../../engine/records/sets';
import type { Context } from '../../engine/requests/context';
import { inTurns } from '../../engine/work/turns';
import { wholeSite } from '../common/beyondScope';
import { readState, storeState } from '../settings/serverState';
import { LINKS_A_STATEMENT } from './linking';

/** So many go in the deletion's own transaction. */
export const MOST_UNLINKED_AT_ONCE = 100_000;

/** The name of the row among the settings that lists deletions under way, so that a restart finishes them. */
const BEGUN = 'DELETIONS_BEGUN';

function readBegun(context: Context): string[] {
  return readState<string[]>(context, BEGUN) ?? [];
}

function storeBegun(context: Context, ids: readonly string[]): void {
  storeState(context, BEGUN, ids.length > 0 ? ids : undefined);
}

/** For the transaction that deletes the system user. */
export function unlinkEverywhere(context: Context, systemuser: string): void {
  while (context.records('accounts').eraseSome({ systemuser }, LINKS_A_STATEMENT) > 0);
  inSet(BEGUN, systemuser, (ids) => {
    const deleted = new Set(ids);
    storeBegun(
      context,
      readBegun(context).filter((id) => !deleted.has(id)),
    );
  });
}

/** Where there are too many links for that transaction, they go before it, in turns. */
export async function unlinkAhead(systemUserIds: readonly string[], context: Context): Promise<void> {
  const links = isIn('systemuser', systemUserIds);
  const beyond = { order: 'systemuser', offset: MOST_UNLINKED_AT_ONCE, limit: 1 };
  if (context.records('accounts').all(links, beyond).length === 0) return;
  context.transaction((now) => storeBegun(now, [...new Set([...readBegun(now), ...systemUserIds])]));
  await inTurns(context, (now) => now.records('accounts').eraseSome(links, LINKS_A_STATEMENT) > 0);
}

/** Nobody is served yet, so nobody waits. */
export function finishDeletions(context: Context): void {
  const records = wholeSite(context).records('systemUsers');
  records.removeAll(records.all(isIn('id', readBegun(context))));
}
