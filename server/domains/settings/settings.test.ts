import { browserOn, type Caller, createTestServer, newUser, PASSWORD, type TestServer } from '@testing/server';
import { CATEGORIES } from './categories';
import { settingsOf } from './values';

let server: TestServer;
let admin: Caller;
beforeEach(async () => ({ admin } = server = await createTestServer()));

const path = (category: string) => `/settings/setting/?category=${category}`;
const secure = (values: object) => admin.patch(path('security'), values);
const signInError = async (username: string, password = PASSWORD, caller = server.anonymous) =>
  (await caller.send('POST', '/authentication/auth/', { username, password })).body.error;

test('saving one setting changes no other, and is logged', async () => {
  const readAll = async () =>
    Object.assign({}, ...(await Promise.all(Object.keys(CATEGORIES).map((name) => admin.get(path(name))))));
  const before = await readAll();
  await secure({ SECURITY_LOGIN_LIMIT_COUNT: 3, HELP_SUPPORT_URL: 'https://example.test/' });
  expect(await readAll()).toEqual({ ...before, SECURITY_LOGIN_LIMIT_COUNT: 3 });
  const [{ resource, changes }] = await admin.get('/audits/operate-logs/?resource_type=settings');
  expect([resource, changes]).toMatchObject(['security', { SECURITY_LOGIN_LIMIT_COUNT: { old: '7', new: '3' } }]);
});

test('secrets are sealed, are never given back, and outlast a save that leaves them out or empty', async () => {
  const secrets = Object.entries(CATEGORIES).flatMap(([category, fields]) =>
    Object.keys(fields).flatMap((name) => (fields[name].secret ? [[category, name]] : [])),
  );
  expect(secrets).toHaveLength(9);
  for (const [category, name] of secrets) await admin.patch(path(category), { [name]: `hidden-${name}` });
  const answers = [];
  for (const [category, name] of secrets)
    answers.push(await admin.patch(path(category), {}), await admin.patch(path(category), { [name]: '' }));
  answers.push(
    await admin.get('/audits/operate-logs/'),
    server.asSystem((context) => context.records('settings').all()),
  );
  expect(JSON.stringify(answers)).not.toContain('hidden-');
  const stored = server.asSystem(settingsOf);
  expect(secrets.map(([, name]) => stored[name].reveal())).toEqual(secrets.map(([, name]) => `hidden-${name}`));
});

test.each(Object.keys(CATEGORIES))('every %s setting has a label in both languages', async (category) => {
  for (const cookie of ['django_language=en', 'django_language=zh-hans']) {
    const { PUT } = (await admin.with({ cookie }).send('OPTIONS', path(category))).body.actions;
    expect(Object.keys(PUT).filter((name) => PUT[name].label === name)).toEqual([]);
  }
});

test('what this server cannot enforce cannot be switched on, and a link cannot be a script', async () => {
  expect((await admin.send('PATCH', path('security'), { SECURITY_LOGIN_CAPTCHA_ENABLED: true })).status).toBe(501);
  expect((await admin.send('PATCH', path('cas'), { AUTH_CAS: true })).status).toBe(501);
  for (const provider of ['wecom', 'alibaba'])
    expect((await admin.send('POST', `/settings/${provider}/testing/`, {})).body.detail).toContain(
      'needs a JumpServer core',
    );
  expect((await admin.send('PATCH', path('other'), { HELP_SUPPORT_URL: 'javascript:alert(1)' })).body).toHaveProperty(
    'HELP_SUPPORT_URL',
  );
});

test('password rules and the MFA policy are in force at once', async () => {
  await admin.post('/users/users/', newUser('plain'));
  await secure({ SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH: 24, SECURITY_MFA_AUTH: 2 });
  expect(
    (await admin.send('POST', '/users/users/', newUser('manager', { org_roles: ['Admin'] }))).body.password,
  ).toEqual(['The password needs: at least 24 characters.']);
  expect([await signInError('admin'), await signInError('plain')]).toEqual(['mfa_unset', undefined]);
  await secure({ SECURITY_MFA_AUTH: 1 });
  expect(await signInError('plain')).toBe('mfa_unset');
});

test('the block list keeps an address out, the exempt list spares one its lockout, and nobody blocks themselves', async () => {
  server = await createTestServer({ trustedProxies: ['127.0.0.1'] });
  admin = server.admin;
  const from = (address: string) => server.anonymous.with({ 'x-forwarded-for': address });
  expect((await admin.send('PATCH', path('security'), { SECURITY_LOGIN_IP_BLACK_LIST: ['127.0.0.0/8'] })).status).toBe(
    400,
  );
  await secure({
    SECURITY_LOGIN_IP_BLACK_LIST: ['192.0.2.0/24'],
    SECURITY_LOGIN_IP_WHITE_LIST: ['198.51.100.1'],
    SECURITY_LOGIN_IP_LIMIT_COUNT: 3,
  });
  const addresses = ['192.0.2.9', '198.51.100.1', '198.51.100.2'];
  for (const address of addresses) {
    for (const username of ['a', 'b', 'c']) await signInError(username, 'wrong', from(address));
  }
  expect(await Promise.all(addresses.map((address) => signInError('admin', PASSWORD, from(address))))).toEqual([
    'address_blocked',
    undefined,
    'block_global_ip_login',
  ]);
});

test('with one machine for each user, a new sign-in ends the older one', async () => {
  const first = browserOn(server);
  const second = browserOn(server);
  await first.logIn('admin');
  await secure({ USER_LOGIN_SINGLE_MACHINE_ENABLED: true });
  await second.logIn('admin');
  expect([
    (await first.send('GET', '/users/profile/')).status,
    (await second.send('GET', '/users/profile/')).status,
  ]).toEqual([401, 200]);
});

test('each saved announcement gets a new id, and the basic settings reach their pages', async () => {
  const announce = async () => {
    await admin.patch(path('basic'), { ANNOUNCEMENT: { SUBJECT: 'Tonight', CONTENT: 'Maintenance' } });
    return (await server.anonymous.get('/settings/public/')).data.ANNOUNCEMENT.ID;
  };
  expect(await announce()).not.toBe(await announce());
  await admin.patch(path('basic'), {
    GLOBAL_ORG_DISPLAY_NAME: 'Group',
    FORGOT_PASSWORD_URL: 'https://help.example.test/',
  });
  expect((await admin.in('root').get('/orgs/orgs/current/')).name).toBe('Group');
  expect(await server.anonymous.get('/core/auth/login/')).toContain('href="https://help.example.test/"');
});
