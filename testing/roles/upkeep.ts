import { DELETE, READ, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['systemAdmins', ['GET'], ['prometheus/metrics/']],
  ['systemAdmins', [...READ, 'POST', ...DELETE], ['gatehouse/metrics-tokens/']],
  ['systemAdmins', ['GET', 'POST'], ['gatehouse/backups/']],
  ['auditors', ['GET', 'GET plan/', 'GET progress/'], ['gatehouse/audit-pack/']],
  ['signedIn', ['GET'], ['/api/swagger.json', '/api/docs/']],
];
