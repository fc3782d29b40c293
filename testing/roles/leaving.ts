import type { RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  [
    'admins',
    ['GET', 'POST', 'GET preview/', 'GET report/', 'POST checks/', 'POST removals/', 'POST rotations/'],
    ['gatehouse/users/:id/offboarding/'],
  ],
];
