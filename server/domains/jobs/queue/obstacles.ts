import { allOf, type Condition, isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { sql } from '../../../storage/sql';
import { assetRowsUnder } from '../../assets/nodePaths';
import { IS_UNIX_LIKE } from '../../hosts/connect';
import type { Obstacle } from './schedules';

/** What keeps a job from running on these assets and nodes, if anything. It stops at the first that fits. */
export function obstacleOnHosts(
  { assets = [], nodes }: { assets?: readonly string[]; nodes: readonly string[] },
  field: string,
  context: Context,
): Obstacle | undefined {
  const records = context.records('assets');
  const rowsUnder = assetRowsUnder(context.records('nodes').select('id', isIn('nodes.id', nodes)));
  const hasAny = (condition?: Condition): boolean => {
    const fitting = (which: Condition): Condition => records.select('id', allOf([which, sql`is_active`, condition]));
    // With `in`, all that lie under the nodes would be listed before the first is looked at.
    const found = sql`select 1 where exists (${fitting(isIn('assets.id', assets))})
      or exists (select 1 from (${rowsUnder}) as under where exists (${fitting(sql`assets.rowid = under.asset_row`)}))`;
    return context.services.database.all(found).length > 0;
  };
  if (hasAny(IS_UNIX_LIKE)) return undefined;
  return { field, message: context.t(hasAny() ? 'host.needsCore' : 'task.noTargets') };
}
