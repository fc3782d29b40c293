/** The tables whose rows join the trail. Within one transaction they do in this order, a session before its commands. */
export const AUDIT_TABLES = [
  'loginLogs',
  'passwordChangeLogs',
  'sessions',
  'commands',
  'ftpLogs',
  'operationLogs',
] as const;

export type AuditTable = (typeof AUDIT_TABLES)[number];
