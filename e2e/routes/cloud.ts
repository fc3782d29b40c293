import { ADMINS, crud, type Route } from '../support/routes';

const shared = { roles: ADMINS, isLicensed: true, onCore: 'untried' as const };
const accounts = { ...shared, records: '/xpack/cloud/accounts/' };

export const routes: Route[] = [
  { path: '/xpack/cloud', title: 'Cloud centre', ...shared },
  ...['account', 'account/create', 'account/:id/update', 'accounts/:id/'].map((part) => ({
    path: `/xpack/cloud/${part}`,
    ...accounts,
  })),
  ...crud('/xpack/cloud/sync-instance-tasks', undefined, '/xpack/cloud/sync-instance-tasks/', shared),
];
