import { ALL, LIST, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['systemAdmins', [...LIST, 'PUT', 'PATCH'], ['settings/setting/']],
  ['systemAdmins', [...LIST, 'PUT'], ['xpack/interface/setting']],
  ['systemAdmins', LIST, ['settings/ldap/users/']],
  [
    'systemAdmins',
    ['GET'],
    ['settings/sms/backend/', 'settings/ldap/cache/refresh/', 'xpack/license/detail', 'xpack/interface/restore'],
  ],
  [
    'systemAdmins',
    ['POST'],
    [
      'settings/mail/testing/',
      'settings/:provider/testing/',
      'settings/ldap/testing/config/',
      'settings/ldap/testing/login/',
      'settings/ldap/users/import/',
      'xpack/license/import',
    ],
  ],
  ['systemAdmins', ['DELETE'], ['gatehouse/licence/']],
  ['systemAdmins', ['GET'], ['gatehouse/cleaning/']],
  ['systemAdmins', ['GET leavers/', 'POST sync/', 'POST groups/'], ['gatehouse/directory/']],
  ['systemAdmins', ALL, ['gatehouse/group-mappings/']],
  ['anyone', ['GET'], ['gatehouse/branding/:id/']],
  ['anyone', ['GET login/', 'GET callback/', 'GET logout/'], ['/core/auth/openid/']],
  ['anyone', ['GET', 'POST'], ['/core/auth/password/forgot/', '/core/auth/password/reset/:token/']],
];
