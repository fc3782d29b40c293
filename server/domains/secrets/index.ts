import type { Domain } from '../../engine/requests/route';
import { machineAccounts, replacedSecrets, secretVersions } from './models';
import { retiredAccountHistory, retiredAccounts } from './retired';
import { noteSightings, secretSightings } from './sightings';

export const secretsDomain: Domain = {
  models: [machineAccounts, secretVersions, replacedSecrets, retiredAccounts, secretSightings],
  writes: [noteSightings],
  routes: [retiredAccountHistory],
  capabilities: () => ['machineAccounts'],
};
