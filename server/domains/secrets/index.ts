import type { Domain } from '../../engine/requests/route';
import { machineAccounts, replacedSecrets, secretVersions } from './models';
import { retiredAccountHistory, retiredAccounts } from './retired';

export const secretsDomain: Domain = {
  models: [machineAccounts, secretVersions, replacedSecrets, retiredAccounts],
  routes: [retiredAccountHistory],
  capabilities: () => ['machineAccounts'],
};
