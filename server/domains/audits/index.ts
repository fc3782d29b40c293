import type { Domain } from '../../engine/route';
import { keptSince } from '../settings/retention';
import { eraseBefore } from './expiry';
import { ftpLogs } from './ftpLogs';
import { loginLogs } from './loginLogs';
import { operationLogs } from './operationLogs';
import { passwordChangeLogs } from './passwordChangeLogs';

export const auditsDomain: Domain = {
  models: [loginLogs, ftpLogs, operationLogs, passwordChangeLogs],
  capabilities: () => ['fieldChanges'],
  everyMinute(context) {
    eraseBefore(context, 'loginLogs', keptSince(context, 'LOGIN_LOG_KEEP_DAYS'));
    eraseBefore(context, 'operationLogs', keptSince(context, 'OPERATE_LOG_KEEP_DAYS'));
    eraseBefore(context, 'ftpLogs', keptSince(context, 'FTP_LOG_KEEP_DAYS'));
  },
};
