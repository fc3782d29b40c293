const base = '/api/v1/terminal';

export const sessionResources = {
  sessions: { path: `${base}/sessions/`, nameField: 'asset', qualifierField: 'user' },
  sessionJoinRecords: { path: `${base}/session-join-records/`, nameField: 'joiner_display' },
  commands: { path: `${base}/commands/`, nameField: 'input' },
  terminals: { path: `${base}/terminals/`, shows: ['sessions', 'replayStorages', 'commandStorages'] },
  replayStorages: { path: `${base}/replay-storages/` },
  commandStorages: { path: `${base}/command-storages/` },
} as const;

export const sessionOperations = {
  dashboard: { method: 'GET', path: '/api/v1/index/', shows: ['sessions', 'users', 'assets'] },
  terminateSessions: { method: 'POST', path: `${base}/tasks/kill-session/`, changes: ['sessions'] },
  commandStorageTree: { method: 'GET', path: `${base}/command-storages/tree/`, shows: ['commandStorages', 'commands'] },
  testReplayStorage: { method: 'GET', path: `${base}/replay-storages/:id/test-connective/` },
  testCommandStorage: { method: 'GET', path: `${base}/command-storages/:id/test-connective/` },
  componentMetrics: { method: 'GET', path: `${base}/components/metrics/`, shows: ['terminals', 'sessions'] },
} as const;
