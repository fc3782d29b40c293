import type { Protocol } from '../assets/protocols';
import type { SecretHistory } from '../assets/secrets';
import type { Identified, InOrganisation, StartedTask, Updated } from './common';
import { typed } from './declaration';

export type RetiredAccountRow = {
  name: string;
  username: string;
  machine_name: string;
  address: string;
  port: number | null;
  protocol: Protocol;
  domain_name: string;
  moved_to: string;
  provenance: 'found' | 'made' | 'takenOver';
  provenance_display: string;
  version: number;
} & Identified &
  Updated &
  InOrganisation;

const base = '/api/v1/gatehouse';

export const secretResources = {
  retiredAccounts: {
    path: `${base}/retired-accounts/`,
    row: typed<RetiredAccountRow>(),
    qualifierField: 'address',
    shows: ['accounts', 'applicationAccounts', 'applications', 'assets', 'domains', 'gateways', 'systemUsers'],
  },
} as const;

export const secretOperations = {
  accountHistory: { method: 'GET', path: `${base}/accounts/:id/secrets/`, answer: typed<SecretHistory>() },
  applicationAccountHistory: {
    method: 'GET',
    path: `${base}/application-accounts/:id/secrets/`,
    answer: typed<SecretHistory>(),
  },
  retiredAccountHistory: {
    method: 'GET',
    path: `${base}/retired-accounts/:id/secrets/`,
    answer: typed<SecretHistory>(),
  },
  takeOverAccounts: {
    method: 'POST',
    path: `${base}/accounts/take-over/`,
    answer: typed<StartedTask>(),
    changes: ['tasks', 'systemUserAssets'],
  },
} as const;
