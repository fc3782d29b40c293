import type { RoleRow } from '../roleRows';

export const rows: RoleRow[] = [['systemAdmins', ['GET', 'OPTIONS', 'PUT', 'PATCH'], ['settings/setting/']]];
