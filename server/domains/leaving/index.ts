import type { Domain } from '../../engine/requests/route';
import { checkHostsSoon } from './checks';
import { leavingModels } from './models';
import { leavingRoutes } from './routes';

export const leavingDomain: Domain = {
  models: leavingModels,
  routes: leavingRoutes,
  capabilities: () => ['offboarding'],
  everyMinute: checkHostsSoon,
};
