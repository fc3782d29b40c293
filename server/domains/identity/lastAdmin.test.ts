import { type Caller, createTestServer, newUser, type TestServer } from '@testing/server';

let server: TestServer;
let admin: Caller;
let own: Caller;
let north;
let boss;
let pat;
let deputy;

beforeAll(async () => {
  server = await createTestServer();
  north = await server.admin.post('/orgs/orgs/', { name: 'North' });
  admin = server.admin.in(north.id);
  boss = await admin.post('/users/users/', newUser('boss', { org_roles: ['Admin', 'User'] }));
  pat = await admin.post('/users/users/', newUser('pat'));
  deputy = await admin.post('/users/users/', newUser('deputy', { org_roles: ['Admin'], is_active: false }));
  own = (await server.signIn('boss')).in(north.id);
});
afterAll(() => server.close());

const change = (values, caller = own) => caller.send('PATCH', `/users/users/${boss.id}/`, values);

test.each<[string, () => Promise<any>]>([
  ['unticking their own role', () => change({ org_roles: ['User'] })],
  ['a bulk edit', () => own.send('PATCH', '/users/users/', [{ id: boss.id, org_roles: ['Auditor'] }])],
  ['a source that nobody can sign in from', () => change({ source: 'radius' })],
])('the only admin who can sign in is not lost to %s', async (_, attempt) => {
  expect(await attempt()).toMatchObject({
    status: 400,
    body: { detail: 'boss is the only admin of North who can sign in. Make somebody else an admin there first.' },
  });
  expect(await admin.get(`/users/users/${boss.id}/`)).toMatchObject({ is_valid: true, org_roles: ['Admin', 'User'] });
});

test('an import refuses that row, and keeps the others', async () => {
  const rows = [
    { id: boss.id, values: { org_roles: ['User'] } },
    { id: pat.id, values: { comment: 'imported' } },
  ];
  const statuses = [];
  while (statuses.length < rows.length) {
    const { results } = await own.post('/gatehouse/import/', { resource: 'users', rows: rows.slice(statuses.length) });
    statuses.push(...results.map(({ status }) => status));
  }
  expect(statuses).toEqual([400, 200]);
});

test('the only system admin cannot move to a source that nobody can sign in from', async () => {
  const { id } = await admin.get('/users/profile/');
  expect((await server.admin.send('PATCH', `/users/users/${id}/`, { source: 'openid' })).body.detail).toMatch(
    /^admin is the only system admin/,
  );
});

test('of two admins one can step down, but one call cannot demote both', async () => {
  await admin.patch(`/users/users/${deputy.id}/`, { is_active: true });
  const both = [deputy, boss].map(({ id }) => ({ id, org_roles: ['User'] }));
  expect((await own.send('PATCH', '/users/users/', both)).body.code).toBe('last_admin');
  expect((await change({ org_roles: ['User'] })).status).toBe(200);
});

test('a system admin can shut out the only admin at once, and empty the organisation', async () => {
  expect(await admin.patch(`/users/users/${deputy.id}/`, { is_active: false })).toMatchObject({ is_active: false });
  await admin.post(`/users/users/remove/?ids=${deputy.id},${boss.id},${pat.id}`);
  expect((await server.admin.send('DELETE', `/orgs/orgs/${north.id}/`)).status).toBe(204);
});
