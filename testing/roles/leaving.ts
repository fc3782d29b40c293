import type { RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  [
    'admins',
    ['GET', 'POST', 'GET preview/', 'GET report/', 'POST checks/', 'POST removals/', 'POST rotations/'],
    ['gatehouse/users/:id/offboarding/'],
  ],
];

export const tables = { '/api/v1/gatehouse/users/': 'users' };
