import { DELETE, LIST, type RoleRow } from '../roleRows';

export const tables = {
  '/api/v1/gatehouse/accounts/': 'accounts',
  '/api/v1/gatehouse/application-accounts/': 'applicationAccounts',
};

export const rows: RoleRow[] = [
  ['admins', [...LIST, ...DELETE, 'GET :id/secrets/'], ['gatehouse/retired-accounts/']],
  ['admins', ['GET :id/secrets/'], ['gatehouse/accounts/', 'gatehouse/application-accounts/']],
  ['admins', ['POST take-over/'], ['gatehouse/accounts/']],
];
