import type { Domain } from '../../engine/route';
import { applicationAccounts, applicationAccountSecret } from './applicationAccounts';
import { applications, applicationTree } from './applications';

export const applicationsDomain: Domain = {
  models: [applications, applicationAccounts],
  routes: [applicationTree, applicationAccountSecret],
};
