import type { Domain } from '../../engine/requests/route';
import { forecastMappings } from './groupForecast';
import { importIfDue } from './importing';
import { listingRoutes } from './listing';
import { directoryOperations } from './operations';
import { syncOperations } from './syncOperations';

export const directoryDomain: Domain = {
  models: [],
  routes: [...directoryOperations, ...listingRoutes, ...syncOperations, forecastMappings],
  capabilities: () => ['directorySync', 'groupMappings'],
  everyMinute: importIfDue,
};
