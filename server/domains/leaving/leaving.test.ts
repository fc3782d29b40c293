import { generateKeyPair } from '@server/adapters/sshKeys';
import { freePort } from '@testing/ports';
import { type ApprovalServer, createApprovalServer, DAY } from '@testing/requests';
import { browserOn, eventually, newAsset, newSystemUser, newUser } from '@testing/server';
import { everyDay } from '@testing/week';
import { ownerOfLink, storeLink } from '../mail/passwordLinks';
import { storeSettings } from '../settings/values';
import { readSignedDocument } from '../trail/documents';

let world: ApprovalServer;
let admin: ApprovalServer['admin'];
let count = 0;

beforeAll(async () => {
  world = await createApprovalServer();
  ({ admin } = world);
  world.server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false }));
});
beforeEach(() => world.setFlow({ strategy: 'org_admin' }));
afterAll(() => world.server.close());

async function person(extra = {}, by = admin) {
  const username = `person${(count += 1)}`;
  const { id } = await by.post('/users/users/', newUser(username, extra));
  const api = await world.server.signIn(username);
  return { id, username, api, user: `/users/users/${id}/`, path: `/gatehouse/users/${id}/offboarding/` };
}

const names = (items) => items.map(({ kind, name }) => `${kind} ${name}`);

describe('deactivating', () => {
  test.each([
    ['the form', ({ user }) => admin.patch(user, { is_active: false }), 'applicant_deactivated'],
    ['a bulk edit', ({ id }) => admin.patch('/users/users/', [{ id, is_active: false }]), 'applicant_deactivated'],
    ['offboarding', ({ path }) => admin.post(path, {}), 'applicant_deactivated'],
    ['an end date in the past', ({ user }) => admin.patch(user, { date_expired: '2001-01-01' }), 'applicant_barred'],
  ])('by %s ends everything for good', async (_, deactivate, cause) => {
    const { server } = world;
    const leaver = await person();
    const browser = browserOn(server);
    await browser.logIn(leaver.username);
    await leaver.api.post('/authentication/access-keys/', {});
    const ticket = await world.ask(leaver.api);
    server.asSystem((context) => storeLink(context, context.lookup('users', leaver.id), leaver.username));
    expect((await browser.send('GET', '/users/profile/')).status).toBe(200);

    await deactivate(leaver);
    await admin.patch(leaver.user, { is_active: true, date_expired: '2080-01-01' });

    expect((await leaver.api.send('GET', '/users/profile/')).status).toBe(401);
    expect((await browser.send('GET', '/users/profile/')).status).toBe(401);
    expect(server.asSystem((context) => ownerOfLink(context, leaver.username))).toBeUndefined();
    expect((await world.first.send('PUT', `/tickets/tickets/${ticket.id}/approve/`)).status).toBe(400);
    const again = await server.signIn(leaver.username);
    expect(await again.get('/authentication/access-keys/?is_active=true')).toEqual([]);
    expect(await again.get(`/tickets/tickets/${ticket.id}/`)).toMatchObject({ state: 'closed', cause });
    const log = await admin.get(`/audits/operate-logs/?resource=${leaver.username}`);
    expect(log.find(({ changes }) => changes.ended_because).changes).toMatchObject({
      ended_sign_ins: { new: '1' },
      ended_tokens: { new: '1' },
      ended_api_keys: { new: '1' },
    });
  });

  test('many at once ends the sign-ins and requests of each of them, and of nobody else in that edit', async () => {
    const people = [await person(), await person(), await person()];
    const tickets = [];
    for (const { api } of people) tickets.push(await world.ask(api));
    await admin.patch(
      '/users/users/',
      people.map(({ id }, index) => ({ id, comment: 'edited', is_active: index === 1 })),
    );
    await admin.patch(
      '/users/users/',
      people.map(({ id }) => ({ id, is_active: true })),
    );
    const answers = await Promise.all(people.map(({ api }) => api.send('GET', '/users/profile/')));
    expect(answers.map(({ status }) => status)).toEqual([401, 200, 401]);
    const after = await Promise.all(tickets.map(({ id }) => world.first.get(`/tickets/tickets/${id}/`)));
    expect(after.map(({ state }) => state)).toEqual(['closed', 'open', 'closed']);
  });

  test.each([true, false])('an expiry that passes does the same (seen by the minute: %s)', async (isSeen) => {
    const leaver = await person({ date_expired: new Date(world.server.services.clock() + DAY / 24).toISOString() });
    const ticket = await world.ask(leaver.api);
    world.server.advanceClock(DAY / 12);
    expect((await world.first.send('PUT', `/tickets/tickets/${ticket.id}/approve/`)).status).toBe(400);
    if (isSeen) await world.server.tick();
    expect((await world.first.get(`/tickets/tickets/${ticket.id}/`)).state).toBe(isSeen ? 'closed' : 'open');
    await admin.patch(leaver.user, { date_expired: '2080-01-01' });
    expect((await leaver.api.send('GET', '/users/profile/')).status).toBe(401);
    expect((await world.first.get(`/tickets/tickets/${ticket.id}/`)).state).toBe('closed');
  });
});

test('offboarding does what its preview says, and leaves what others share', async () => {
  const leaver = await person({ org_roles: ['Auditor'] });
  const heir = await person();
  const group = await admin.post('/users/groups/', { name: 'team', users: [leaver.id, heir.id] });
  const own = await admin.post('/perms/asset-permissions/', { name: 'own', users: [leaver.id] });
  const shared = await admin.post('/perms/asset-permissions/', { name: 'shared', users: [leaver.id, heir.id] });
  const filter = (await admin.post('/assets/cmd-filters/', { name: 'careful' })).id;
  const rules = `/assets/cmd-filters/${filter}/rules/`;
  await admin.post(rules, { filter, content: 'reboot', action: 2, reviewers: [leaver.id] });
  await leaver.api.post('/gatehouse/public-keys/', { public_key: generateKeyPair('laptop').public });
  await leaver.api.post('/authentication/access-keys/', {});
  await world.setFlow({ strategy: 'custom_user', assignees: [leaver.id] });
  const ticket = await world.ask(world.applicant);
  const heirsOwn = await world.ask(heir.api);

  expect((await admin.send('POST', leaver.path, {})).body.successor[0]).toContain('Choose somebody');
  const preview = await admin.get(`${leaver.path}preview/?successor=${heir.id}`);
  expect(await admin.get(leaver.user)).toMatchObject({ is_active: true });
  expect(names(preview.removed)).toEqual(expect.arrayContaining(['grant own', 'share shared', 'group team']));
  expect(preview.handed_over.map(({ kind }) => kind).sort()).toEqual(['flow', 'rule', 'ticket', 'ticket']);
  const done = await admin.post(leaver.path, { successor: heir.id });
  expect(done).toMatchObject({ removed: preview.removed, handed_over: preview.handed_over });

  expect(await admin.get(leaver.user)).toMatchObject({ is_active: false, groups: [], org_roles: ['User'] });
  expect((await admin.send('GET', `/perms/asset-permissions/${own.id}/`)).status).toBe(404);
  expect((await admin.get(`/perms/asset-permissions/${shared.id}/`)).users).toEqual([heir.id]);
  expect((await admin.get(`/users/groups/${group.id}/`)).users).toEqual([heir.id]);
  expect(await admin.get(rules)).toMatchObject([{ reviewers: [heir.id] }]);
  expect((await heir.api.send('PUT', `/tickets/tickets/${heirsOwn.id}/approve/`)).status).toBe(403);
  expect((await heir.api.send('PUT', `/tickets/tickets/${ticket.id}/approve/`)).status).toBe(200);
  expect((await world.ask(world.applicant)).process_map[0].assignees).toEqual([heir.id]);
  expect(await admin.get(`${leaver.path}preview/`)).toMatchObject({ removed: [], handed_over: [] });

  await admin.delete(leaver.user);
  const report = await admin.get(`${leaver.path}report/`);
  expect(readSignedDocument(`${JSON.stringify(report, null, 2)}\n`).content.removed).toEqual(preview.removed);
});

test('one who loses a system role by it also leaves the reviewer lists that no successor takes over', async () => {
  const leaver = await person({ role: 'Auditor' });
  const other = await person();
  const { id } = await admin.post('/acls/login-acls/', {
    name: 'own',
    user: leaver.id,
    action: 'confirm',
    reviewers: [leaver.id, other.id],
    rules: { ip_group: ['192.0.2.1'], time_period: everyDay() },
  });
  await admin.post(leaver.path, {});
  expect((await admin.get(`/acls/login-acls/${id}/`)).reviewers).toEqual([other.id]);
});

test("an organisation's admin offboards only their own people, and only there", async () => {
  const north = admin.in((await admin.post('/orgs/orgs/', { name: 'North' })).id);
  const guest = await person({}, north);
  const traveller = await person();
  const chief = await person({ role: 'Admin' });
  await admin.post('/users/users/invite/', [{ user: guest.id, role: 'User' }]);
  await north.post('/users/users/invite/', [{ user: traveller.id, role: 'User' }]);
  await north.post('/users/groups/', { name: 'north-team', users: [traveller.id] });
  const stranger = await person({}, north);
  const status = async (path: string) => (await world.first.send('POST', path, {})).status;
  expect([await status(guest.path), await status(chief.path), await status(stranger.path)]).toEqual([403, 403, 404]);
  expect(await status(`/gatehouse/users/${world.first.id}/offboarding/`)).toBe(400);

  const done = await world.first.post(traveller.path, {});
  expect([done.other_organisations, names(done.removed)]).toEqual([1, ['signIns 1']]);
  const whole = await admin.post(traveller.path, {});
  expect([whole.other_organisations, names(whole.removed)]).toEqual([0, ['signIns 1', 'group north-team']]);
  expect(names((await world.first.get(traveller.path)).offboarding.removed)).toEqual(['signIns 1']);
  await admin.post(chief.path, {});
  expect(await admin.get(chief.user)).toMatchObject({ role: 'User', is_active: false });
});

test('it lists the secrets that were viewed or exported, and those that are the same', async () => {
  const leaver = await person({ org_roles: ['Admin'] });
  const link = async (hostname: string, { id, username }, ip: string) => {
    const asset = await admin.post('/assets/assets/', newAsset(hostname, { ip }));
    return admin.post('/assets/accounts/', { asset: asset.id, systemuser: id, username });
  };
  const add = (name: string) => admin.post('/assets/system-users/', newSystemUser(name));
  const app = await add('app');
  const backup = await add('backup');
  const unseen = await add('unseen');
  const viewed = await link('one', app, '192.0.2.11');
  await link('two', app, '192.0.2.12');
  await link('three', backup, '192.0.2.13');
  const other = await link('four', unseen, '192.0.2.14');
  await leaver.api.get(`/assets/account-secrets/${viewed.id}/`);
  await leaver.api.get('/assets/account-secrets/?format=csv&username=backup');
  const { secrets } = await admin.post(leaver.path, {});
  expect(secrets.map(({ name, how, state }) => `${name} ${how} ${state}`).sort()).toEqual([
    'app@one viewed exposed',
    'app@two shared exposed',
    'backup@three exported exposed',
  ]);
  expect((await admin.send('POST', `${leaver.path}rotations/`, { secrets: [other.id] })).status).toBe(400);
});

test("a database's secret is rotated by a plan, and a failure leaves it on the list with the cause", async () => {
  const leaver = await person({ org_roles: ['Admin'] });
  const attrs = { host: '127.0.0.1', port: await freePort(), database: 'shop' };
  const app = await admin.post('/applications/applications/', { name: 'shop', category: 'db', type: 'mysql', attrs });
  const { id: systemuser } = await admin.post('/assets/system-users/', newSystemUser('clerk', { protocol: 'mysql' }));
  const { id } = world.server.asSystem((context) =>
    context.records('applicationAccounts').create({ app: app.id, systemuser }),
  );
  await leaver.api.get(`/applications/account-secrets/${id}/`);
  await admin.post(leaver.path, {});
  await admin.post(`${leaver.path}rotations/`, { secrets: [id] });
  await eventually(async () =>
    expect((await admin.get(leaver.path)).offboarding.secrets).toMatchObject([
      { name: 'clerk@shop', state: 'exposed', cause: expect.stringMatching(/./) },
    ]),
  );
});
