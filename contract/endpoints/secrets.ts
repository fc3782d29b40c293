const base = '/api/v1/gatehouse';

export const secretResources = {
  retiredAccounts: {
    path: `${base}/retired-accounts/`,
    qualifierField: 'address',
    shows: ['accounts', 'applicationAccounts', 'applications', 'assets', 'domains', 'gateways', 'systemUsers'],
  },
} as const;

export const secretOperations = {
  accountHistory: { method: 'GET', path: `${base}/accounts/:id/secrets/` },
  applicationAccountHistory: { method: 'GET', path: `${base}/application-accounts/:id/secrets/` },
  retiredAccountHistory: { method: 'GET', path: `${base}/retired-accounts/:id/secrets/` },
  takeOverAccounts: { method: 'POST', path: `${base}/accounts/take-over/`, changes: ['tasks', 'systemUserAssets'] },
} as const;
