import type { Domain } from '../../engine/requests/route';
import { batchCommands } from './batch/batchCommands';
import { batchCommandHosts, batchCommandLogs, markInterruptedCommands } from './batch/models';
import { gatheredUsers } from './gathering/gatheredUsers';
import { gatheringModels, gatherWhatIsDue, markInterruptedGatherings } from './gathering/gatheringTasks';
import { pushWhatIsDue } from './push/autoPush';
import { automaticPushes } from './push/records';
import { takeOverAccounts } from './push/takeOver';
import { jobModels } from './queue/jobs';
import { markInterruptedJobs } from './queue/queue';
import { queueRoutes } from './queue/routes';
import { taskModels } from './tasks/models';
import { taskOperations } from './tasks/operations';
import { markInterruptedExecutions } from './tasks/startTask';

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
  ],
  routes: [...queueRoutes, ...taskOperations, takeOverAccounts],
  capabilities: () => ['jobs', 'jobQueue', 'scheduleProblems', 'standardCron'],
  start(context) {
    markInterruptedJobs(context);
    markInterruptedExecutions(context);
    markInterruptedGatherings(context);
    markInterruptedCommands(context);
  },
  everyMinute(context) {
    gatherWhatIsDue(context);
    pushWhatIsDue(context);
  },
};
