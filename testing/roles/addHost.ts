import type { RoleRow } from '../roleRows';

export const rows: RoleRow[] = [['admins', ['POST', 'POST check/'], ['gatehouse/hosts/']]];
