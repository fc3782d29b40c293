import type { Json } from '../api/json';
import type { Protocol } from '../assets/protocols';
import type { ComponentMetrics, ComponentState, Dashboard, SessionKind } from '../sessions/sessions';
import type { RemoteFile, TerminalTarget } from '../sessions/terminal';
import type { Identified, InOrganisation, Message } from './common';
import { typed } from './declaration';

/** A record under the name that it had at the time. */
export type Named = { id: string; name: string };

export type SessionRow = {
  /** `Name(username)`. It and the next two are the names of that moment. */
  user: string;
  asset: string;
  system_user: string;
  user_id: string;
  asset_id: string;
  system_user_id: string;
  login_from: 'ST' | 'RT' | 'WT';
  login_from_display: string;
  remote_addr: string | null;
  protocol: Protocol;
  terminal: string | null;
  command_amount: number;
  is_success: boolean;
  is_finished: boolean;
  has_replay: boolean;
  can_replay: boolean;
  can_join: boolean;
  can_terminate: boolean;
  date_start: string;
  date_end: string | null;
  // The rest comes from the embedded server alone.
  kind?: SessionKind;
  kind_display?: string;
  end_reason?: string | null;
  end_reason_display?: string;
  /** It and the next two allowed the session. */
  grants?: Named[];
  tickets?: Named[];
  approvers?: Named[];
} & Identified &
  InOrganisation;

export type SessionJoinRow = {
  session: string;
  joiner_display: string;
  verify_code: string;
  reason: string | null;
  is_success: boolean;
  is_finished: boolean;
  date_joined: string;
  date_left: string | null;
} & Identified &
  InOrganisation;

/** What the filters and reviewers made of a command, from the embedded server alone. */
export type Ruled = { outcome?: 'ran' | 'denied' | 'approved' | 'rejected' | null; outcome_display?: string };

export type CommandRow = {
  user: string;
  asset: string;
  system_user: string;
  input: string;
  output: string;
  session: string;
  risk_level: number;
  risk_level_display: string;
  /** Unix seconds. */
  timestamp: number;
  org_id: string;
  // The rest comes from the embedded server alone.
  timestamp_ms?: number;
  user_id?: string;
  asset_id?: string;
} & Identified &
  Ruled;

export type TerminalRow = Identified & {
  name: string;
  type: string;
  remote_addr: string;
  /** By name, as is the next. */
  command_storage: string;
  replay_storage: string;
  session_online: number;
  is_active: boolean;
  is_alive: boolean;
  status: ComponentState;
  stat: { cpu_load: number; memory_used: number; disk_used: number } | null;
  comment: string;
  date_created: string;
};

type StorageSetting = 'BUCKET' | 'ACCESS_KEY' | 'SECRET_KEY' | 'REGION' | 'ENDPOINT' | 'PROTOCOL' | 'HOSTS' | 'INDEX';

export type StorageRow = Identified & {
  name: string;
  type: string;
  meta: Partial<Record<StorageSetting, Json>>;
  is_default: boolean;
  comment: string;
};

/** The root has no `valid`. */
export type StorageItem = { id: string; name: string; title: string; valid?: boolean };

export type StorageTest = Message & { is_valid: boolean };

const base = '/api/v1/terminal';

const own = '/api/v1/gatehouse/terminal';
const files = `${own}/files/:connection`;

export const sessionResources = {
  sessions: { path: `${base}/sessions/`, row: typed<SessionRow>(), nameField: 'asset', qualifierField: 'user' },
  sessionJoinRecords: {
    path: `${base}/session-join-records/`,
    row: typed<SessionJoinRow>(),
    nameField: 'joiner_display',
  },
  commands: { path: `${base}/commands/`, row: typed<CommandRow>(), nameField: 'input' },
  terminals: {
    path: `${base}/terminals/`,
    row: typed<TerminalRow>(),
    isGlobal: true,
    shows: ['sessions', 'replayStorages', 'commandStorages'],
  },
  replayStorages: { path: `${base}/replay-storages/`, row: typed<StorageRow>(), isGlobal: true },
  commandStorages: { path: `${base}/command-storages/`, row: typed<StorageRow>(), isGlobal: true },
} as const;

export const sessionOperations = {
  dashboard: {
    method: 'GET',
    path: '/api/v1/index/',
    answer: typed<Partial<Dashboard>>(),
    shows: ['sessions', 'users', 'assets'],
  },
  terminateSessions: {
    method: 'POST',
    path: `${base}/tasks/kill-session/`,
    answer: typed<{ ok: string[] }>(),
    changes: ['sessions'],
  },
  commandStorageTree: {
    method: 'GET',
    path: `${base}/command-storages/tree/`,
    answer: typed<StorageItem[]>(),
    shows: ['commandStorages', 'commands'],
  },
  testReplayStorage: {
    method: 'GET',
    path: `${base}/replay-storages/:id/test-connective/`,
    answer: typed<StorageTest>(),
  },
  testCommandStorage: {
    method: 'GET',
    path: `${base}/command-storages/:id/test-connective/`,
    answer: typed<StorageTest>(),
  },
  downloadReplay: { method: 'GET', path: `${base}/sessions/:id/replay/download/` },
  sessionRecording: { method: 'GET', path: `${own}/sessions/:id/recording/` },
  resumeSocket: { method: 'GET', path: `${own}/sessions/:id/resume/` },
  watchSocket: { method: 'GET', path: `${own}/sessions/:id/watch/` },
  terminalLogins: { method: 'GET', path: `${own}/assets/:asset/logins/`, answer: typed<TerminalTarget>() },
  shellSocket: { method: 'GET', path: `${own}/assets/:asset/shell/` },
  filesSocket: { method: 'GET', path: `${own}/assets/:asset/files/` },
  listFiles: { method: 'GET', path: `${files}/`, answer: typed<RemoteFile[]>() },
  downloadFile: { method: 'GET', path: `${files}/content/`, changes: ['ftpLogs'] },
  uploadFile: { method: 'POST', path: `${files}/content/` },
  makeFolder: { method: 'POST', path: `${files}/folder/` },
  renameFile: { method: 'POST', path: `${files}/rename/` },
  removeFile: { method: 'POST', path: `${files}/remove/` },
  componentMetrics: {
    method: 'GET',
    path: `${base}/components/metrics/`,
    answer: typed<ComponentMetrics[]>(),
    shows: ['terminals', 'sessions'],
  },
} as const;
