import type { RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['auditors', ['GET'], ['gatehouse/trail/', 'gatehouse/terminal/sessions/:id/integrity/']],
  ['systemAuditors', ['POST verify/', 'GET checkpoint/'], ['gatehouse/trail/']],
  ['systemAdmins', ['GET'], ['gatehouse/cleaning/waiting/']],
];
