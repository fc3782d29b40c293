import type { Domain } from '../../engine/requests/route';
import { eraseExpired } from './erase';
import { cleaningPreview } from './preview';

export const cleaningDomain: Domain = {
  models: [],
  routes: [cleaningPreview],
  capabilities: () => ['cleaningPreview'],
  everyMinute: eraseExpired,
};
