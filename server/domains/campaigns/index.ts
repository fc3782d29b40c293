import type { Domain } from '../../engine/requests/route';
import { campaigns } from './campaigns';
import { campaignRoutes, closingWrites } from './closing';
import { decisionRoutes } from './decisions';
import { reviewEvidence, reviewItems, reviewParts, reviewQueues } from './tables';
import { doWhatIsDue, leaving, restaffQueues, resumeOpening } from './upkeep';
import { campaignViews } from './views';

export const campaignsDomain: Domain = {
  models: [campaigns, reviewParts, reviewQueues, reviewItems, reviewEvidence, ...campaignViews],
  routes: [...campaignRoutes, ...decisionRoutes],
  writes: closingWrites,
  capabilities: () => ['reviewCampaigns'],
  start: resumeOpening,
  everyMinute: doWhatIsDue,
  recheck: restaffQueues,
  hears: leaving,
};
