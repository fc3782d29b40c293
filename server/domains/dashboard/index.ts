import type { Domain } from '../../engine/requests/route';
import { dashboard } from './figures';

export const dashboardDomain: Domain = {
  models: [],
  routes: [dashboard],
  capabilities: () => ['activityFilter', 'attentionFilters'],
};
