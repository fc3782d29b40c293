import type { Domain } from '../../engine/requests/route';
import { runWhatIsDue } from '../jobs/queue/schedules';
import { alertOfFailedRotation } from './alerts';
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
      runWhatIsDue(
        context,
        table,
        (plan, home) => home.recordsOf(runViews[table]).create({ plan }),
        (plan, home, cause) => alertOfFailedRotation(home, table, plan, ({ t }) => [[t('alert.cause'), cause]]),
      );
  },
};
