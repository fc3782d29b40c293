import type { Json, JsonObject } from '../api/json';
import type { ApplicationCategory, ApplicationType } from '../assets/applications';
import type { JobState } from '../jobs/jobs';
import type { AssetRow, SystemUserRow } from './assets';
import type { Created, Identified, InOrganisation, Scheduled, StartedTask, Updated } from './common';
import { typed } from './declaration';
import type { Ruled } from './sessions';

export type RunCounts = { total: number; success: number; failed: number };

export type TaskStep = { name: string; action: { module: string } };

export type TaskExecutionRow = Identified & {
  short_id: string;
  task: string | null;
  task_display: string;
  adhoc: string | null;
  adhoc_short_id: string;
  hosts_amount: number;
  stat: RunCounts;
  is_finished: boolean;
  is_success: boolean;
  last_success: string[];
  /** By host, then by step. From a core each is whatever Ansible reported, usually with a `msg`. */
  last_failure: Record<string, JsonObject>;
  date_start: string;
  date_finished: string | null;
  /** In seconds. */
  timedelta: number | null;
};

export type TaskRow = {
  name: string;
  latest_execution: TaskExecutionRow | null;
  summary: RunCounts;
  /** A list leaves it out. */
  contents?: TaskStep[];
  comment: string;
  date_created: string;
} & Identified &
  Updated &
  InOrganisation;

export type TaskVersionRow = Identified & {
  short_id: string;
  task: string;
  hosts: string[];
  tasks: TaskStep[];
  pattern: string;
  /** The text of a Python dictionary. */
  options: string;
  run_as: string | null;
  run_as_admin: boolean;
  become_display: string;
  date_created: string;
  // A list leaves out the rest.
  task_name?: string;
  run_times?: number;
  latest_execution?: (Partial<TaskExecutionRow> & { last_run?: string }) | null;
  created_by?: string | null;
};

type BatchCommand = Identified & {
  command: string;
  hosts: string[];
  run_as: string;
  result: Json;
  is_finished: boolean;
};

export type BatchCommandRow = BatchCommand & { log_url: string; date_created: string; date_finished: string | null };

export type BatchCommandLogRow = {
  hosts_display: string[];
  run_as_display: string;
  user: string | null;
  user_display?: string;
  is_success: boolean;
  date_start: string | null;
  org_id: string;
} & BatchCommand &
  Ruled;

export type BatchCommandHostRow = { id: number; commandexecution: string; asset: string; asset_display: string };

export type GatheredUserRow = {
  asset: string;
  hostname: string;
  ip: string;
  username: string;
  present: boolean;
  date_last_login: string | null;
  ip_last_login: string;
  date_created: string;
} & Identified &
  Updated &
  InOrganisation;

export type GatheringTaskRow = {
  name: string;
  nodes: string[];
  executed_times: number;
  date_last_sync: string | null;
  comment: string;
  date_created: string;
} & Identified &
  Scheduled &
  InOrganisation;

/** `timedelta` is in seconds. */
export type Timed = { date_start: string | null; date_finished?: string | null; timedelta: number };

export type GatheringRunRow = Identified & Timed & { task: string; success: boolean };

export type PlanRow = {
  name: string;
  password_strategy: 'custom' | 'random_one' | 'random_all';
  password_strategy_display: string;
  password_rules: { length: number; symbol_set?: string };
  run_times: number;
  comment: string;
} & Identified &
  Scheduled &
  Created &
  Updated &
  InOrganisation;

export type AssetPlanRow = PlanRow & {
  username: string;
  assets: string[];
  assets_amount: number;
  nodes: string[];
  nodes_amount: number;
  is_password: boolean;
  is_ssh_key: boolean;
  ssh_key_strategy: string;
};

export type AppPlanRow = PlanRow & {
  category: ApplicationCategory;
  type: ApplicationType;
  type_display: string;
  apps: string[];
  system_users: string[];
  systemuser_display: string;
};

export type PlanRunRow = {
  plan: string;
  /** The id of its log, in the answer to the call that starts it. */
  task: string;
  username: string;
  password_strategy_display: string;
  trigger_display: string;
  result_summary: { total: number; succeed: number; failed: number };
} & Identified &
  Timed;

export type AssetPlanRunRow = PlanRunRow & { assets_amount: number; nodes_amount: number };

export type AppPlanRunRow = PlanRunRow & {
  apps_display: string[];
  apps_amount: number;
  system_users_display: string[];
  system_users_amount: number;
};

export type SubtaskRow = Identified & Timed & { is_success: boolean; reason: string };

export type AssetSubtaskRow = SubtaskRow & { username: string; asset: string; asset_info: { hostname: string } };

export type AppSubtaskRow = SubtaskRow & { app: string; app_display: string; system_user_display: string };

export type JobRow = {
  name: string;
  lane: 'system' | 'commands';
  lane_display: string;
  state: JobState;
  state_display: string;
} & Identified &
  Timed &
  Created &
  InOrganisation;

export type HostKeyRow = {
  service: 'ssh' | 'database' | 'directory';
  address: string;
  port: number;
  domain: string | null;
  domain_display: string;
  /** The names of the records at that address. */
  hosts: string[];
  state: 'pinned' | 'vouched' | 'changed' | 'noTls';
  is_changed: boolean;
  key_type: string;
  fingerprint: string;
  offered_fingerprint: string;
  date_offered: string | null;
  date_created: string;
} & Identified &
  InOrganisation;

const ops = '/api/v1/ops';
const assets = '/api/v1/assets';
const gathering = '/api/v1/xpack/gathered-user';
const plans = '/api/v1/xpack/change-auth-plan';
const own = '/api/v1/gatehouse';

const startsTask = (path: string) =>
  ({ method: 'POST', path: `${assets}/${path}`, answer: typed<StartedTask>(), changes: ['tasks'] }) as const;

/** Whatever starts or ends a job counts as a change to `tasks`, which all that shows a job's outcome follows. */
const RUNS = { shows: ['tasks'], changes: ['tasks'] } as const;

const changesPlan = <const Plans>(path: string, resource: Plans) =>
  ({ method: 'PATCH', path: `${plans}/${path}`, changes: [resource] }) as const;

export const jobResources = {
  tasks: { path: `${ops}/tasks/`, row: typed<TaskRow>() },
  taskVersions: { path: `${ops}/adhoc/`, row: typed<TaskVersionRow>(), nameField: 'short_id', shows: ['tasks'] },
  taskExecutions: {
    path: `${ops}/adhoc-executions/`,
    row: typed<TaskExecutionRow>(),
    nameField: 'short_id',
    shows: ['tasks'],
  },
  batchCommands: { path: `${ops}/command-executions/`, row: typed<BatchCommandRow>(), nameField: 'command' },
  batchCommandLogs: {
    path: '/api/v1/audits/command-execution-logs/',
    row: typed<BatchCommandLogRow>(),
    nameField: 'command',
    shows: ['batchCommands'],
  },
  batchCommandHosts: {
    path: '/api/v1/audits/command-executions-hosts-relations/',
    row: typed<BatchCommandHostRow>(),
    nameField: 'asset_display',
  },
  gatheredUsers: {
    path: `${assets}/gathered-users/`,
    row: typed<GatheredUserRow>(),
    nameField: 'username',
    qualifierField: 'hostname',
    shows: ['assets', 'tasks'],
  },
  gatheringTasks: { path: `${gathering}/tasks/`, row: typed<GatheringTaskRow>(), shows: ['nodes', 'tasks'] },
  gatheringExecutions: {
    path: `${gathering}/task-executions/`,
    row: typed<GatheringRunRow>(),
    nameField: 'date_start',
    ...RUNS,
  },
  assetPlans: {
    path: `${plans}/plan/`,
    row: typed<AssetPlanRow>(),
    writeOnly: typed<{ password: string; private_key: string }>(),
    shows: ['assets', 'nodes', 'tasks'],
  },
  assetPlanHosts: {
    path: `${plans}/plan/:assetPlan/assets/`,
    row: typed<Pick<AssetRow, 'id' | 'hostname' | 'ip'>>(),
    nameField: 'hostname',
    shows: ['assetPlans', 'assets'],
  },
  assetPlanExecutions: { path: `${plans}/plan-execution/`, row: typed<AssetPlanRunRow>(), nameField: 'id', ...RUNS },
  assetPlanSubtasks: {
    path: `${plans}/plan-execution-subtask/`,
    row: typed<AssetSubtaskRow>(),
    nameField: 'username',
    shows: ['tasks'],
  },
  appPlans: {
    path: `${plans}/app-plan/`,
    row: typed<AppPlanRow>(),
    writeOnly: typed<{ password: string }>(),
    shows: ['applications', 'systemUsers', 'tasks'],
  },
  appPlanSystemUsers: {
    path: `${plans}/app-plan/:appPlan/systemusers/`,
    row: typed<Pick<SystemUserRow, 'id' | 'name' | 'username'>>(),
    shows: ['appPlans', 'systemUsers'],
  },
  appPlanExecutions: { path: `${plans}/app-plan-execution/`, row: typed<AppPlanRunRow>(), nameField: 'id', ...RUNS },
  appPlanSubtasks: {
    path: `${plans}/app-plan-execution-subtask/`,
    row: typed<AppSubtaskRow>(),
    nameField: 'app_display',
    shows: ['tasks'],
  },
  jobs: { path: `${own}/jobs/`, row: typed<JobRow>(), shows: ['tasks'] },
  hostKeys: {
    path: `${own}/host-keys/`,
    row: typed<HostKeyRow>(),
    nameField: 'address',
    qualifierField: 'port',
    shows: ['tasks'],
  },
} as const;

export const jobOperations = {
  runTask: { method: 'GET', path: `${ops}/tasks/:id/run/`, answer: typed<StartedTask>(), changes: ['tasks'] },
  taskLog: { method: 'GET', path: `${ops}/celery/task/:id/log/` },
  taskLogSocket: { method: 'GET', path: '/ws/ops/tasks/log/' },
  stopJob: { method: 'POST', path: `${own}/jobs/:id/stop/`, changes: ['jobs'] },
  acceptHostKey: { method: 'POST', path: `${own}/host-keys/:id/accept/`, changes: ['hostKeys'] },
  assetTask: startsTask('assets/:id/tasks/'),
  assetsTask: startsTask('assets/tasks/'),
  nodeTask: startsTask('nodes/:id/tasks/'),
  recountAssets: startsTask('nodes/check_assets_amount_task/'),
  systemUserTask: startsTask('system-users/:id/tasks/'),
  verifyAccount: startsTask('accounts/:id/verify/'),
  verifyAccounts: startsTask('accounts/tasks/'),
  addPlanAssets: changesPlan('plan/:id/asset/add/', 'assetPlans'),
  removePlanAssets: changesPlan('plan/:id/asset/remove/', 'assetPlans'),
  changePlanNodes: changesPlan('plan/:id/nodes/', 'assetPlans'),
  changePlanSystemUsers: changesPlan('app-plan/:id/systemusers/', 'appPlans'),
  retryAssetChange: {
    method: 'PUT',
    path: `${plans}/plan-execution-subtask/:id/`,
    answer: typed<StartedTask>(),
    changes: ['tasks'],
  },
  retryAppChange: {
    method: 'PUT',
    path: `${plans}/app-plan-execution-subtask/:id/`,
    answer: typed<StartedTask>(),
    changes: ['tasks'],
  },
  testGateway: { method: 'POST', path: `${assets}/gateways/:id/test-connective/`, changes: ['gateways', 'hostKeys'] },
} as const;

export const TASK_MONITOR_PATH = '/core/flower/';
