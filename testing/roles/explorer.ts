import { LIST, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['auditors', ['GET'], ['gatehouse/histogram/', 'gatehouse/logged-names/']],
  ['auditors', LIST, ['gatehouse/users/:user/changes/', 'gatehouse/output/']],
];
