import type { Domain } from '../../engine/route';
import { importIfDue } from './importing';
import { listingRoutes } from './listing';
import { directoryOperations } from './operations';

export const directoryDomain: Domain = {
  models: [],
  routes: [...directoryOperations, ...listingRoutes],
  everyMinute: importIfDue,
};
