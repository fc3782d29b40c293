import { type Caller, createTestServer, newUser, type TestServer } from '@testing/server';

const PAST = '2020-01-01T00:00:00Z';

let server: TestServer;
let admin: Caller;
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
});
afterAll(() => server.close());

const change = (values, caller = admin) => caller.send('PATCH', `/users/users/${boss.id}/`, values);

async function deleteAdminRow() {
  const [{ id }] = await admin.get(`/orgs/org-member-relation/?org_id=${north.id}&user_id=${boss.id}&role=Admin`);
  return admin.send('DELETE', `/orgs/org-member-relation/?id=${id}`);
}

test.each<[string, () => Promise<any>]>([
  ['unticking their own role', async () => change({ org_roles: ['User'] }, (await server.signIn('boss')).in(north.id))],
  ['a bulk edit', () => admin.send('PATCH', '/users/users/', [{ id: boss.id, org_roles: ['Auditor'] }])],
  ['removal', () => admin.send('POST', `/users/users/${boss.id}/remove/`)],
  ['bulk removal', () => admin.send('POST', `/users/users/remove/?ids=${boss.id},${deputy.id}`)],
  ['the members API', deleteAdminRow],
  ["the organisation's list of admins", () => admin.send('PATCH', `/orgs/orgs/${north.id}/`, { admins: [deputy.id] })],
  ['deactivation', () => change({ is_active: false })],
  ['deactivation from the root organisation', () => change({ is_active: false }, admin.in('root'))],
  ['deactivation together with the role', () => change({ is_active: false, org_roles: ['User'] })],
  ['an expiry date in the past', () => change({ date_expired: PAST })],
  ['a source that is switched off', () => change({ source: 'ldap' })],
  ['deletion', () => admin.send('DELETE', `/users/users/${boss.id}/`)],
  ['bulk deletion', () => admin.send('DELETE', `/users/users/?ids=${boss.id}`)],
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
    const { results } = await admin.post('/gatehouse/import/', {
      resource: 'users',
      rows: rows.slice(statuses.length),
    });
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

test('of two admins one can go but not both, and the last goes with all other members', async () => {
  await admin.patch(`/users/users/${deputy.id}/`, { is_active: true });
  const both = [boss, deputy].map(({ id }) => ({ id, is_active: false }));
  expect((await admin.send('PATCH', '/users/users/', both)).body.code).toBe('last_admin');
  expect((await change({ org_roles: ['User'] })).status).toBe(200);
  await admin.post(`/users/users/remove/?ids=${deputy.id},${boss.id},${pat.id}`);
  expect((await server.admin.send('DELETE', `/orgs/orgs/${north.id}/`)).status).toBe(204);
});
