import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { AUDIENCES, type RoleRow } from '@testing/roleRows';
import { sampleOf } from '@testing/samples';
import { createTestServer, newUser, type TestServer } from '@testing/server';
import { fillDemo } from '../demo';
import { MODELS, ROUTES } from '../domains';
import { storeSettings } from '../domains/settings/values';
import { isResourceName, RESOURCES } from '@contract/endpoints';
import { sql } from '../storage/sql';

const files = readdirSync(join(__dirname, '../../testing/roles')).map((name) =>
  jest.requireActual(`../../testing/roles/${name}`),
);
const MATRIX: RoleRow[] = files.flatMap(({ rows }) => rows);
const TABLES = Object.assign({}, ...files.map(({ tables }) => tables));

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
    !audience.startsWith('system'),
  );
});

describe("an admin of one organisation who knows another's ids", () => {
  function tableFor(parameter: string, path: string) {
    if (parameter === 'permission') return path.includes('application') ? 'applicationPermissions' : 'assetPermissions';
    const base = path.split(':id')[0];
    return (
      TABLES[parameter] ??
      TABLES[base] ??
      [...MODELS.values()].find(({ name }) => isResourceName(name) && RESOURCES[name].path === base).tableName
    );
  }

  const foreignId = (table: string): string | undefined =>
    server.asSystem((context) => context.records(table).all().at(-1)?.id);
  const changesSoFar = () => server.services.database.all(sql`select total_changes() as total`)[0].total;
  const inOrganisations = ROWS.filter(
    ({ audience, method, path }) =>
      ['admins', 'auditors'].includes(audience) && method !== 'OPTIONS' && !path.includes('/platforms/'),
  );

  beforeAll(async () => {
    // The lists of secrets are to answer, so that what they hold can be seen.
    server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false }));
    // The sample data grants through groups and nodes alone.
    const user = foreignId('users');
    const asset = foreignId('assets');
    await server.admin.patch(`/perms/asset-permissions/${foreignId('assetPermissions')}/`, {
      users: [user],
      assets: [asset],
    });
    await server.admin.patch(`/perms/application-permissions/${foreignId('applicationPermissions')}/`, {
      users: [user],
    });
    // It has no record of a new plain resource. Its metadata says what one needs.
    for (const [resource, { path }] of Object.entries(RESOURCES)) {
      const isCreated = inOrganisations.some((row) => row.method === 'POST' && row.path === path);
      const isAddressed = inOrganisations.some((row) => row.path === `${path}:id/`);
      if (isCreated && isAddressed && !path.includes(':') && !foreignId(tableFor('id', `${path}:id/`)))
        await server.admin.post(path, await sampleOf(server.admin, resource, 'Sample'));
    }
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

  const NEEDED_QUERIES = {
    '/api/v1/gatehouse/audit-pack/plan/': '?date_from=2000-01-01&date_to=2100-01-01',
    '/api/v1/gatehouse/audit-pack/': '?date_from=2000-01-01&date_to=2100-01-01',
    '/api/v1/gatehouse/histogram/': '?resource=commands&date_from=2000-01-01&date_to=2100-01-01',
  };

  test.each(inOrganisations.filter(({ method, path }) => method === 'GET' && !path.includes(':')))(
    'is shown none of its records at $path',
    async ({ path }) => {
      const answer = JSON.stringify(
        await callers.outsider.in(outsidersOrganisation).get(path + (NEEDED_QUERIES[path] ?? '')),
      );
      expect(answer).not.toMatch(/Sample|shop-|00000000-0000-0000-0000-000000000002/);
    },
  );
});
