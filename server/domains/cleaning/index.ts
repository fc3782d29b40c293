import type { Domain } from '../../engine/requests/route';
import { eraseExpired } from './erase';
import { followSettings, waitingPeriods } from './periods';
import { cleaningPreview } from './preview';

export const cleaningDomain: Domain = {
  models: [],
  routes: [cleaningPreview, waitingPeriods],
  capabilities: () => ['cleaningPreview'],
  start: followSettings,
  everyMinute(context) {
    followSettings(context);
    eraseExpired(context);
  },
  hears: { settingsSaved: ({ category }, context) => category === 'clean' && followSettings(context) },
};
