import type { RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['admins', ['POST'], ['gatehouse/import/']],
  ['admins', ['GET'], ['assets/account-secrets/', 'applications/account-secrets/']],
  [
    'admins',
    ['POST render-to-json/'],
    [
      'users/users/',
      'users/groups/',
      'perms/asset-permissions/',
      'perms/application-permissions/',
      'assets/assets/',
      'assets/labels/',
      'assets/platforms/',
      'assets/domains/',
      'assets/gateways/',
      'assets/system-users/',
      'assets/admin-users/',
      'assets/cmd-filters/:filter/rules/',
    ],
  ],
];
