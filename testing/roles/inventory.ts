import { ALL, DELETE, EDIT, LIST, READ, RELATION, type RoleRow } from '../roleRows';

const grantLinks = (kind: string, members: string[]) =>
  members.map((name) => `perms/${kind}-permissions-${name}-relations/`);
const reach = (subject: string) => ({
  lists: [`${subject}assets/`, `${subject}nodes/:node/assets/`],
  reads: [`${subject}nodes/children/tree/`, `${subject}assets/:asset/system-users/`],
});
const [own, ofUser, ofGroup] = ['perms/users/', 'perms/users/:user/', 'perms/user-groups/:group/'].map(reach);

export const rows: RoleRow[] = [
  ['anyone', ['GET'], ['health/', 'settings/public/', '/core/auth/logout/']],
  ['anyone', ['POST'], ['authentication/auth/']],
  ['anyone', ['GET', 'POST'], ['/core/auth/login/', '/core/auth/login/step/', '/core/auth/login/link/']],
  ['systemAdmins', LIST, ['gatehouse/unlinked-identities/']],
  ['systemAdmins', ['POST :id/adopt/', 'POST :id/link/', 'POST :id/unlink/'], ['gatehouse/users/']],
  [
    'signedIn',
    ['GET', 'OPTIONS', 'PUT', 'PATCH', 'PUT password/', 'GET public-key/', 'PUT public-key/'],
    ['users/profile/'],
  ],
  ['signedIn', ['GET', 'POST'], ['authentication/otp/verify/', '/core/auth/profile/mfa/']],
  [
    'signedIn',
    ['GET'],
    [
      '/core/auth/profile/pubkey/generate/',
      'assets/assets/suggestions/',
      'perms/system-users-permission/',
      'perms/users/nodes-with-assets/tree/',
      'perms/users/nodes/children-with-assets/tree/',
      ...own.reads,
    ],
  ],
  ['signedIn', ['PATCH'], ['notifications/user-msg-subscription/:id/']],
  ['signedIn', ['POST'], ['common/resources/cache/']],
  ['signedIn', ALL, ['authentication/access-keys/']],
  ['signedIn', [...READ, 'POST', ...DELETE], ['gatehouse/public-keys/']],
  ['signedIn', [...LIST, 'POST', ...DELETE], ['assets/favorite-assets/']],
  ['signedIn', LIST, [...own.lists, 'perms/users/applications/']],
  ['members', ['GET'], ['orgs/orgs/current/']],
  [
    'admins',
    [
      ...READ,
      ...EDIT,
      'GET suggestion/',
      'POST invite/',
      'POST remove/',
      'POST :id/remove/',
      'PATCH :id/unblock/',
      'GET :id/mfa/reset/',
      'PATCH :id/password/reset/',
      'PATCH :id/pubkey/reset/',
    ],
    ['users/users/'],
  ],
  [
    'admins',
    ALL,
    [
      'users/groups/',
      'acls/login-acls/',
      'acls/login-asset-acls/',
      'applications/applications/',
      'perms/asset-permissions/',
      'perms/application-permissions/',
    ],
  ],
  [
    'admins',
    ALL,
    [
      'assets',
      'nodes',
      'labels',
      'domains',
      'gateways',
      'cmd-filters',
      'cmd-filters/:filter/rules',
      'system-users',
      'admin-users',
      'accounts',
    ].map((name) => `assets/${name}/`),
  ],
  [
    'admins',
    RELATION,
    [
      'users/users-groups-relations/',
      'assets/system-users-assets-relations/',
      'assets/system-users-nodes-relations/',
      'applications/accounts/',
    ],
  ],
  [
    'admins',
    RELATION,
    [
      ...grantLinks('asset', ['users', 'user-groups', 'assets', 'nodes', 'system-users']),
      ...grantLinks('application', ['users', 'user-groups', 'applications', 'system-users']),
    ],
  ],
  [
    'admins',
    [
      'GET children/tree/',
      'POST :id/children/',
      'PUT :id/children/add/',
      'PUT :id/assets/add/',
      'PUT :id/assets/replace/',
      'PUT :id/assets/remove/',
    ],
    ['assets/nodes/'],
  ],
  [
    'admins',
    ['GET'],
    [
      'assets/account-secrets/:id/',
      'applications/account-secrets/:id/',
      'applications/applications/tree/',
      ...ofUser.reads,
      ...ofGroup.reads,
    ],
  ],
  ['admins', LIST, [...ofUser.lists, ...ofGroup.lists, 'perms/users/:user/applications/']],
  [
    'admins',
    LIST,
    ['su-from/', ':systemUser/su-to/', ':systemUser/cmd-filter-rules/'].map((part) => `assets/system-users/${part}`),
  ],
  [
    'admins',
    LIST,
    ['perm-users/', 'perm-users/:user/permissions/', 'perm-user-groups/', 'perm-user-groups/:group/permissions/'].map(
      (part) => `assets/assets/:asset/${part}`,
    ),
  ],
  [
    'admins',
    LIST,
    [
      'asset-permissions/:permission/users',
      'asset-permissions/:permission/assets',
      'application-permissions/:permission/users',
      'application-permissions/:permission/applications',
    ].map((part) => `perms/${part}/all/`),
  ],
  ['admins', ['GET', 'PUT'], ['gatehouse/nodes/:node/owners/']],
  ['admins', READ, ['assets/platforms/']],
  ['systemAdmins', [...EDIT, ...DELETE], ['assets/platforms/']],
  ['systemAdmins', DELETE, ['users/users/']],
  ['systemAdmins', ALL, ['orgs/orgs/']],
  ['systemAdmins', RELATION, ['orgs/org-member-relation/']],
];

/** The table whose ids fill a part of a path: by the part's name, or by the path up to `:id`. */
export const tables = {
  user: 'users',
  group: 'groups',
  asset: 'assets',
  node: 'nodes',
  filter: 'commandFilters',
  systemUser: 'systemUsers',
  '/api/v1/assets/account-secrets/': 'accounts',
  '/api/v1/applications/account-secrets/': 'applicationAccounts',
};
