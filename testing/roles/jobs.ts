import { DELETE, LIST, READ, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['admins', [...READ, ...DELETE], ['ops/tasks/']],
  ['admins', READ, ['ops/adhoc/', 'ops/adhoc-executions/']],
  ['admins', LIST, ['assets/gathered-users/']],
  ['admins', [...LIST, ...DELETE, 'POST :id/accept/'], ['gatehouse/host-keys/']],
  ['auditors', LIST, ['audits/command-execution-logs/', 'audits/command-executions-hosts-relations/']],
  ['signedIn', READ, ['ops/command-executions/']],
  ['signedIn', ['GET'], ['ops/celery/task/:id/log/', '/ws/ops/tasks/log/']],
  ['signedIn', ['POST'], ['gatehouse/jobs/:id/stop/']],
  ['systemAdmins', LIST, ['gatehouse/jobs/']],
  ['systemAdmins', ['GET'], ['/core/flower/']],
];
