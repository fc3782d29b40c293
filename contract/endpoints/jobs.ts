const ops = '/api/v1/ops';
const assets = '/api/v1/assets';
const gathering = '/api/v1/xpack/gathered-user';
const plans = '/api/v1/xpack/change-auth-plan';
const own = '/api/v1/gatehouse';

const startsTask = (path: string) => ({ method: 'POST', path: `${assets}/${path}`, changes: ['tasks'] }) as const;

export const jobResources = {
  tasks: { path: `${ops}/tasks/` },
  taskVersions: { path: `${ops}/adhoc/`, nameField: 'short_id', shows: ['tasks'] },
  taskExecutions: { path: `${ops}/adhoc-executions/`, nameField: 'short_id', shows: ['tasks'] },
  batchCommands: { path: `${ops}/command-executions/`, nameField: 'command' },
  batchCommandLogs: { path: '/api/v1/audits/command-execution-logs/', nameField: 'command', shows: ['batchCommands'] },
  batchCommandHosts: { path: '/api/v1/audits/command-executions-hosts-relations/', nameField: 'asset_display' },
  gatheredUsers: {
    path: `${assets}/gathered-users/`,
    nameField: 'username',
    qualifierField: 'hostname',
    shows: ['assets', 'tasks'],
  },
  jobs: { path: `${own}/jobs/`, shows: ['tasks'] },
  hostKeys: { path: `${own}/host-keys/`, nameField: 'address', qualifierField: 'port', shows: ['tasks'] },
} as const;

export const jobOperations = {
  runTask: { method: 'GET', path: `${ops}/tasks/:id/run/`, changes: ['tasks'] },
  taskLog: { method: 'GET', path: `${ops}/celery/task/:id/log/` },
  taskLogSocket: { method: 'GET', path: '/ws/ops/tasks/log/' },
  stopJob: { method: 'POST', path: `${own}/jobs/:id/stop/`, changes: ['jobs'] },
  acceptHostKey: { method: 'POST', path: `${own}/host-keys/:id/accept/`, changes: ['hostKeys'] },
  assetTask: startsTask('assets/:id/tasks/'),
  nodeTask: startsTask('nodes/:id/tasks/'),
  recountAssets: startsTask('nodes/check_assets_amount_task/'),
  systemUserTask: startsTask('system-users/:id/tasks/'),
  verifyAccount: startsTask('accounts/:id/verify/'),
  verifyAccounts: startsTask('accounts/tasks/'),
  testGateway: { method: 'POST', path: `${assets}/gateways/:id/test-connective/`, changes: ['gateways', 'hostKeys'] },
} as const;

export const TASK_MONITOR_PATH = '/core/flower/';
