import type { Domain } from '../../engine/route';
import { loginLogs } from './loginLogs';
import { operationLogs } from './operationLogs';
import { passwordChangeLogs } from './passwordChangeLogs';

export const auditsDomain: Domain = {
  models: [loginLogs, operationLogs, passwordChangeLogs],
  capabilities: () => ['fieldChanges'],
};
