import type { Context } from '../../engine/requests/context';
import { defineOperation, type Domain, noContent } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import { accountOperations, cloudAccounts } from './accounts';
import { removeReleasedAssets } from './inventory';
import { resultModels } from './results';
import { markInterruptedRuns, startDueSyncs, startSync } from './sync';
import { type SyncTask, syncTasks } from './tasks';

const addressedTask = (context: Context): SyncTask => context.records('syncTasks').get(context.parameter('id'));

export const cloudDomain: Domain = {
  models: [cloudAccounts, syncTasks, ...resultModels],
  routes: [
    ...accountOperations,
    defineOperation('runSyncTask', {
      rule: admin,
      run: (context) => ({ task: startSync(context, addressedTask(context)) }),
    }),
    defineOperation('removeReleasedAssets', {
      rule: admin,
      run(context) {
        removeReleasedAssets(context, addressedTask(context));
        return noContent();
      },
    }),
  ],
  start: markInterruptedRuns,
  everyMinute: startDueSyncs,
};
