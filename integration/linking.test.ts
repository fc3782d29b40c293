import { Client } from 'ldapts';
import { TOTP } from 'otpauth';
import { Secret } from '@server/storage/vault';
import { startDirectory, SUFFIX } from '@testing/directoryServer';
import { browserOn, type Caller, createTestServer, newUser, PASSWORD, type TestServer } from '@testing/server';

const LINK_PAGE = '/core/auth/login/link/';
const ENTRY = `uid=ops1,ou=staff,${SUFFIX}`;
const OTP_SECRET = 'JBSWY3DPEHPK3PXP';

let directory: Awaited<ReturnType<typeof startDirectory>>;
let server: TestServer;
let admin: Caller;
let owner: Client;

const configure = (values: object, category = 'ldap') => admin.patch(`/settings/setting/?category=${category}`, values);

/** The id of the account that opens, or the error. */
const tryIn = async (username = 'ops1', password = 'directory-ops1') => {
  const { body } = await server.anonymous.send('POST', '/authentication/auth/', { username, password });
  return body.error ?? body.user.id;
};
const importOps = () => admin.send('POST', '/settings/ldap/users/import/', { username_list: ['ops1'] });
const addLocal = (extra = {}) => admin.post('/users/users/', newUser('ops1', extra));
const addEntry = (dn = ENTRY) =>
  owner.add(dn, { objectClass: 'inetOrgPerson', uid: 'ops1', cn: 'Newcomer', sn: 'x', userPassword: 'newcomer-1' });

async function linkTo(id: string) {
  const [identity] = await admin.get('/gatehouse/unlinked-identities/?search=ops1');
  await admin.post(`/gatehouse/users/${id}/link/`, { identity: identity.id });
  return identity;
}

beforeEach(async () => {
  directory = await startDirectory([{ uid: 'ops1', cn: 'From the directory', mail: 'ops1@example.test' }]);
  ({ admin } = server = await createTestServer());
  await configure(directory.settings);
  owner = new Client({ url: directory.url });
  await owner.bind(`cn=owner,${SUFFIX}`, 'owner-secret-1');
});
afterEach(async () => {
  await owner.unbind();
  await directory.stop();
  await server.close();
});

test('a namesake with the same address neither signs in as the local user nor is imported over them', async () => {
  const local = await addLocal();
  expect(await tryIn()).toBe('backend_not_match');
  expect((await importOps()).body.errors).toEqual([{ ops1: expect.stringContaining('not linked to this entry') }]);
  expect(await admin.get('/settings/ldap/users/')).toMatchObject([{ username: 'ops1', existing: false }]);
  expect(await admin.get(`/users/users/${local.id}/`)).toEqual(local);
  expect(await tryIn('ops1', PASSWORD)).toBe(local.id);
});

test('the user links the two with the local password and the code, and not before both', async () => {
  const { id } = await addLocal({ mfa_level: 1 });
  server.asSystem((context) => context.records('users').set({ id }, { otp_secret: Secret.of(OTP_SECRET) }));
  const browser = browserOn(server);
  const links = async () => (await admin.get(`/users/users/${id}/`)).outside_identities;
  expect((await browser.logIn('ops1', 'directory-ops1')).headers.location).toBe(LINK_PAGE);
  const code = new TOTP({ secret: OTP_SECRET }).generate();
  expect((await browser.send('GET', '/core/auth/login/step/')).body).toContain('This sign-in has ended');
  expect((await browser.submit(LINK_PAGE, { password: 'directory-ops1' })).body).toContain('password is wrong');
  await browser.submit(LINK_PAGE, { password: PASSWORD });
  expect([(await browser.send('GET', '/users/profile/')).status, await links()]).toEqual([401, []]);
  await browser.submit('/core/auth/login/step/', { code });
  expect((await browser.send('GET', '/users/profile/')).body).toMatchObject({ id, name: 'ops1', source: 'local' });
  expect(await links()).toEqual(['LDAP: From the directory(ops1) ops1@example.test']);
  expect(await tryIn()).toBe('mfa_required');
  expect((await importOps()).status).toBe(200);
  expect((await admin.get(`/users/users/${id}/`)).name).toBe('ops1');
});

test('guesses on the link page lock the account, and the directory password does not reset them', async () => {
  await addLocal();
  await configure({ SECURITY_LOGIN_LIMIT_COUNT: 3 }, 'security');
  const browser = browserOn(server);
  for (let guess = 0; guess < 3; guess += 1) {
    await browser.logIn('ops1', 'directory-ops1');
    await browser.submit(LINK_PAGE, { password: 'guess' });
  }
  expect((await browser.submit(LINK_PAGE, { password: PASSWORD })).body).toContain('Too many failed attempts');
});

test('an admin links the entry, which is logged, and unlinking ends its sign-ins alone', async () => {
  const { id } = await addLocal();
  await importOps();
  const identity = await linkTo(id);
  expect((await admin.send('POST', `/gatehouse/users/${id}/link/`, { identity: identity.id })).status).toBe(400);
  const ways = [await server.signIn('ops1', 'directory-ops1'), await server.signIn('ops1')];
  expect((await admin.get('/audits/operate-logs/?action=update'))[0].changes.outside_identities.added).toContain(
    'ops1',
  );
  await admin.post(`/gatehouse/users/${id}/unlink/`);
  const statuses = await Promise.all(ways.map(async (way) => (await way.send('GET', '/users/profile/')).status));
  expect([...statuses, await tryIn()]).toEqual([401, 200, 'backend_not_match']);
});

test('two people of one name each get their own account, and a wrong password counts against both', async () => {
  const local = await addLocal();
  const other = await admin.post('/users/users/', newUser('ops1-ldap', { source: 'ldap' }));
  await tryIn();
  await linkTo(other.id);
  await configure({ ONLY_ALLOW_AUTH_FROM_SOURCE: true, SECURITY_LOGIN_LIMIT_COUNT: 3 }, 'security');
  expect([await tryIn(), await tryIn('ops1', PASSWORD)]).toEqual([other.id, local.id]);
  for (let guess = 0; guess < 3; guess += 1) await tryIn('ops1', 'guess');
  expect((await admin.get('/users/users/?search=ops1')).map(({ login_blocked }) => login_blocked)).toEqual([
    true,
    true,
  ]);
});

test('an entry that is made anew under the old name inherits nothing', async () => {
  const id = await tryIn();
  await owner.del(ENTRY);
  await addEntry();
  expect(await tryIn('ops1', 'newcomer-1')).toBe('backend_not_match');
  expect((await browserOn(server).logIn('ops1', 'newcomer-1')).body).toContain('Ask an admin');
  expect((await importOps()).status).toBe(400);
  expect((await admin.get(`/users/users/${id}/`)).name).toBe('From the directory');
});

test('a renamed entry keeps its account, whoever has its new name or takes its old one', async () => {
  const id = await tryIn();
  await owner.modifyDN(ENTRY, `uid=admin,ou=guests,${SUFFIX}`);
  await addEntry();
  expect([await tryIn('admin'), await tryIn('ops1', 'newcomer-1')]).toEqual([id, 'backend_not_match']);
});

test('an objectGUID is read as bytes, and comes before the id of the server', async () => {
  const guid = (last: number) => Buffer.from([0xef, 0xbb, 0xbf, 0xff, 0xfe, last]);
  const signInAt = async (objectGUID: Buffer) => {
    const other = await startDirectory([{ uid: 'ops1', more: { objectGUID } }]);
    await configure(other.settings);
    return tryIn().finally(() => other.stop());
  };
  const id = await signInAt(guid(0x80));
  expect([await signInAt(guid(0x81)), await signInAt(guid(0x80))]).toEqual(['backend_not_match', id]);
});

test('an account that waits for the directory goes to neither of two entries with its name', async () => {
  const { id } = await addLocal({ source: 'ldap' });
  await addEntry(`uid=ops1,ou=guests,${SUFFIX}`);
  expect((await importOps()).body.errors).toEqual([{ ops1: expect.stringContaining('several entries') }]);
  expect((await admin.get(`/users/users/${id}/`)).outside_identities).toEqual([]);
});

test('only a system admin hands an account to the directory, and leaving that source ends the link', async () => {
  await admin.post('/users/users/', newUser('manager', { org_roles: ['Admin'] }));
  const manager = await server.signIn('manager');
  const faultsOf = async (method: string, path: string, body: object) =>
    Object.keys((await manager.send(method, `/users/users/${path}`, body)).body);
  const waiting = await admin.post('/users/users/', newUser('waiting', { source: 'ldap' }));
  expect(await faultsOf('POST', '', newUser('ops1', { source: 'ldap' }))).toEqual(['source']);
  expect(await faultsOf('PATCH', `${waiting.id}/`, { username: 'ops1' })).toEqual(['username']);
  const { id } = await addLocal();
  expect(await faultsOf('PATCH', `${id}/`, { source: 'ldap' })).toEqual(['source']);
  await admin.patch(`/users/users/${id}/`, { source: 'ldap' });
  expect(await tryIn()).toBe(id);
  await manager.patch(`/users/users/${id}/`, { source: 'local' });
  expect(await tryIn()).toBe('backend_not_match');
});

test.each([1, 2])('a directory user of format %i signs in, and is bound from then on', async (format) => {
  await server.close();
  const script = "update users set username = 'ops1', source = 'ldap' where username = 'user'";
  ({ admin } = server = await createTestServer({ upgraded: { format, script } }));
  await configure(directory.settings);
  const [{ id }] = await admin.get('/users/users/?username=ops1');
  expect(await tryIn()).toBe(id);
  await owner.del(ENTRY);
  await addEntry();
  expect(await tryIn('ops1', 'newcomer-1')).toBe('backend_not_match');
});
