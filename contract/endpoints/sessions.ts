const base = '/api/v1/terminal';

const own = '/api/v1/gatehouse/terminal';
const files = `${own}/files/:connection`;

export const sessionResources = {
  sessions: { path: `${base}/sessions/`, nameField: 'asset', qualifierField: 'user' },
  sessionJoinRecords: { path: `${base}/session-join-records/`, nameField: 'joiner_display' },
  commands: { path: `${base}/commands/`, nameField: 'input' },
  terminals: { path: `${base}/terminals/`, isGlobal: true, shows: ['sessions', 'replayStorages', 'commandStorages'] },
  replayStorages: { path: `${base}/replay-storages/`, isGlobal: true },
  commandStorages: { path: `${base}/command-storages/`, isGlobal: true },
} as const;

export const sessionOperations = {
  dashboard: { method: 'GET', path: '/api/v1/index/', shows: ['sessions', 'users', 'assets'] },
  terminateSessions: { method: 'POST', path: `${base}/tasks/kill-session/`, changes: ['sessions'] },
  commandStorageTree: { method: 'GET', path: `${base}/command-storages/tree/`, shows: ['commandStorages', 'commands'] },
  testReplayStorage: { method: 'GET', path: `${base}/replay-storages/:id/test-connective/` },
  testCommandStorage: { method: 'GET', path: `${base}/command-storages/:id/test-connective/` },
  downloadReplay: { method: 'GET', path: `${base}/sessions/:id/replay/download/` },
  sessionRecording: { method: 'GET', path: `${own}/sessions/:id/recording/` },
  watchSocket: { method: 'GET', path: `${own}/sessions/:id/watch/` },
  terminalLogins: { method: 'GET', path: `${own}/assets/:asset/logins/` },
  shellSocket: { method: 'GET', path: `${own}/assets/:asset/shell/` },
  filesSocket: { method: 'GET', path: `${own}/assets/:asset/files/` },
  listFiles: { method: 'GET', path: `${files}/` },
  downloadFile: { method: 'GET', path: `${files}/content/`, changes: ['ftpLogs'] },
  uploadFile: { method: 'POST', path: `${files}/content/` },
  makeFolder: { method: 'POST', path: `${files}/folder/` },
  renameFile: { method: 'POST', path: `${files}/rename/` },
  removeFile: { method: 'POST', path: `${files}/remove/` },
  componentMetrics: { method: 'GET', path: `${base}/components/metrics/`, shows: ['terminals', 'sessions'] },
} as const;
