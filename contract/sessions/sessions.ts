export const RISK = { ordinary: 0, dangerous: 5 } as const;

export const OUTSIDE_REPLAY_STORAGES = ['s3', 'ceph', 'swift', 'oss', 'azure', 'obs'] as const;
export const OUTSIDE_COMMAND_STORAGES = ['es'] as const;

/** Every installation has these two of each kind. They cannot be changed or deleted. */
export const BUILT_IN_STORAGES = [
  { name: 'default', type: 'server' },
  { name: 'null', type: 'null' },
] as const;

export const isBuiltInStorage = (name: unknown): boolean => BUILT_IN_STORAGES.some((each) => each.name === name);

export const COMPONENT_STATES = ['normal', 'high', 'critical', 'offline'] as const;
export type ComponentState = (typeof COMPONENT_STATES)[number];

export type ComponentMetrics = Record<ComponentState | 'total' | 'session_active', number> & { type: string };

/** Their lengths in days, today included. */
export const DASHBOARD_PERIODS = { week: 7, month: 30 } as const;
export type DashboardPeriod = keyof typeof DASHBOARD_PERIODS;

/** What the `activity` filter of users and assets takes: whether they had a session in a period. */
export const ACTIVITIES = ['used_week', 'unused_week', 'used_month', 'unused_month'] as const;

export type Dashboard = {
  total_count_users: number;
  total_count_assets: number;
  total_count_online_users: number;
  total_count_online_sessions: number;
  dates_metrics_date: string[];
  dates_metrics_total_count_login: number[];
  dates_metrics_total_count_active_users: number[];
  dates_metrics_total_count_active_assets: number[];
  dates_total_count_active_users: number;
  dates_total_count_inactive_users: number;
  dates_total_count_disabled_users: number;
  dates_total_count_active_assets: number;
  dates_total_count_inactive_assets: number;
  dates_total_count_disabled_assets: number;
  dates_total_count_login_users: number;
  dates_total_count_login_times: number;
  dates_login_times_top5_users: { user: string; total: number }[];
  dates_login_times_top10_users: { user: string; user_id: string; total: number; last: string }[];
  /** `asset_id` is sent by the embedded server alone. */
  dates_login_times_top10_assets: { asset: string; asset_id?: string; total: number; last: string }[];
  dates_login_record_top10_sessions: {
    /** Sent by the embedded server alone. */
    id?: string;
    user: string;
    asset: string;
    is_finished: boolean;
    date_start: string;
    timesince: string;
  }[];
};

/** A terminal, commands without one, file transfers, forwarded ports, or a batch command's run on one host. */
export const SESSION_KINDS = ['shell', 'commands', 'files', 'forward', 'batch'] as const;
export type SessionKind = (typeof SESSION_KINDS)[number];

/** Whether there is anything to watch or replay. A core has only sessions with a screen, and names no kind. */
export const hasScreen = (kind: SessionKind | undefined): boolean => kind !== 'files' && kind !== 'forward';
