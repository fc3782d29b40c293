import type { Offboarding, OffboardingPreview } from '../identity/leaving';
import { typed } from './declaration';

const path = '/api/v1/gatehouse/users/:id/offboarding/';

export const leavingOperations = {
  /** Takes the `successor` in its query. It refuses where offboarding would. */
  previewOffboarding: { method: 'GET', path: `${path}preview/`, answer: typed<OffboardingPreview>() },
  offboard: {
    method: 'POST',
    path,
    answer: typed<Offboarding>(),
    changes: ['users', 'groups', 'assetPermissions', 'applicationPermissions', 'tickets', 'ticketFlows'],
  },
  offboarding: { method: 'GET', path, answer: typed<{ offboarding: Offboarding | null }>(), shows: ['users'] },
  offboardingReport: { method: 'GET', path: `${path}report/` },
  checkLeaversHosts: { method: 'POST', path: `${path}checks/`, changes: ['users'] },
  removeLeaversTraces: { method: 'POST', path: `${path}removals/`, changes: ['users'] },
  rotateSeenSecrets: { method: 'POST', path: `${path}rotations/`, changes: ['users', 'assetPlans', 'appPlans'] },
} as const;
