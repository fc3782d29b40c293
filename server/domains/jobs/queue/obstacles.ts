import { allOf, anyOf, type Condition, isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { sql } from '../../../storage/sql';
import { isUnderAnyNode } from '../../assets/nodePaths';
import { IS_UNIX_LIKE } from '../../hosts/connect';
import type { Obstacle } from './schedules';

/** What keeps a job from running on these assets and nodes, if anything. It reads at most two assets. */
export function obstacleOnHosts(
  { assets = [], nodes }: { assets?: readonly string[]; nodes: readonly string[] },
  field: string,
  context: Context,
): Obstacle | undefined {
  const records = context.records('assets');
  const covered = anyOf([
    isIn('assets.id', assets),
    isUnderAnyNode(context.records('nodes').select('id', isIn('nodes.id', nodes))),
  ]);
  const hasAny = (condition?: Condition): boolean =>
    context.services.database.all(sql`${records.select('id', allOf([covered, sql`is_active`, condition]))} limit 1`)
      .length > 0;
  if (hasAny(IS_UNIX_LIKE)) return undefined;
  return { field, message: context.t(hasAny() ? 'host.needsCore' : 'task.noTargets') };
}
