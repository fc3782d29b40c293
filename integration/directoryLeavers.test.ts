import { Attribute, Change, Client } from 'ldapts';
import { startDirectory, SUFFIX } from '@testing/directoryServer';
import { type Caller, createTestServer, newUser, type TestServer } from '@testing/server';

const LEAVERS = '/gatehouse/directory/leavers/';
const PEOPLE = Array.from({ length: 20 }, (_, index) => ({ uid: `m${index}`, more: { userAccountControl: '512' } }));

let directory: Awaited<ReturnType<typeof startDirectory>>;
let owner: Client;
let server: TestServer;
let admin: Caller;

const configure = (values: object) => admin.patch('/settings/setting/?category=ldap', values);
const entryOf = (uid: string) => `uid=${uid},ou=staff,${SUFFIX}`;
const remove = (...uids: string[]) => Promise.all(uids.map((uid) => owner.del(entryOf(uid))));
const inactive = () =>
  server.asSystem((context) =>
    context
      .unscoped()
      .records('users')
      .all({ is_active: false })
      .map(({ username }) => username),
  );
const messages = () => admin.get('/notifications/site-message/');

async function passAnHour() {
  server.advanceClock(3_600_000);
  await server.tick();
}

async function syncByHand(body: object) {
  const { task } = await admin.post('/gatehouse/directory/sync/', body);
  await server.services.background.settled();
  return (await admin.get(`/ops/celery/task/${task}/log/`)).data;
}

beforeEach(async () => {
  directory = await startDirectory(PEOPLE);
  owner = new Client({ url: directory.url });
  await owner.bind(`cn=owner,${SUFFIX}`, 'owner-secret-1');
  server = await createTestServer();
  admin = server.admin;
  await configure({ ...directory.settings, AUTH_LDAP_SYNC_IS_PERIODIC: true, AUTH_LDAP_SYNC_INTERVAL: 1 });
  await passAnHour();
});
afterEach(async () => {
  await owner.unbind();
  await directory.stop();
});

test('whoever is removed or disabled is deactivated with the cause, and a renamed or local user is not', async () => {
  await admin.post('/users/users/', newUser('local'));
  const leaver = await server.signIn('m1', 'directory-m1');
  const { id } = await leaver.get('/users/profile/');
  await remove('m1');
  const modification = new Attribute({ type: 'userAccountControl', values: ['514'] });
  await owner.modify(entryOf('m2'), new Change({ operation: 'replace', modification }));
  await owner.modifyDN(entryOf('m3'), 'uid=married');
  await passAnHour();
  expect(inactive()).toEqual(['m1', 'm2']);
  expect((await leaver.send('GET', '/users/profile/')).status).toBe(401);
  expect(await messages()).toEqual([]);
  const entries = (await admin.get('/audits/operate-logs/')).filter(({ resource }) => resource === 'm1(m1)');
  expect(JSON.stringify(entries)).toContain('Removed from the LDAP directory');
  expect(await admin.get(`/users/users/${id}/`)).toMatchObject({ is_active: false });
});

test.each([
  ['fails', { AUTH_LDAP_BIND_PASSWORD: 'wrong' }, 'bind DN'],
  ['fails for one of its bases', { AUTH_LDAP_SEARCH_OU: `ou=staff,${SUFFIX}|ou=lost,${SUFFIX}` }, 'ou=lost'],
  ['lists nobody', { AUTH_LDAP_SEARCH_FILTER: '(title=%(user)s)' }, 'listed nobody'],
])('a directory that %s deactivates nobody, even when that was confirmed', async (_, settings, cause) => {
  await remove('m1');
  const [{ id }] = await admin.get(LEAVERS);
  await configure(settings);
  await passAnHour();
  expect(await syncByHand({ deactivate: [id] })).toContain(cause);
  expect((await admin.send('GET', LEAVERS)).status).toBe(400);
  expect(inactive()).toEqual([]);
});

test('more than a tenth wait for an admin, who is told once, sees them, and deactivates only those', async () => {
  await remove('m1', 'm2', 'm3');
  await passAnHour();
  await passAnHour();
  expect(await syncByHand({})).toContain('3 users have left');
  expect(await messages()).toMatchObject([{ subject: expect.stringContaining('3 users have left') }]);
  const leavers = await admin.get(LEAVERS);
  expect(leavers.map(({ username }) => username)).toEqual(['m1', 'm2', 'm3']);
  expect(inactive()).toEqual([]);
  await remove('m4');
  const [stayer] = await admin.get('/users/users/?username=m5');
  const log = await syncByHand({ deactivate: [...leavers, stayer].map(({ id }) => id) });
  expect(log).toMatch(/Deactivated 3 users[^]*1 user has left/);
  expect(inactive()).toEqual(['m1', 'm2', 'm3']);
});

test('the last system admin stays', async () => {
  server.asSystem((context) => {
    const users = context.unscoped().records('users');
    for (const username of ['m1', 'm2']) users.set(users.named({ username }), { role: 'Admin' });
    users.set(users.named({ username: 'admin' }), { role: 'User' });
  });
  await remove('m1', 'm2');
  await passAnHour();
  expect(inactive()).toEqual(['m1']);
  expect(server.asSystem((context) => context.records('queuedJobs').all()[0].state)).toBe('succeeded');
});

test('an account that 389 or FreeIPA has locked is in the dry run, which changes nothing, and then goes', async () => {
  const modification = new Attribute({ type: 'nsAccountLock', values: ['TRUE'] });
  await owner.modify(entryOf('m4'), new Change({ operation: 'add', modification }));
  expect(await admin.get(LEAVERS)).toMatchObject([{ username: 'm4' }]);
  expect(inactive()).toEqual([]);
  await passAnHour();
  expect(inactive()).toEqual(['m4']);
});

test('those whom the same sync brings in do not make the leavers few', async () => {
  for (let index = 0; index < 15; index += 1)
    await owner.add(entryOf(`n${index}`), { objectClass: 'inetOrgPerson', cn: 'New', sn: 'New' });
  await remove('m1', 'm2', 'm3');
  await passAnHour();
  expect(inactive()).toEqual([]);
  expect(await messages()).toHaveLength(1);
});
