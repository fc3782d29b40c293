const base = '/api/v1/xpack/cloud';
const tasks = `${base}/sync-instance-tasks`;

export const cloudResources = {
  cloudAccounts: { path: `${base}/accounts/`, qualifierField: 'provider_display' },
  syncTasks: { path: `${tasks}/`, shows: ['cloudAccounts', 'nodes', 'assets'] },
  syncHistory: { path: `${tasks}/:syncTask/history/`, nameField: 'date_sync', shows: ['syncTasks', 'assets'] },
  syncInstances: { path: `${tasks}/:syncTask/instances/`, nameField: 'instance_id', shows: ['syncTasks', 'assets'] },
} as const;

export const cloudOperations = {
  testCloudAccount: { method: 'GET', path: `${base}/accounts/:id/test-connective/`, changes: ['cloudAccounts'] },
  /** Takes an `account_id`. */
  cloudRegions: { method: 'GET', path: `${base}/regions/` },
  runSyncTask: { method: 'GET', path: `${tasks}/:id/run/`, changes: ['syncTasks'] },
  removeReleasedAssets: { method: 'DELETE', path: `${tasks}/:id/released-assets/`, changes: ['syncTasks', 'assets'] },
} as const;
