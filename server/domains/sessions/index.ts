import type { Domain } from '../../engine/requests/route';
import { commands, commandStorageTree } from './commands';
import { lastUses } from './lastUses';
import { sessionJoinRecords, sessions, terminateSessions } from './sessions';
import { addBuiltInStorages, storageModels, storageRoutes } from './storages';
import { componentMetrics, ownTerminal, terminals } from './terminals';

export const sessionsDomain: Domain = {
  models: [sessions, sessionJoinRecords, commands, ...storageModels, terminals, lastUses],
  routes: [terminateSessions, commandStorageTree, ...storageRoutes, componentMetrics],
  start(context) {
    addBuiltInStorages(context);
    ownTerminal(context);
  },
};
