import type { Domain } from '../../engine/route';
import { batchCommandHosts, batchCommandLogs, markInterruptedCommands } from './batch/models';
import { batchCommands } from './batch/batchCommands';
import { gatheredUsers } from './gatheredUsers';
import { jobModels } from './queue/jobs';
import { markInterruptedJobs } from './queue/queue';
import { queueRoutes } from './queue/routes';
import { acceptHostKey, hostKeys } from './reach/hostKeys';
import { unconfirmedSecretsModel } from './reach/unconfirmedSecrets';
import { taskModels } from './tasks/models';

export const jobsDomain: Domain = {
  models: [
    ...jobModels,
    ...taskModels,
    batchCommandLogs,
    batchCommandHosts,
    batchCommands,
    gatheredUsers,
    hostKeys,
    unconfirmedSecretsModel,
  ],
  routes: [...queueRoutes, acceptHostKey],
  capabilities: () => ['jobs', 'hostKeys'],
  start(context) {
    markInterruptedJobs(context);
    markInterruptedCommands(context);
  },
};
