import type { Domain } from '../../engine/requests/route';
import { applicationAccountOperations, applicationAccounts } from './applicationAccounts';
import { applications, applicationTree } from './applications';

export const applicationsDomain: Domain = {
  models: [applications, applicationAccounts],
  routes: [applicationTree, ...applicationAccountOperations],
};
