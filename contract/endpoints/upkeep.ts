import type { Created, Identified } from './common';
import { typed } from './declaration';

export type MetricsTokenRow = Identified & Created & { name: string };

/** A run that succeeded has a `size`, and one that failed an `error`. */
export type BackupRun = { file: string; date_finished: string; size: number; error: string };

/** Of the last good backup, whether the schedule made it or `gatehouse backup`. Having none is overdue too. */
export type LastBackup = { date_last: string | null; is_overdue: boolean };

export type BackupState = LastBackup &
  (
    | { is_scheduled: false }
    | {
        is_scheduled: true;
        folder: string;
        crontab: string;
        keep: number;
        is_running: boolean;
        date_next: string | null;
        /** The latest failure, until a later backup succeeds. */
        failure: BackupRun | null;
        /** Those that are still in the folder, the latest first. */
        backups: BackupRun[];
      }
  );

const base = '/api/v1/gatehouse';

export const upkeepResources = {
  metricsTokens: { path: `${base}/metrics-tokens/`, row: typed<MetricsTokenRow>(), isGlobal: true },
} as const;

export const upkeepOperations = {
  metrics: { method: 'GET', path: '/api/v1/prometheus/metrics/' },
  /** Takes a `name`. No other answer holds the token. */
  createMetricsToken: {
    method: 'POST',
    path: upkeepResources.metricsTokens.path,
    answer: typed<MetricsTokenRow & { token: string }>(),
    changes: ['metricsTokens'],
  },
  apiDescription: { method: 'GET', path: '/api/swagger.json' },
  apiReference: { method: 'GET', path: '/api/docs/' },
  backupState: { method: 'GET', path: `${base}/backups/`, answer: typed<BackupState>() },
  backUpNow: { method: 'POST', path: `${base}/backups/`, answer: typed<BackupState>() },
} as const;
