const base = '/api/v1/audits';

export const auditResources = {
  loginLogs: { path: `${base}/login-logs/`, nameField: 'username' },
  ftpLogs: { path: `${base}/ftp-logs/`, nameField: 'filename' },
  operationLogs: { path: `${base}/operate-logs/`, nameField: 'resource' },
  passwordChangeLogs: { path: `${base}/password-change-logs/`, nameField: 'user' },
  userChanges: { path: '/api/v1/gatehouse/users/:user/changes/', nameField: 'resource' },
} as const;
