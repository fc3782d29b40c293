import type { Domain } from '../../engine/requests/route';
import { importIfDue } from './importing';
import { listingRoutes } from './listing';
import { directoryOperations } from './operations';
import { syncOperations } from './syncOperations';

export const directoryDomain: Domain = {
  models: [],
  routes: [...directoryOperations, ...listingRoutes, ...syncOperations],
  capabilities: () => ['directorySync'],
  everyMinute: importIfDue,
};
