const base = '/api/v1/applications';

const ofCategory = (category: string) =>
  ({
    path: `${base}/applications/`,
    parameters: { category },
    shows: ['applications', 'assets', 'domains'],
    changes: ['applications', 'domains'],
  }) as const;

export const applicationResources = {
  remoteApps: ofCategory('remote_app'),
  databases: ofCategory('db'),
  clusters: ofCategory('cloud'),
  applications: { path: `${base}/applications/`, shows: ['assets', 'domains'], changes: ['domains'] },
  applicationAccounts: {
    path: `${base}/accounts/`,
    nameField: 'app_display',
    qualifierField: 'systemuser_display',
    shows: ['applications', 'systemUsers', 'applicationPermissions'],
    changes: ['systemUsers'],
  },
} as const;

export const applicationOperations = {
  applicationTree: { method: 'GET', path: `${base}/applications/tree/`, shows: ['applications'] },
  applicationAccountSecret: { method: 'GET', path: `${base}/account-secrets/:id/` },
} as const;
