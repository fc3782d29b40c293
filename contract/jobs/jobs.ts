export const JOB_STATES = ['waiting', 'running', 'succeeded', 'failed', 'timed_out', 'stopped', 'interrupted'] as const;

export type JobState = (typeof JOB_STATES)[number];

export const isOver = (state: unknown): boolean => state !== 'waiting' && state !== 'running';

/** A frame of the log's socket. Only the embedded server sends `state`; a core never says that a log has ended. */
export type LogFrame = { message: string; task?: string; state?: JobState | 'unknown'; canStop?: boolean };

/** The console's page that the task monitor's address leads to on the embedded server. */
export const JOB_QUEUE_PAGE = '/ops/queue';

/** Of one batch command, on the embedded server. */
export const MOST_COMMAND_HOSTS = 1000;
