import { sql } from 'kysely';
import { createTestServer, newUser, type TestServer } from '@testing/server';
import { fillDemo } from '../demo';
import { MODELS, ROUTES } from '../domains';
import { isResourceName, RESOURCES } from '@contract/endpoints';

/** Who gets past a route's rule, in the organisation that `manager`, `auditor` and `user` belong to. */
const AUDIENCES = {
  anyone: ['nobody', 'user', 'outsider', 'auditor', 'systemAuditor', 'manager', 'admin'],
  signedIn: ['user', 'outsider', 'auditor', 'systemAuditor', 'manager', 'admin'],
  members: ['user', 'auditor', 'systemAuditor', 'manager', 'admin'],
  auditors: ['auditor', 'systemAuditor', 'manager', 'admin'],
  admins: ['manager', 'admin'],
  systemAdmins: ['admin'],
};

type Audience = keyof typeof AUDIENCES;

const LIST = ['GET', 'OPTIONS'];
const READ = [...LIST, 'GET :id/', 'OPTIONS :id/'];
const EDIT = ['POST', 'PATCH', 'PUT :id/', 'PATCH :id/'];
const DELETE = ['DELETE', 'DELETE :id/'];
const ALL = [...READ, ...EDIT, ...DELETE];
const RELATION = [...READ, 'POST', ...DELETE];

const grantLinks = (kind: string, members: string[]) =>
  members.map((name) => `perms/${kind}-permissions-${name}-relations/`);
const reach = (subject: string) => ({
  lists: [`${subject}assets/`, `${subject}nodes/:node/assets/`],
  reads: [`${subject}nodes/children/tree/`, `${subject}assets/:asset/system-users/`],
});
const [own, ofUser, ofGroup] = ['perms/users/', 'perms/users/:user/', 'perms/user-groups/:group/'].map(reach);

/** Written out, not derived from the routes: a new route fails this test until somebody has decided who may call it. */
const MATRIX: [Audience, calls: string[], paths: string[]][] = [
  ['anyone', ['GET'], ['health/', 'settings/public/', '/core/auth/logout/']],
  ['anyone', ['POST'], ['authentication/auth/']],
  ['anyone', ['GET', 'POST'], ['/core/auth/login/', '/core/auth/login/step/']],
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
      '/luna/',
      '/koko/elfinder/sftp/',
      'assets/assets/suggestions/',
      'perms/system-users-permission/',
      'perms/users/nodes-with-assets/tree/',
      ...own.reads,
    ],
  ],
  ['signedIn', ['PATCH'], ['notifications/user-msg-subscription/:id/']],
  ['signedIn', ['POST'], ['common/resources/cache/']],
  ['signedIn', ALL, ['authentication/access-keys/']],
  ['signedIn', [...LIST, 'POST', ...DELETE], ['assets/favorite-assets/']],
  ['signedIn', LIST, [...own.lists, 'perms/users/applications/']],
  ['members', ['GET'], ['orgs/orgs/current/']],
  ['auditors', LIST, ['audits/login-logs/', 'audits/operate-logs/', 'audits/password-change-logs/']],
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
  ['admins', READ, ['assets/platforms/']],
  ['systemAdmins', [...EDIT, ...DELETE], ['assets/platforms/']],
  ['systemAdmins', DELETE, ['users/users/']],
  ['systemAdmins', ['GET', 'OPTIONS', 'PUT', 'PATCH'], ['settings/setting/']],
  ['systemAdmins', ALL, ['orgs/orgs/']],
  ['systemAdmins', RELATION, ['orgs/org-member-relation/']],
];

const ROWS = MATRIX.flatMap(([audience, calls, paths]) =>
  paths.flatMap((base) =>
    calls
      .map((call) => call.split(' '))
      .map(([method, suffix = '']) => ({
        audience,
        method,
        path: (base.startsWith('/') ? base : `/api/v1/${base}`) + suffix,
      })),
  ),
);

const NO_RECORD = '3f0c6e1a-0000-4000-8000-00000000dead';

let server: TestServer;
let callers: Record<string, TestServer['admin']>;
let outsidersOrganisation: string;

beforeAll(async () => {
  server = await createTestServer();
  server.asSystem((context) => fillDemo(context, 'unused'));
  outsidersOrganisation = (await server.admin.post('/orgs/orgs/', { name: 'Elsewhere' })).id;
  const people = {
    user: {},
    auditor: { org_roles: ['Auditor'] },
    manager: { org_roles: ['Admin'] },
    outsider: { org_roles: ['Admin'] },
    systemAuditor: { role: 'Auditor' },
  };
  callers = { nobody: server.anonymous, admin: server.admin };
  for (const [name, values] of Object.entries(people)) {
    await server.admin
      .in(['outsider', 'systemAuditor'].includes(name) ? outsidersOrganisation : 'default')
      .post('/users/users/', newUser(`matrix-${name}`, values));
    callers[name] = await server.signIn(`matrix-${name}`);
  }
});

/** Sends a call that names no record and holds no value, so getting past the rule changes nothing. */
async function getsPastRule(caller, method: string, path: string) {
  const forms = { cookie: 'gatehouseForm=token' };
  const { status, headers } = await caller
    .with(forms)
    .send(method, path.replace(/:\w+/g, NO_RECORD), method.startsWith('P') ? { form_token: 'token' } : undefined);
  expect(status === 501 || status < 500).toBe(true);
  return status !== 401 && status !== 403 && !headers.location?.startsWith('/core/auth/login/?next=');
}

test('every route has exactly one row', () => {
  const names = (rows) => rows.map(({ method, path }) => `${method} ${path}`).sort();
  expect(names(ROUTES)).toEqual(names(ROWS));
});

test.each(ROWS)('$method $path is for $audience', async ({ audience, method, path }) => {
  const admitted = [];
  for (const name of AUDIENCES.anyone) {
    if (await getsPastRule(callers[name].in('default'), method, path)) admitted.push(name);
  }
  expect(admitted).toEqual(AUDIENCES[audience]);
  if (audience === 'anyone' || audience === 'signedIn') return;
  // A role in one organisation counts in no other, and not in the root one.
  for (const elsewhere of [outsidersOrganisation, 'root'])
    expect(await getsPastRule(callers.manager.in(elsewhere), method, path)).toBe(false);
  expect(await getsPastRule(callers.outsider.in(outsidersOrganisation), method, path)).toBe(
    audience !== 'systemAdmins',
  );
});

describe("an admin of one organisation who knows another's ids", () => {
  const PARAMETERS = {
    user: 'users',
    group: 'groups',
    asset: 'assets',
    node: 'nodes',
    filter: 'commandFilters',
    systemUser: 'systemUsers',
  };
  const SECRETS = {
    '/api/v1/assets/account-secrets/': 'accounts',
    '/api/v1/applications/account-secrets/': 'applicationAccounts',
  };

  function tableFor(parameter: string, path: string) {
    if (parameter === 'permission') return path.includes('application') ? 'applicationPermissions' : 'assetPermissions';
    const base = path.split(':id')[0];
    return (
      PARAMETERS[parameter] ??
      SECRETS[base] ??
      [...MODELS.values()].find(({ name }) => isResourceName(name) && RESOURCES[name].path === base).tableName
    );
  }

  const foreignId = (table: string): string | undefined =>
    server.asSystem((context) => context.records(table).all().at(-1)?.id);
  const changesSoFar = () => server.services.database.all(sql`select total_changes() as total`)[0].total;
  const inOrganisations = ROWS.filter(
    ({ audience, method, path }) => audience === 'admins' && method !== 'OPTIONS' && !path.includes('/platforms/'),
  );

  beforeAll(async () => {
    // The sample data grants through groups and nodes alone.
    const [user, asset] = [foreignId('users'), foreignId('assets')];
    await server.admin.patch(`/perms/asset-permissions/${foreignId('assetPermissions')}/`, {
      users: [user],
      assets: [asset],
    });
    await server.admin.patch(`/perms/application-permissions/${foreignId('applicationPermissions')}/`, {
      users: [user],
    });
  });

  test.each(inOrganisations.filter(({ path }) => path.includes(':')))(
    'finds nothing at $method $path',
    async ({ method, path }) => {
      const address = path.replace(/:(\w+)/g, (_, parameter) => foreignId(tableFor(parameter, path)));
      expect(address).not.toContain('undefined');
      const before = changesSoFar();
      const { status } = await callers.outsider
        .in(outsidersOrganisation)
        .send(method, address, method.startsWith('P') ? { comment: 'mine now' } : undefined);
      expect(status).toBe(method !== 'GET' && path.endsWith(':filter/rules/') ? 400 : 404);
      expect(changesSoFar()).toBe(before);
    },
  );

  test.each(inOrganisations.filter(({ method, path }) => method === 'GET' && !path.includes(':')))(
    'is shown none of its records at $path',
    async ({ path }) => {
      const answer = JSON.stringify(await callers.outsider.in(outsidersOrganisation).get(path));
      expect(answer).not.toMatch(/Sample|shop-|00000000-0000-0000-0000-000000000002/);
    },
  );
});
