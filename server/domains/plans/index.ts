import { sql } from 'kysely';
import type { Domain } from '../../engine/route';
import { runWhatIsDue } from '../jobs/queue/schedules';
import { keptSince } from '../settings/retention';
import { executionModels, retryRoutes, runViews } from './executions';
import { memberRoutes, memberViews } from './members';
import { planModels } from './models';
import { markInterruptedChanges } from './run';

export const plansDomain: Domain = {
  models: [...planModels, ...memberViews, ...executionModels],
  routes: [...memberRoutes, ...retryRoutes],
  start: markInterruptedChanges,
  everyMinute(context) {
    for (const table of ['assetPlans', 'appPlans'] as const)
      runWhatIsDue(context, table, (plan, home) => home.recordsOf(runViews[table]).create({ plan }));
    const oldest = keptSince(context, 'OPERATE_LOG_KEEP_DAYS');
    context
      .unscoped()
      .records('planExecutions')
      .erase(sql`date_finished < ${oldest}`);
  },
};
