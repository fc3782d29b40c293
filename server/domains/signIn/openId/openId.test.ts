import { foreignKeys, startIdentityProvider } from '@testing/identityProvider';
import { freePort } from '@testing/ports';
import { startScriptedDirectory } from '@testing/scriptedDirectory';
import { browserOn, createTestServer, newUser, PASSWORD, type TestServer } from '@testing/server';
import { sql } from '../../../storage/sql';

const person = (username: string, extra = {}) => ({
  preferred_username: username,
  name: `${username} at the provider`,
  email: `${username}@example.test`,
  email_verified: true,
  ...extra,
});

const people = {
  ada: person('ada'),
  namesake: person('ada'),
  unverified: person('local', { email_verified: false }),
  local: person('local'),
  admin: person('admin', { email: 'admin@example.com' }),
};

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let server: TestServer;
const configure = (values: object, category = 'oidc') =>
  server.admin.patch(`/settings/setting/?category=${category}`, values);

beforeAll(async () => {
  provider = await startIdentityProvider('http://localhost');
});
afterAll(() => provider.close());
beforeEach(async () => {
  await provider.set({ people, answers: {}, idToken: {} });
  server = await createTestServer();
  await configure(provider.settings);
});

async function travel(who: string, browser = browserOn(server)) {
  const { headers } = await browser.send('GET', '/core/auth/openid/login/?next=/ui/users/profile');
  return { browser, callback: await provider.signIn(String(headers.location), who) };
}

async function signIn(who: string) {
  const { browser, callback } = await travel(who);
  const answer = await browser.send('GET', callback);
  return { ...answer, browser, profile: (await browser.send('GET', '/users/profile/')).body };
}

test('the first sign-in creates a plain user, and later ones follow the subject whatever it is called', async () => {
  expect(await server.anonymous.get('/core/auth/login/?next=/ui/x')).toContain(
    '/core/auth/openid/login/?next=%2Fui%2Fx',
  );
  const first = await signIn('ada');
  expect(first.headers.location).toBe('/ui/users/profile');
  expect(first.profile).toMatchObject({ username: 'ada', name: 'ada at the provider', source: 'openid', role: 'User' });
  expect(await server.admin.get('/audits/login-logs/?username=ada')).toMatchObject([
    { backend: 'OpenID', status: true },
  ]);
  await provider.set({ people: { ada: person('admin', { name: 'Renamed', email: 'new@example.test' }) } });
  expect((await signIn('ada')).profile).toMatchObject({ id: first.profile.id, username: 'ada', name: 'Renamed' });
  await configure({ AUTH_OPENID_ALWAYS_UPDATE_USER: false });
  await provider.set({ people });
  expect((await signIn('ada')).profile.name).toBe('Renamed');
});

const LINK_PAGE = '/core/auth/login/link/?next=%2Fui%2Fusers%2Fprofile';

test('neither a name nor a verified address at the provider takes over an account', async () => {
  await signIn('ada');
  await server.admin.post('/users/users/', newUser('local'));
  for (const who of ['namesake', 'unverified', 'local', 'admin'])
    expect([who, (await signIn(who)).profile.code]).toEqual([who, 'not_authenticated']);
  expect((await signIn('namesake')).body).toContain('cannot sign in this way');
  expect(await server.admin.get('/users/users/?username=local')).toMatchObject([
    { name: 'local', outside_identities: [] },
  ]);
});

test('a user links the two by giving their password, and the account keeps its own details', async () => {
  await server.admin.post('/users/users/', newUser('local'));
  const { browser, headers } = await signIn('local');
  expect(headers.location).toBe(LINK_PAGE);
  expect((await browser.submit(LINK_PAGE, { password: PASSWORD })).headers.location).toBe('/ui/users/profile');
  expect((await signIn('local')).profile).toMatchObject({ name: 'local', source: 'local' });
  expect((await signIn('unverified')).profile.code).toBe('not_authenticated');
  await configure({ ONLY_ALLOW_AUTH_FROM_SOURCE: true }, 'security');
  expect((await signIn('local')).body).toContain('cannot sign in this way');
});

test('an account from the directory is linked by its directory password, and no entry opens one from the provider', async () => {
  const directory = await startScriptedDirectory({ page: (index) => [['local']][index] });
  await configure(directory.settings, 'ldap');
  const byDirectory = () =>
    server.anonymous.send('POST', '/authentication/auth/', { username: 'local', password: 'x' });
  const { id } = (await signIn('local')).profile;
  expect((await byDirectory()).body.error).toBe('backend_not_match');
  await server.admin.delete(`/users/users/${id}/`);
  const { user } = (await byDirectory()).body;
  const { browser, profile } = await signIn('local');
  expect(profile.code).toBe('not_authenticated');
  await browser.submit(LINK_PAGE, { password: 'x' });
  expect((await signIn('local')).profile).toMatchObject({ id: user.id, source: 'ldap' });
  await directory.stop();
});

test('an account that waits for the provider goes to no unverified address, and to no other issuer once linked', async () => {
  const { id } = await server.admin.post('/users/users/', newUser('local', { source: 'openid' }));
  expect((await signIn('unverified')).body).toContain('cannot sign in this way');
  expect((await signIn('local')).profile.id).toBe(id);
  server.services.database.runScript("update outside_identities set issuer = 'https://earlier.example.test'");
  expect((await signIn('local')).body).toContain('cannot sign in this way');
  await server.admin.post(`/gatehouse/users/${id}/unlink/`);
  expect((await signIn('local')).profile.id).toBe(id);
});

test('the settings for existing users, deactivation and MFA all apply', async () => {
  await configure({ ONLY_ALLOW_EXIST_USER_AUTH: true }, 'security');
  expect((await signIn('ada')).body).toContain('no account here yet');
  const { id } = await server.admin.post('/users/users/', newUser('ada', { source: 'openid', is_active: false }));
  expect((await signIn('ada')).body).toContain('deactivated');
  await server.admin.patch(`/users/users/${id}/`, { is_active: true, mfa_level: 2 });
  const { headers, profile } = await signIn('ada');
  expect([headers.location, profile.code]).toEqual([
    '/core/auth/login/step/?next=%2Fui%2Fusers%2Fprofile',
    'not_authenticated',
  ]);
});

test('an answer counts once, in the browser that set out, in time, and only under the published key', async () => {
  const { browser, callback } = await travel('ada');
  const other = await travel('local');
  expect((await other.browser.send('GET', callback)).body).toContain('another browser');
  const journey = browser.jar.get('gatehouseOpenId');
  expect((await browser.send('GET', callback)).status).toBe(302);
  const again = browserOn(server);
  again.jar.set('gatehouseOpenId', journey);
  expect((await again.send('GET', callback)).body).toContain('invalid_grant');

  await provider.set({ answers: { '/jwks': [200, foreignKeys()] } });
  expect((await signIn('local')).body).toContain('signature verification failed');
  await provider.set({ answers: {} });
  server.advanceClock(361_000);
  expect((await other.browser.send('GET', other.callback)).body).toContain('older than 60 seconds');
  expect(await server.admin.get('/users/users/?username=local')).toEqual([]);
});

test('Keycloak settings and typed endpoints both work, and signing out can reach the provider', async () => {
  const { issuer } = provider;
  await provider.set({ answers: { '/.well-known/openid-configuration': [404, {}] } });
  await configure({
    AUTH_OPENID_PROVIDER_ENDPOINT: issuer,
    AUTH_OPENID_PROVIDER_AUTHORIZATION_ENDPOINT: `${issuer}/auth`,
    AUTH_OPENID_PROVIDER_TOKEN_ENDPOINT: `${issuer}/token`,
    AUTH_OPENID_PROVIDER_JWKS_ENDPOINT: `${issuer}/jwks`,
    AUTH_OPENID_PROVIDER_USERINFO_ENDPOINT: `${issuer}/me`,
  });
  expect((await signIn('ada')).profile.username).toBe('ada');
  await provider.set({ answers: {} });
  await configure({
    AUTH_OPENID_KEYCLOAK: true,
    AUTH_OPENID_SERVER_URL: new URL(issuer).origin,
    AUTH_OPENID_REALM_NAME: 'staff',
    AUTH_OPENID_SHARE_SESSION: true,
  });
  const { browser, profile } = await signIn('ada');
  expect(profile.username).toBe('ada');
  const { location } = (await browser.send('GET', '/core/auth/logout/')).headers;
  expect((await browser.send('GET', '/users/profile/')).status).toBe(401);
  expect((await browser.send('GET', String(location))).headers.location).toContain(`${issuer}/session/end?`);
});

describe('Entra ID', () => {
  const signInAs = async (username: string, email?: string) => {
    await provider.set({
      people: { [username]: { name: 'From Entra', email } },
      idToken: { backdating: 300, claims: { preferred_username: username } },
    });
    return signIn(username);
  };

  test('a token that is dated back and vouches for no address signs in, with or without one', async () => {
    expect((await signInAs('ada@corp.test')).profile).toMatchObject({
      username: 'ada@corp.test',
      email: 'ada@corp.test',
    });
    expect((await signInAs('bob@corp.test', 'team@corp.test')).profile.email).toBe('team@corp.test');
    expect((await signInAs('eve@corp.test', 'team@corp.test')).profile.email).toBe('eve@corp.test');
  });

  test('it opens the account that an admin made for that address, and no other', async () => {
    const [waiting] = await server.admin.post('/users/users/', [
      newUser('ada@corp.test', { email: 'Ada@corp.test', source: 'openid' }),
      newUser('bob@corp.test', { email: 'bob@corp.test' }),
      newUser('eve', { source: 'openid' }),
    ]);
    expect((await signInAs('ada@corp.test')).profile.id).toBe(waiting.id);
    for (const username of ['bob@corp.test', 'eve'])
      expect((await signInAs(username)).profile.code).toBe('not_authenticated');
  });
});

describe('signing out at the provider', () => {
  beforeEach(() => configure({ AUTH_OPENID_SHARE_SESSION: true }));

  const ONWARD = '/core/auth/openid/logout/';

  test.each([0, 1700, 6000])(
    'sends an ID token with %d characters of groups, in headers that a proxy takes',
    async (size) => {
      await provider.set({ idToken: { claims: { groups: 'g'.repeat(size) } } });
      const { browser, headers: arriving } = await signIn('ada');
      const leaving = await browser.send('GET', '/core/auth/logout/');
      const { headers, body } = await browser.send('GET', String(leaving.headers.location));
      for (const each of [arriving, leaving.headers, headers]) expect(JSON.stringify(each).length).toBeLessThan(4096);
      const address = new URL(headers.location ?? /content="0; url=([^"]+)"/.exec(body)[1].replaceAll('&#38;', '&'));
      const [, payload] = address.searchParams.get('id_token_hint').split('.');
      expect(JSON.parse(Buffer.from(payload, 'base64url').toString())).toMatchObject({ sub: 'ada', aud: 'gatehouse' });
      expect((await fetch(address, { redirect: 'manual' })).status).toBe(200);
    },
  );

  test('the token is stored encrypted, no foreign link gets it, and it goes with the sign-in', async () => {
    const stored = () => server.services.database.all(sql`select id_token from sign_ins where id_token is not null`);
    const { browser } = await signIn('ada');
    expect(stored()).toEqual([{ id_token: expect.not.stringMatching(/eyJ.*\.eyJ/) }]);
    expect((await browser.send('GET', ONWARD)).headers.location).toBe('/ui/');
    await browser.send('GET', '/core/auth/logout/');
    const stolen = server.anonymous.with({ cookie: `sessionid=${browser.jar.get('gatehouseSignOut')}` });
    expect((await stolen.send('GET', '/users/profile/')).status).toBe(401);
    await browser.send('GET', ONWARD);
    expect(stored()).toEqual([]);
  });
});

test('each way of failing names its cause', async () => {
  const setOut = () => server.anonymous.get('/core/auth/openid/login/');
  expect((await signIn('stranger')).body).toContain('access_denied');
  await configure({ AUTH_OPENID_CLIENT_SECRET: 'wrong' });
  expect((await signIn('ada')).body).toContain('invalid_client');
  await configure({ AUTH_OPENID_PROVIDER_ENDPOINT: `http://127.0.0.1:${await freePort()}` });
  expect(await setOut()).toContain('ECONNREFUSED');
  await configure(provider.settings);
  server.services.dialOnly = ['127.0.0.2'];
  expect(await setOut()).toContain('--dial-only');
  await configure({ AUTH_OPENID: false });
  expect(await setOut()).toContain('switched off');
  await expect(configure({ AUTH_OPENID: true, AUTH_OPENID_CLIENT_ID: '' })).rejects.toThrow('AUTH_OPENID_CLIENT_ID');
});
