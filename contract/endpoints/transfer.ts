import type { BatchAnswer } from '../api/importBatches';
import { typed } from './declaration';

export const transferResources = {} as const;

export const transferOperations = {
  importBatch: { method: 'POST', path: '/api/v1/gatehouse/import/', answer: typed<BatchAnswer>() },
  accountSecrets: { method: 'GET', path: '/api/v1/assets/account-secrets/' },
  applicationAccountSecrets: { method: 'GET', path: '/api/v1/applications/account-secrets/' },
} as const;
