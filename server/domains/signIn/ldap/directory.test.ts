import { startScriptedDirectory } from '@testing/scriptedDirectory';
import { browserOn, createTestServer, newUser, type TestServer } from '@testing/server';

let server: TestServer;
let directory: Awaited<ReturnType<typeof startScriptedDirectory>>;

const configure = (values: object, category = 'ldap') =>
  server.admin.patch(`/settings/setting/?category=${category}`, values);
const credentials = { username: 'ada', password: 'any' };
const tryIn = async () => (await server.anonymous.send('POST', '/authentication/auth/', credentials)).body.error;

async function useDirectory(script: Parameters<typeof startScriptedDirectory>[0]) {
  directory = await startScriptedDirectory(script);
  await configure(directory.settings);
}

beforeEach(async () => {
  server = await createTestServer();
  server.services.background.onFailure = () => undefined;
});
afterEach(() => directory.stop());

test.each([
  ['in the middle', [['a', 'b'], [], ['c', 'd']]],
  ['at both ends', [[], [], ['a', 'b', 'c'], ['d'], []]],
])('empty pages %s lose nobody', async (_, pages) => {
  await useDirectory({ page: (index) => pages[index] });
  expect((await server.admin.get('/settings/ldap/users/')).map(({ id }) => id)).toEqual(['a', 'b', 'c', 'd']);
});

test('a sign-in finds somebody behind an empty page', async () => {
  await useDirectory({ page: (index) => [[], ['ada']][index] });
  expect(await server.anonymous.post('/authentication/auth/', credentials)).toHaveProperty('token');
});

test('empty pages without end are a failure, and no short list', async () => {
  await useDirectory({ page: (index) => (index === 0 ? ['a'] : []) });
  await expect(server.admin.get('/settings/ldap/users/')).rejects.toThrow('1000 empty pages');
});

const fromActiveDirectory = (data: string) =>
  `80090308: LdapErr: comment: AcceptSecurityContext error, data ${data}, v1`;

test.each([
  [53, 'Account inactivated.', 'directory_barred'],
  [19, 'Exceed password retry limit.', 'directory_barred'],
  [49, fromActiveDirectory('533'), 'directory_barred'],
  [49, fromActiveDirectory('701'), 'directory_barred'],
  [49, fromActiveDirectory('775'), 'directory_barred'],
  [49, fromActiveDirectory('52e'), 'password_failed'],
  [52, 'Shutting down.', 'directory_failed'],
])('the bind result %d "%s" is %s', async (code, text, reason) => {
  await useDirectory({ page: (index) => [['ada']][index], bind: () => [code, text] });
  expect(await tryIn()).toBe(reason);
});

test('a barred account is named as such on the page, in the log and in both tests, and its tries count', async () => {
  await useDirectory({ page: (index) => [['ada']][index], bind: () => [53, ''] });
  await configure({ SECURITY_LOGIN_LIMIT_COUNT: 3 }, 'security');
  const { admin } = server;
  expect((await browserOn(server).logIn('ada')).body).toContain('disabled or locked');
  expect(await admin.in('root').get('/audits/login-logs/?username=ada')).toMatchObject([
    { reason_display: 'Disabled or locked in the directory' },
  ]);
  await expect(admin.post('/settings/ldap/testing/login/', credentials)).rejects.toThrow('ada is disabled or locked');
  const asReader = { ...directory.settings, AUTH_LDAP_BIND_DN: 'cn=reader', AUTH_LDAP_BIND_PASSWORD: 'any' };
  await expect(admin.post('/settings/ldap/testing/config/', asReader)).rejects.toThrow(/cn=reader.*disabled or locked/);
  expect([await tryIn(), await tryIn(), await tryIn()]).toEqual([
    'directory_barred',
    'directory_barred',
    'block_login',
  ]);
});

test('a local user who mistypes hears nothing of a barred namesake', async () => {
  await useDirectory({ page: (index) => [['ada']][index], bind: () => [53, ''] });
  await server.admin.post('/users/users/', newUser('ada'));
  expect(await tryIn()).toBe('password_failed');
});
