const ops = '/api/v1/ops';
const assets = '/api/v1/assets';
const gathering = '/api/v1/xpack/gathered-user';
const plans = '/api/v1/xpack/change-auth-plan';
const own = '/api/v1/gatehouse';

const startsTask = (path: string) => ({ method: 'POST', path: `${assets}/${path}`, changes: ['tasks'] }) as const;

/** Whatever starts or ends a job counts as a change to `tasks`, which all that shows a job's outcome follows. */
const RUNS = { shows: ['tasks'], changes: ['tasks'] } as const;

const changesPlan = <const Plans>(path: string, resource: Plans) =>
  ({ method: 'PATCH', path: `${plans}/${path}`, changes: [resource] }) as const;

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
  gatheringTasks: { path: `${gathering}/tasks/`, shows: ['nodes', 'tasks'] },
  gatheringExecutions: { path: `${gathering}/task-executions/`, nameField: 'date_start', ...RUNS },
  assetPlans: { path: `${plans}/plan/`, shows: ['assets', 'nodes', 'tasks'] },
  assetPlanHosts: { path: `${plans}/plan/:assetPlan/assets/`, nameField: 'hostname', shows: ['assetPlans', 'assets'] },
  assetPlanExecutions: { path: `${plans}/plan-execution/`, nameField: 'id', ...RUNS },
  assetPlanSubtasks: { path: `${plans}/plan-execution-subtask/`, nameField: 'username', shows: ['tasks'] },
  appPlans: { path: `${plans}/app-plan/`, shows: ['applications', 'systemUsers', 'tasks'] },
  appPlanSystemUsers: { path: `${plans}/app-plan/:appPlan/systemusers/`, shows: ['appPlans', 'systemUsers'] },
  appPlanExecutions: { path: `${plans}/app-plan-execution/`, nameField: 'id', ...RUNS },
  appPlanSubtasks: { path: `${plans}/app-plan-execution-subtask/`, nameField: 'app_display', shows: ['tasks'] },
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
  addPlanAssets: changesPlan('plan/:id/asset/add/', 'assetPlans'),
  removePlanAssets: changesPlan('plan/:id/asset/remove/', 'assetPlans'),
  changePlanNodes: changesPlan('plan/:id/nodes/', 'assetPlans'),
  changePlanSystemUsers: changesPlan('app-plan/:id/systemusers/', 'appPlans'),
  retryAssetChange: { method: 'PUT', path: `${plans}/plan-execution-subtask/:id/`, changes: ['tasks'] },
  retryAppChange: { method: 'PUT', path: `${plans}/app-plan-execution-subtask/:id/`, changes: ['tasks'] },
  testGateway: { method: 'POST', path: `${assets}/gateways/:id/test-connective/`, changes: ['gateways', 'hostKeys'] },
} as const;

export const TASK_MONITOR_PATH = '/core/flower/';
