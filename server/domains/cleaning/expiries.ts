import { type CleanedKind, type CleanedTable, FOR_EVER, type Period } from '@contract/settings/cleaning';
import type { Condition } from '../../engine/queries/conditions';
import type { Context, Services } from '../../engine/requests/context';
import { DAY } from '../../engine/fields/common';
import { sql } from '../../storage/sql';
import { jobLogFile } from '../jobs/queue/log';
import { recordingFile } from '../terminal/recording';

export interface Expiry {
  period: Period;
  table: CleanedTable;
  isOlder: (time: number) => Condition;
  /** The file that each row may have. */
  file?: { kind: CleanedKind; pathOf: (services: Services, id: string) => string };
}

const by =
  (column: string): Expiry['isOlder'] =>
  (time) =>
    sql`${sql.ref(column)} < ${time}`;

/** Every record that goes by age. The preview counts from this list and the cleaning deletes from it, so they agree. */
export const EXPIRIES: readonly Expiry[] = [
  { period: 'LOGIN_LOG_KEEP_DAYS', table: 'loginLogs', isOlder: by('datetime') },
  {
    period: 'TASK_LOG_KEEP_DAYS',
    table: 'queuedJobs',
    isOlder: (time) => sql`date_created < ${time} and date_finished < ${time}`,
    file: { kind: 'jobLogs', pathOf: jobLogFile },
  },
  { period: 'TASK_LOG_KEEP_DAYS', table: 'taskExecutions', isOlder: by('date_finished') },
  { period: 'TASK_LOG_KEEP_DAYS', table: 'gatheringExecutions', isOlder: by('date_finished') },
  { period: 'OPERATE_LOG_KEEP_DAYS', table: 'operationLogs', isOlder: by('datetime') },
  // These two are part of the audit trail, so they stay as long as the operation log does.
  { period: 'OPERATE_LOG_KEEP_DAYS', table: 'batchCommandLogs', isOlder: by('date_finished') },
  { period: 'OPERATE_LOG_KEEP_DAYS', table: 'planExecutions', isOlder: by('date_finished') },
  { period: 'FTP_LOG_KEEP_DAYS', table: 'ftpLogs', isOlder: by('date_start') },
  { period: 'FTP_LOG_KEEP_DAYS', table: 'forwardLogs', isOlder: by('date_start') },
  {
    period: 'TERMINAL_SESSION_KEEP_DURATION',
    table: 'sessions',
    isOlder: (time) => sql`is_finished = 1 and date_start < ${time}`,
    file: { kind: 'recordings', pathOf: (services, id) => recordingFile(services, { id }) },
  },
  { period: 'CLOUD_SYNC_TASK_EXECUTION_KEEP_DAYS', table: 'syncRuns', isOlder: by('date_sync') },
  { period: 'READ_MESSAGE_KEEP_DAYS', table: 'siteMessages', isOlder: by('read_at') },
];

/** The rows that are past a period of `days`. Undefined if that means for ever. */
export function expiredRows({ period, isOlder }: Expiry, days: number, { request }: Context): Condition | undefined {
  return days < FOR_EVER[period] ? isOlder(request.time - days * DAY) : undefined;
}
