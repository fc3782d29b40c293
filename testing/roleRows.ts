/** Who gets past a route's rule, in the organisation that `manager`, `auditor` and `user` belong to. */
export const AUDIENCES = {
  anyone: ['nobody', 'user', 'outsider', 'auditor', 'systemAuditor', 'manager', 'admin'],
  signedIn: ['user', 'outsider', 'auditor', 'systemAuditor', 'manager', 'admin'],
  members: ['user', 'auditor', 'systemAuditor', 'manager', 'admin'],
  auditors: ['auditor', 'systemAuditor', 'manager', 'admin'],
  admins: ['manager', 'admin'],
  systemAuditors: ['systemAuditor', 'admin'],
  systemAdmins: ['admin'],
};

export type Audience = keyof typeof AUDIENCES;

export const LIST = ['GET', 'OPTIONS'];
export const READ = [...LIST, 'GET :id/', 'OPTIONS :id/'];
export const EDIT = ['POST', 'PATCH', 'PUT :id/', 'PATCH :id/'];
export const DELETE = ['DELETE', 'DELETE :id/'];
export const ALL = [...READ, ...EDIT, ...DELETE];
export const RELATION = [...READ, 'POST', ...DELETE];

/** Written out, not derived from the routes: a new route fails the test until somebody has decided who may call it. */
export type RoleRow = [Audience, calls: string[], paths: string[]];
