import type { Domain } from '../../engine/route';
import { keptSince } from '../settings/retention';
import { eraseBefore } from './expiry';
import { ftpLogs } from './ftpLogs';
import { loggedNames } from './loggedNames';
import { loginLogs } from './loginLogs';
import { operationLogs, operationSubjects, userChanges } from './operationLogs';
import { passwordChangeLogs } from './passwordChangeLogs';
import { pastNames } from './pastNames';

export const auditsDomain: Domain = {
  models: [loginLogs, ftpLogs, operationLogs, operationSubjects, userChanges, passwordChangeLogs, pastNames],
  routes: [loggedNames],
  capabilities: () => ['fieldChanges', 'logIds'],
  everyMinute(context) {
    eraseBefore(context, 'loginLogs', keptSince(context, 'LOGIN_LOG_KEEP_DAYS'));
    eraseBefore(context, 'operationLogs', keptSince(context, 'OPERATE_LOG_KEEP_DAYS'));
    eraseBefore(context, 'ftpLogs', keptSince(context, 'FTP_LOG_KEEP_DAYS'));
  },
};
