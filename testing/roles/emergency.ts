import { ALL, LIST, READ, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['admins', ALL, ['gatehouse/emergency/rules/']],
  ['signedIn', ['GET', 'POST :id/take/'], ['gatehouse/emergency/mine/']],
  ['signedIn', [...READ, 'POST :id/end/', 'POST :id/close/'], ['gatehouse/emergency/reviews/']],
  ['signedIn', LIST, ['gatehouse/emergency/reviews/:review/sessions/']],
];
