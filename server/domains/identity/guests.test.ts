import { type Caller, createTestServer, newUser, type TestServer } from '@testing/server';
import { generateKeyPair } from '../../adapters/sshKeys';

const ALL_WEEK = [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: '00:00~00:00' }));

let server: TestServer;
/** An admin of the guest's own organisation, and one of the organisation that invites. */
let own: Caller;
let host: Caller;
let north: string;
let guest;
let path: string;

const invite = (role = 'User', by = host) => by.post('/users/users/invite/', [{ user: guest.id, role }]);
const ruleFor = (user: string) => ({
  name: 'secret rule',
  user,
  action: 'allow',
  reviewers: [],
  rules: { ip_group: ['*'], time_period: ALL_WEEK },
});

beforeEach(async () => {
  server = await createTestServer();
  north = (await server.admin.post('/orgs/orgs/', { name: 'North' })).id;
  await server.admin.post('/users/users/', newUser('own', { org_roles: ['Admin'] }));
  await server.admin.in(north).post('/users/users/', newUser('host', { org_roles: ['Admin'] }));
  own = await server.signIn('own');
  host = (await server.signIn('host')).in(north);
  const group = await own.post('/users/groups/', { name: 'secret group' });
  const details = { name: 'Ada Guest', comment: 'secret comment', phone: '13800000000', org_roles: ['Auditor'] };
  guest = await own.post('/users/users/', newUser('ada', { ...details, groups: [group.id] }));
  path = `/users/users/${guest.id}/`;
});
afterEach(() => server.close());

test("an organisation's admin finds an outsider by whole username or address, and by no part", async () => {
  const suggested = async (search: string, by = host) =>
    (await by.get(`/users/users/suggestion/?search=${encodeURIComponent(search)}`)).map(({ username }) => username);
  for (const search of ['a', 'ad', 'Ada Guest', '@example.test', 'ada@', '%', 'ad_'])
    expect([search, await suggested(search)]).toEqual([search, []]);
  for (const search of ['ada', ' ADA ', 'Ada@example.test']) expect(await suggested(search)).toEqual(['ada']);
  expect([await suggested('hos'), await suggested('gues', server.admin.in(north))]).toEqual([['host'], ['ada']]);
  for (const list of ['/users/users/?', '/gatehouse/review/users/?', '/gatehouse/logged-names/?kind=users&'])
    expect(await host.get(`${list}search=ada`)).toEqual([]);
  for (const list of ['/users/users/?all=1', '/users/users/?oid=root', '/orgs/org-member-relation/?search=a'])
    expect((await host.send('GET', list)).status).toBe(403);
});

test("the host sees nothing from before, and nothing of the account's private side", async () => {
  await server.signIn('ada');
  await own.post('/acls/login-acls/', ruleFor(guest.id));
  await own.patch(path, { password: 'Replaced-pass-1' });
  await invite();
  const asGuest = (await server.signIn('ada', 'Replaced-pass-1')).in(north);
  await asGuest.patch('/users/profile/', { phone: '13900000000' });
  await own.patch(path, { comment: 'secret again', mfa_level: 2 });
  await own.patch(path, { name: 'Ada Renamed' });

  const seen = await host.get(path);
  expect(seen).toMatchObject({ is_guest: true, account_rights: 'none', org_roles: ['User'], groups: [] });
  const kept = ['last_login', 'date_joined', 'date_password_last_updated', 'created_by', 'mfa_level', 'mfa_enabled'];
  expect(kept.filter((name) => name in seen)).toEqual([]);
  expect(await host.get('/audits/login-logs/?username=ada')).toHaveLength(1);
  expect(await host.get('/audits/password-change-logs/?user=ada')).toEqual([]);
  const timeline = await host.get(`/gatehouse/users/${guest.id}/changes/`);
  expect(timeline.map(({ action }) => action).sort()).toEqual(['create', 'update']);
  for (const list of [
    '/users/users/',
    '/users/users/?format=csv',
    '/audits/operate-logs/',
    '/acls/login-acls/',
    `/gatehouse/users/${guest.id}/changes/`,
    `/gatehouse/review/estate/?user=${guest.id}`,
  ])
    expect([list, /secret (comment|again|group|rule)|13[89]0{8}/.exec(JSON.stringify(await host.get(list)))]).toEqual([
      list,
      null,
    ]);
  expect(await own.get(path)).toMatchObject({
    comment: 'secret again',
    last_login: expect.any(String),
    is_guest: false,
  });
  expect(await own.get('/acls/login-acls/')).toHaveLength(1);
});

test('the host changes nothing shared, by any way, and learns nothing from trying', async () => {
  await invite();
  const before = await own.get(path);
  for (const values of [
    { name: 'Renamed' },
    { username: 'renamed' },
    { email: 'mine@example.test' },
    { phone: '13900000000' },
    { comment: '' },
    { comment: 'secret comment' },
    { wechat: 'x' },
    { is_active: false },
    { date_expired: '2001-01-01T00:00:00Z' },
    { source: 'radius' },
    { role: 'Admin' },
    { mfa_level: 0 },
    { need_update_password: true },
    { password: 'Taken-over-1' },
    { public_key: generateKeyPair('x').public },
  ]) {
    const imported = await host.post('/gatehouse/import/', { resource: 'users', rows: [{ id: guest.id, values }] });
    const answers = [
      await host.send('PATCH', path, values),
      await host.send('PATCH', '/users/users/', [{ id: guest.id, ...values }]),
      ...imported.results,
    ];
    expect([values, answers.map(({ status }) => status)]).toEqual([values, [403, 403, 403]]);
  }
  for (const [method, address, body] of [
    ['GET', `${path}mfa/reset/`],
    ['PATCH', `${path}unblock/`, {}],
    ['PATCH', `${path}password/reset/`, {}],
    ['PATCH', `${path}pubkey/reset/`, {}],
    ['DELETE', path],
    ['POST', '/acls/login-acls/', ruleFor(guest.id)],
    ['POST', `/gatehouse/users/${guest.id}/adopt/`],
  ] as [string, string, object?][])
    expect([address, (await host.send(method, address, body)).status]).toEqual([address, 403]);
  expect(await own.get(path)).toEqual(before);
});

test('the host gives roles and groups, also by a PUT of what it read, and the guest stays a guest', async () => {
  await own.patch(path, { mfa_level: 2, need_update_password: true });
  await invite();
  const before = await own.get(path);
  const { id } = await host.post('/users/groups/', { name: 'visitors' });
  const saved = await host.put(path, { ...(await host.get(path)), org_roles: ['Auditor'], groups: [id] });
  expect(saved).toMatchObject({ org_roles: ['Auditor'], groups: [id], is_guest: true });
  await host.post(`${path}remove/`);
  expect(await own.get(path)).toEqual(before);
});

test.each(['an organisation admin', 'a system admin'])(
  'an invitation by %s takes no power from their own',
  async (by) => {
    await invite('Admin', by === 'a system admin' ? server.admin.in(north) : host);
    // The guest is now the host's last admin.
    await host.patch(`/users/users/${(await host.get('/users/profile/')).id}/`, { org_roles: ['User'] });
    await own.patch(path, { name: 'Renamed', email: 'new@example.test', password: 'Replaced-pass-1' });
    await own.get(`${path}mfa/reset/`);
    await own.patch(`${path}unblock/`, {});
    await own.post('/acls/login-acls/', ruleFor(guest.id));
    expect(await own.patch(path, { is_active: false })).toMatchObject({ is_active: false, account_rights: 'all' });
  },
);

test('a guest who is an admin there cannot prolong their own account', async () => {
  await invite('Admin');
  const asGuest = (await server.signIn('ada')).in(north);
  expect((await asGuest.send('PATCH', path, { date_expired: '2999-01-01T00:00:00Z' })).status).toBe(403);
  expect((await asGuest.put(path, await asGuest.get(path))).comment).toBe('secret comment');
});

test('only a system admin gives an account another own organisation, and then sign-in takes an admin of both', async () => {
  await invite();
  await server.admin.in(north).post(`/gatehouse/users/${guest.id}/adopt/`);
  expect(await host.patch(path, { comment: 'ours too' })).toMatchObject({ is_guest: false, account_rights: 'details' });
  for (const one of [own, host]) expect((await one.send('PATCH', path, { is_active: false })).status).toBe(403);
  await own.post(`${path}remove/`);
  expect((await host.patch(path, { is_active: false })).account_rights).toBe('all');
});

test('an account without an organisation does not fall to whoever invites it', async () => {
  await own.post(`${path}remove/`);
  await invite();
  expect((await host.send('PATCH', path, { password: 'Taken-over-1' })).status).toBe(403);
  await host.post(`${path}remove/`);
  await invite('User', server.admin.in(north));
  expect((await host.get(path)).account_rights).toBe('all');
});
