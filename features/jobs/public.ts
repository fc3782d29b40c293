export { Counts, Outcome, problemField, Seconds } from './cells';
export { openTaskLog, showLog, taskAction } from './log/openTaskLog';
export { tabRedirect } from './tabRedirect';
