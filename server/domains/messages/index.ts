import type { Domain } from '../../engine/requests/route';
import { keepHouse } from './housekeeping';
import { siteMessageRoutes, siteMessages } from './siteMessages';
import { subscriptionModels, subscriptionRoutes } from './subscriptions';

export const messagesDomain: Domain = {
  models: [siteMessages, ...subscriptionModels],
  routes: [...siteMessageRoutes, ...subscriptionRoutes],
  everyMinute: keepHouse,
};
