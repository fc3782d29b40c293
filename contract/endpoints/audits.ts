import type { Identified } from './common';
import { typed } from './declaration';

// The ids of people and hosts in a log come from the embedded server alone.

export type LoginLogRow = Identified & {
  username: string;
  user_id?: string;
  type: 'W' | 'T' | 'U';
  type_display: string;
  ip: string;
  city: string | null;
  user_agent: string | null;
  mfa: 0 | 1 | 2;
  mfa_display: string;
  reason: string;
  reason_display: string;
  backend: string;
  status: boolean;
  status_display: string;
  datetime: string;
};

export type FtpLogRow = Identified & {
  user: string;
  user_id?: string;
  asset: string;
  asset_id?: string;
  system_user: string;
  system_user_id?: string;
  remote_addr: string | null;
  session_id?: string;
  operate: string;
  operate_display: string;
  filename: string;
  is_success: boolean;
  date_start: string;
  org_id: string;
};

/** One connection through `ssh -L` or `-D`, or its refusal. The bytes are as the user sent and received them. */
export type ForwardLogRow = Pick<
  FtpLogRow,
  'id' | 'user' | 'user_id' | 'asset' | 'asset_id' | 'system_user' | 'system_user_id' | 'remote_addr' | 'org_id'
> & {
  session_id: string;
  destination: string;
  is_success: boolean;
  bytes_sent: number;
  bytes_received: number;
  date_start: string;
  date_end: string | null;
};

/** A value before and after, the members that a list gained and lost, or just that a secret changed. */
export type FieldChange = {
  label?: string;
  old?: string;
  new?: string;
  added?: string;
  removed?: string;
  secret?: boolean;
};

export type OperationLogRow = Identified & {
  user: string;
  user_id?: string;
  action: string;
  action_display?: string;
  resource_type: string;
  resource: string;
  /** By field, from the embedded server alone. */
  changes?: Record<string, FieldChange>;
  remote_addr: string | null;
  datetime: string;
  org_id: string;
};

export type PasswordChangeLogRow = Identified & {
  user: string;
  user_id?: string;
  change_by: string;
  change_by_id?: string;
  remote_addr: string | null;
  datetime: string;
};

const base = '/api/v1/audits';

export const auditResources = {
  loginLogs: { path: `${base}/login-logs/`, row: typed<LoginLogRow>(), nameField: 'username' },
  ftpLogs: { path: `${base}/ftp-logs/`, row: typed<FtpLogRow>(), nameField: 'filename' },
  forwardLogs: { path: '/api/v1/gatehouse/forward-logs/', row: typed<ForwardLogRow>(), nameField: 'destination' },
  operationLogs: { path: `${base}/operate-logs/`, row: typed<OperationLogRow>(), nameField: 'resource' },
  passwordChangeLogs: { path: `${base}/password-change-logs/`, row: typed<PasswordChangeLogRow>(), nameField: 'user' },
  userChanges: { path: '/api/v1/gatehouse/users/:user/changes/', row: typed<OperationLogRow>(), nameField: 'resource' },
} as const;
