import type { Domain } from '../../engine/requests/route';
import { forwardLogs } from './forwardLogs';
import { ftpLogs } from './ftpLogs';
import { loggedNames } from './loggedNames';
import { loginLogs } from './loginLogs';
import { operationLogs, operationSubjects, userChanges } from './operationLogs';
import { logPasswordChange, passwordChangeLogs } from './passwordChangeLogs';
import { pastNames } from './pastNames';

export const auditsDomain: Domain = {
  models: [
    loginLogs,
    ftpLogs,
    forwardLogs,
    operationLogs,
    operationSubjects,
    userChanges,
    passwordChangeLogs,
    pastNames,
  ],
  routes: [loggedNames],
  capabilities: () => ['fieldChanges', 'logIds', 'portForwarding'],
  hears: { passwordChanged: ({ user }, context) => logPasswordChange(user, context) },
};
