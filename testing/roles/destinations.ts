import { ALL, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [['systemAdmins', [...ALL, 'POST :id/test/'], ['gatehouse/destinations/']]];
