import { EMERGENCY, giveAuthenticator } from '@testing/emergency';
import {
  type Caller,
  createTestServer,
  eventually,
  newAsset,
  newSystemUser,
  newUser,
  type TestServer,
} from '@testing/server';
import { openShell, openSocket } from '@testing/terminal';
import { announce } from '../../engine/work/events';

const MINUTE = 60_000;

let server: TestServer;
let admin: Caller;
let ann, owner, manager, stranger, node, host, login, rule, nextCode: () => string;

async function person(username: string, extra = {}) {
  const { id } = await admin.post('/users/users/', newUser(username, extra));
  return { id, api: await server.signIn(username) };
}

const tryTaking = (body = {}, who = ann) =>
  who.api.send('POST', `${EMERGENCY}/mine/${rule.id}/take/`, {
    reason: 'Checkout is down',
    mfa_code: nextCode(),
    ...body,
  });
const take = async (): Promise<string> => (await tryTaking()).body.id;
const reviewOf = (id: string) => `${EMERGENCY}/reviews/${id}/`;
const hostsOf = async ({ api }) => (await api.get('/perms/users/assets/')).map(({ hostname }) => hostname);
const alertsOf = async (api: Caller) =>
  (await api.get('/notifications/site-message/')).filter(({ subject }) => subject.includes('emergency'));
const close = async ({ api }, id: string) =>
  (await api.send('POST', `${reviewOf(id)}close/`, { finding: 'Justified' })).status;

beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
  [ann, owner, stranger] = [await person('ann'), await person('owner'), await person('stranger')];
  manager = await person('manager', { org_roles: ['Admin'] });
  nextCode = giveAuthenticator(server, ann.id);
  node = await admin.post('/assets/nodes/', { value: 'Shop' });
  await admin.put(`/gatehouse/nodes/${node.id}/owners/`, { owners: [owner.id] });
  const protocols = [`ssh/${await server.startHost('shop-1', 'host-secret-1')}`];
  host = await admin.post('/assets/assets/', newAsset('shop-1', { ip: '127.0.0.1', protocols, nodes: [node.id] }));
  login = await admin.post('/assets/system-users/', newSystemUser('practice'));
  const values = { name: 'Outage', users: [ann.id], nodes: [node.id], system_users: [login.id], minutes: 30 };
  rule = await admin.post(`${EMERGENCY}/rules/`, values);
});
afterEach(() => server.close());

test('a named person has the hosts for the fixed time, and the review names the grant', async () => {
  expect(await hostsOf(ann)).toEqual([]);
  const id = await take();
  expect(await hostsOf(ann)).toEqual(['shop-1']);
  const { grants } = await admin.get('/gatehouse/review/estate/');
  expect(JSON.stringify(grants)).toMatch(/Emergency access \w{8}: Checkout is down.*"isEmergency":true/);
  expect((await tryTaking()).body.code).toBe('already_taken');
  server.advanceClock(28 * MINUTE);
  expect(await hostsOf(ann)).toEqual(['shop-1']);
  server.advanceClock(2 * MINUTE);
  expect(await hostsOf(ann)).toEqual([]);
  expect(await admin.get(reviewOf(id))).toMatchObject({ state: 'open', user: 'ann(ann)', date_ended: null });
});

test('it takes a name in the rule, a reason and an unused code, whatever the settings say of MFA', async () => {
  await admin.patch('/settings/setting/?category=security', { SECURITY_VIEW_AUTH_NEED_MFA: false });
  const isNamed = async ({ api }) => (await api.get('/users/profile/')).is_named_for_emergency;
  expect([await isNamed(ann), await isNamed(stranger)]).toEqual([true, false]);
  expect((await tryTaking({}, stranger)).status).toBe(404);
  expect((await tryTaking({ reason: '  ' })).body).toHaveProperty('reason');
  expect((await tryTaking({ mfa_code: '' })).body).toHaveProperty('mfa_code');
  await admin.patch(`${EMERGENCY}/rules/${rule.id}/`, { users: [ann.id, stranger.id] });
  expect((await admin.get(`${EMERGENCY}/rules/${rule.id}/`)).problem).toBe('stranger has not set up MFA.');
  expect((await tryTaking({}, stranger)).body.mfa_code[0]).toContain('Set it up');
  const code = nextCode();
  await ann.api.post(`${reviewOf((await tryTaking({ mfa_code: code })).body.id)}end/`);
  expect((await tryTaking({ mfa_code: code })).body.mfa_code[0]).toContain('used already');
  await admin.patch(`${EMERGENCY}/rules/${rule.id}/`, { is_active: false });
  expect((await tryTaking()).status).toBe(404);
  expect(await hostsOf(ann)).toEqual([]);
});

test('wrong codes lead to a lockout', async () => {
  const { SECURITY_LOGIN_LIMIT_COUNT: limit } = await admin.get('/settings/setting/?category=security');
  for (let tries = 0; tries < limit; tries += 1) await tryTaking({ mfa_code: 'wrong' });
  expect((await tryTaking()).status).toBeGreaterThanOrEqual(400);
  expect(await hostsOf(ann)).toEqual([]);
});

test('admins, owners and subscribers hear of each one at once, however many there are', async () => {
  for (let times = 0; times < 12; times += 1) await ann.api.post(`${reviewOf(await take())}end/`);
  for (const api of [admin, manager.api, owner.api]) expect(await alertsOf(api)).toHaveLength(12);
  expect((await alertsOf(owner.api))[0].message).toMatch(/Checkout is down[^]*\/ui\/emergency\/reviews\//);
  expect(await alertsOf(stranger.api)).toEqual([]);
});

test('the review stays open until an admin or an owner closes it, and never the taker', async () => {
  await admin.patch(`/users/users/${ann.id}/`, { org_roles: ['Admin'] });
  const auditor = await person('auditor', { org_roles: ['Auditor'] });
  const id = await take();
  expect(await close(owner, id)).toBe(400);
  await owner.api.post(`${reviewOf(id)}end/`);
  expect(await hostsOf(ann)).toEqual([]);
  expect([await close(ann, id), await close(auditor, id), await close(stranger, id)]).toEqual([403, 403, 404]);
  expect(await stranger.api.get(`${EMERGENCY}/reviews/`)).toEqual([]);
  await admin.delete(`${EMERGENCY}/rules/${rule.id}/`);
  await admin.delete(`/perms/asset-permissions/${id}/`);
  expect([await close(owner, id), await close(manager, id)]).toEqual([204, 400]);
  expect(await auditor.api.get(reviewOf(id))).toMatchObject({ state: 'closed', closed_by: 'owner(owner)' });
});

test("another organisation's admin sees nothing of it", async () => {
  const other = admin.in((await admin.post('/orgs/orgs/', { name: 'Other' })).id);
  await other.post('/users/users/', newUser('foreign', { org_roles: ['Admin'] }));
  const foreign = await server.signIn('foreign');
  const id = await take();
  expect(await foreign.get(`${EMERGENCY}/reviews/`)).toEqual([]);
  for (const path of [reviewOf(id), `${reviewOf(id)}sessions/`])
    expect((await foreign.send('GET', path)).status).toBe(404);
  expect(await other.get(reviewOf(id))).toMatchObject({ id });
});

test('not even an admin makes more of the grant', async () => {
  const id = await take();
  const path = `/perms/asset-permissions/${id}/`;
  const later = new Date(server.services.clock() + 90 * MINUTE).toISOString();
  const changes = [
    { date_expired: later },
    { date_start: '2020-01-01T00:00:00Z' },
    { name: 'Ordinary' },
    { users: [ann.id, stranger.id] },
    { users_display: ['stranger'] },
    { assets: [host.id] },
    { actions: ['all'] },
    { allows_forwarding: true },
  ];
  for (const change of changes)
    expect([change, (await admin.send('PATCH', path, change)).body.code]).toEqual([change, 'emergency_grant']);
  const link = [{ assetpermission: id, user: stranger.id }];
  expect((await admin.send('POST', '/perms/asset-permissions-users-relations/', link)).status).toBe(400);
  await admin.patch(path, { is_active: false });
  expect((await admin.send('PATCH', path, { is_active: true })).status).toBe(400);
  await server.tick();
  expect(await admin.get(reviewOf(id))).toMatchObject({ state: 'open', date_ended: expect.any(String) });
});

test('a login rule holds nothing meanwhile, and a standing grant does not carry the session beyond it', async () => {
  await admin.post('/perms/asset-permissions/', {
    name: 'Standing',
    users: [ann.id],
    assets: [host.id],
    system_users: [login.id],
  });
  await admin.post('/acls/login-asset-acls/', {
    name: 'Approve all',
    reviewers: [manager.id],
    action: 'login_confirm',
    users: { username_group: ['*'] },
    assets: { hostname_group: ['*'], ip_group: ['*'] },
    system_users: { name_group: ['*'], username_group: ['*'], protocol_group: ['*'] },
  });
  const id = await take();
  const shell = await openShell(ann.api, host.id);
  expect((await admin.get(`/terminal/sessions/${shell.id}/`)).grants_display).toContain('Checkout is down');
  const listed = await owner.api.get(`${reviewOf(id)}sessions/`);
  expect(listed).toMatchObject([{ id: shell.id, asset: 'shop-1' }]);
  server.advanceClock(10 * MINUTE);
  await owner.api.post(`${reviewOf(id)}end/`);
  await eventually(async () => expect((await admin.get(`/terminal/sessions/${shell.id}/`)).end_reason).toBe('revoked'));
  await (await openSocket(ann.api, `assets/${host.id}/shell/`, {})).frame('waiting');
});

test('a leaver loses it for good, and an owner who leaves hands the review over', async () => {
  const id = await take();
  await admin.patch(`/users/users/${ann.id}/`, { is_active: false });
  await admin.patch(`/users/users/${ann.id}/`, { is_active: true });
  expect(await admin.get(`/perms/users/${ann.id}/assets/`)).toEqual([]);
  expect((await admin.get(`${EMERGENCY}/rules/${rule.id}/`)).users).toEqual([]);
  const duties = [];
  server.asSystem((context) => {
    announce(context.within(rule.org_id), 'dutiesSought', { userId: owner.id, duties });
    announce(context.within(rule.org_id), 'handingOver', { userId: owner.id, successorId: stranger.id });
  });
  expect(duties).toContainEqual({ kind: 'emergency', name: 'ann(ann) – Outage' });
  expect([await close(owner, id), await close(stranger, id)]).toEqual([404, 204]);
});
