import type { RoleRow } from '../roleRows';

export const rows: RoleRow[] = [['auditors', ['GET'], ['gatehouse/histogram/']]];
