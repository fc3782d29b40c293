import { sql } from 'kysely';
import type { Context } from '../../engine/context';
import type { Domain } from '../../engine/route';
import { keptSince } from '../settings/retention';
import { batchCommands } from './batch/batchCommands';
import { batchCommandHosts, batchCommandLogs, markInterruptedCommands } from './batch/models';
import { gatheredUsers } from './gathering/gatheredUsers';
import { gatheringModels, gatherWhatIsDue, markInterruptedGatherings } from './gathering/gatheringTasks';
import { pushWhatIsDue } from './push/autoPush';
import { automaticPushes } from './push/records';
import { takeOverAccounts } from './push/takeOver';
import { jobModels } from './queue/jobs';
import { markInterruptedJobs, removeJobsBefore } from './queue/queue';
import { queueRoutes } from './queue/routes';
import { acceptHostKey, hostKeys } from './reach/hostKeys';
import { taskModels } from './tasks/models';
import { taskOperations } from './tasks/operations';
import { markInterruptedExecutions } from './tasks/startTask';

/** A batch command's entry is part of the audit trail, so it stays as long as the operation log does. */
function removeOldRuns(context: Context): void {
  const oldest = keptSince(context, 'TASK_LOG_KEEP_DAYS');
  const everywhere = context.unscoped();
  removeJobsBefore(context, oldest);
  for (const table of ['taskExecutions', 'gatheringExecutions'] as const)
    everywhere.records(table).erase(sql`date_finished < ${oldest}`);
  everywhere.records('batchCommandLogs').erase(sql`date_finished < ${keptSince(context, 'OPERATE_LOG_KEEP_DAYS')}`);
}

export const jobsDomain: Domain = {
  models: [
    ...jobModels,
    ...taskModels,
    automaticPushes,
    batchCommandLogs,
    batchCommandHosts,
    batchCommands,
    gatheredUsers,
    ...gatheringModels,
    hostKeys,
  ],
  routes: [...queueRoutes, ...taskOperations, takeOverAccounts, acceptHostKey],
  capabilities: () => ['jobs', 'jobQueue', 'hostKeys', 'scheduleProblems'],
  start(context) {
    markInterruptedJobs(context);
    markInterruptedExecutions(context);
    markInterruptedGatherings(context);
    markInterruptedCommands(context);
  },
  everyMinute(context) {
    gatherWhatIsDue(context);
    pushWhatIsDue(context);
    removeOldRuns(context);
  },
};
