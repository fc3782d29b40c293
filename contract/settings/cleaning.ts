/** The API has no word for "for ever", so each period's highest number of days stands for it. */
export const FOR_EVER = {
  LOGIN_LOG_KEEP_DAYS: 9999,
  TASK_LOG_KEEP_DAYS: 9999,
  OPERATE_LOG_KEEP_DAYS: 9999,
  FTP_LOG_KEEP_DAYS: 9999,
  CLOUD_SYNC_TASK_EXECUTION_KEEP_DAYS: 9999,
  TERMINAL_SESSION_KEEP_DURATION: 99_999,
  READ_MESSAGE_KEEP_DAYS: 9999,
} as const;

export type Period = keyof typeof FOR_EVER;

export const PERIODS = Object.keys(FOR_EVER) as Period[];

/** On the embedded server a shorter period waits this long, so that nobody can erase their traces unnoticed. */
export const SHORTENING_DAYS = 7;

export type WaitingPeriod = { period: Period; days_in_force: number; days: number; date_start: string };

export type CleanedTable =
  | 'loginLogs'
  | 'operationLogs'
  | 'batchCommandLogs'
  | 'planExecutions'
  | 'ftpLogs'
  | 'forwardLogs'
  | 'queuedJobs'
  | 'taskExecutions'
  | 'gatheringExecutions'
  | 'syncRuns'
  | 'sessions'
  | 'siteMessages';

export type CleanedKind = CleanedTable | 'commands' | 'recordings' | 'jobLogs';

/** How much of one kind a period would delete now, in all organisations. Files have a size. */
export type Loss = { period: Period; kind: CleanedKind; count: number; bytes?: number };
