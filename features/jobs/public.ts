export { counts, Outcome, Seconds } from './cells';
export { showLog, taskAction } from './log/openTaskLog';
export { tabRedirect } from './tabRedirect';
