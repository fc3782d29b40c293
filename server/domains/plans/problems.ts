import type { Context } from '../../engine/requests/context';
import type { BaseRecord, Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { obstacleOnHosts } from '../jobs/queue/obstacles';
import type { Obstacle } from '../jobs/queue/schedules';

export const obstacleToAssetPlan = (plan: Stored<'assetPlans'>, context: Context): Obstacle | undefined =>
  obstacleOnHosts(plan, 'assets', context);

export function obstacleToAppPlan({ apps, system_users }: Stored<'appPlans'>, { t }: Context): Obstacle | undefined {
  if (apps.length === 0) return { field: 'apps', message: t('plan.noDatabase') };
  return system_users.length === 0 ? { field: 'system_users', message: t('plan.noSystemUser') } : undefined;
}

/** It is counted anew, so a retry that works clears it. */
export function lastFailureOfPlan({ id }: BaseRecord, context: Context): string | undefined {
  const run = context.records('planExecutions').first(sql`plan = ${id} and date_finished is not null`);
  if (!run) return undefined;
  const subtasks = context.records('planSubtasks');
  const hasFailed = sql`execution = ${run.id} and not is_success and date_finished is not null`;
  const example = subtasks.first(hasFailed);
  if (!example) return undefined;
  return context.t('plan.lastRunFailed', {
    failed: subtasks.count(hasFailed),
    total: subtasks.count({ execution: run.id }),
    cause: context.t('job.remark', { name: example.target_name, remark: example.reason }),
  });
}
