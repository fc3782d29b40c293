import { readFileSync } from 'node:fs';
import { Attribute, Change, Client } from 'ldapts';
import chinese from '@locales/cn/settings.json';
import english from '@locales/en/settings.json';
import { startDirectory, SUFFIX } from '@testing/directoryServer';
import { freePort, startSilentHost } from '@testing/ports';
import { browserOn, type Caller, createTestServer, newUser, PASSWORD, type TestServer } from '@testing/server';

const PEOPLE = [
  { uid: 'ada', cn: '<b>阿达</b>', mail: 'ada@example.test' },
  { uid: 'star*(1)' },
  { uid: 'admin', mail: 'directory-admin@example.test' },
  { uid: 'local' },
  { uid: 'two words' },
  { uid: 'twin', mail: 'twins@example.test' },
  { uid: 'guest', mail: 'twins@example.test', ou: 'guests' as const },
  ...Array.from({ length: 10 }, (_, index) => ({ uid: `member${index}` })),
];

let directory: Awaited<ReturnType<typeof startDirectory>>;
let server: TestServer;
let admin: Caller;

const configure = (values: object, category = 'ldap') => admin.patch(`/settings/setting/?category=${category}`, values);
const tryIn = async (username: string, password = `directory-${username}`) => {
  const { body } = await server.anonymous.send('POST', '/authentication/auth/', { username, password });
  return body.error ?? body.user.username;
};
const listed = async () => (await admin.get('/settings/ldap/users/')).map(({ username }) => username);
const fromDirectory = () => admin.in('root').get('/users/users/?source=ldap');

beforeAll(async () => {
  directory = await startDirectory(PEOPLE);
});
afterAll(() => directory.stop());
beforeEach(async () => {
  ({ admin } = server = await createTestServer());
  server.services.background.onFailure = () => undefined;
  await configure(directory.settings);
});

test('the connection test takes unsaved values, and names each cause of failure', async () => {
  const { settings } = directory;
  const check = async (changes = {}) => {
    const form = { ...settings, AUTH_LDAP_USER_ATTR_MAP: JSON.stringify(settings.AUTH_LDAP_USER_ATTR_MAP), ...changes };
    const { status, body } = await admin.send('POST', '/settings/ldap/testing/config/', form);
    return `${status} ${JSON.stringify(body)}`;
  };
  const silent = await startSilentHost();
  expect(await check()).toBe('200 "Connected, and found 17 users."');
  expect(await check({ AUTH_LDAP_BIND_PASSWORD: '' })).toMatch(/^200/);
  expect(await check({ AUTH_LDAP_BIND_PASSWORD: '', AUTH_LDAP_SERVER_URI: `${directory.url}/` })).toMatch(
    /^400.*bind DN/,
  );
  expect(await check({ AUTH_LDAP_BIND_PASSWORD: 'wrong' })).toMatch(/^400.*bind DN/);
  expect(await check({ AUTH_LDAP_SEARCH_OU: `ou=missing,${SUFFIX}` })).toMatch(/^400.*no entry.*ou=missing/);
  expect(await check({ AUTH_LDAP_SEARCH_FILTER: '(title=%(user)s)' })).toMatch(/^400.*found no users/);
  expect(await check({ AUTH_LDAP_SEARCH_FILTER: '(uid=%(user)s' })).toMatch(/^400.*could not be read/);
  expect(await check({ AUTH_LDAP_SEARCH_PAGED_SIZE: 0 })).toMatch(/^400.*size limit/);
  expect(await check({ AUTH_LDAP_USER_ATTR_MAP: '{' })).toMatch(/^400 {"error":{"AUTH_LDAP_USER_ATTR_MAP"/);
  expect(await check({ AUTH_LDAP_SERVER_URI: directory.secureUrl })).toMatch(/^200/);
  expect(await check({ AUTH_LDAP_SERVER_URI: `ldap://127.0.0.1:${await freePort()}` })).toMatch(/^400.*ECONNREFUSED/);
  expect(
    await check({ AUTH_LDAP_SERVER_URI: `ldap://127.0.0.1:${silent.port}`, AUTH_LDAP_CONNECT_TIMEOUT: 1 }),
  ).toMatch(/^400.*timed out/);
  await silent.stop();
  server.services.dialOnly = ['127.0.0.2'];
  expect(await check()).toMatch(/^400.*--dial-only/);
});

test('the login test tells an unknown user from a wrong password, and creates nobody', async () => {
  const check = async (username: string, password: string) =>
    (await admin.send('POST', '/settings/ldap/testing/login/', { username, password })).body;
  expect(await check('ada', 'directory-ada')).toContain('accepted');
  expect(await check('ada', 'wrong')).toContain('refused the password');
  expect(await check('nobody', 'wrong')).toContain('does not find');
  expect(await fromDirectory()).toEqual([]);
});

test('the list pages, searches and sorts, and the import takes those it can into the current organisation', async () => {
  const page = await admin.get('/settings/ldap/users/?search=MEMBER&order=-username&limit=3&offset=1');
  expect([page.count, page.results.map(({ id }) => id)]).toEqual([10, ['member8', 'member7', 'member6']]);
  const { id } = await admin.post('/orgs/orgs/', { name: 'Branch' });
  const username_list = ['ada', 'member1', 'admin', 'two words', 'nobody'];
  const { status, body } = await admin.in(id).send('POST', '/settings/ldap/users/import/', { username_list });
  expect([status, body.msg, body.errors.flatMap(Object.keys)]).toEqual([
    400,
    'Imported 2 users.',
    ['admin', 'two words', 'nobody'],
  ]);
  expect(await admin.in(id).get('/users/users/')).toMatchObject([
    { username: 'ada', name: '<b>阿达</b>', email: 'ada@example.test', source: 'ldap', org_roles: ['User'] },
    { username: 'member1', email: 'member1@example.com' },
  ]);
  expect(await admin.get('/settings/ldap/users/?search=阿达')).toMatchObject([{ existing: true }]);
  await admin.post('/settings/ldap/users/import/', { username_list: ['ada'] });
  expect(await admin.get('/users/users/?source=ldap')).toHaveLength(1);
});

test('a first sign-in creates the user in the default organisation, whichever the browser names', async () => {
  const browser = browserOn(server);
  browser.jar.set('X-JMS-ORG', (await admin.post('/orgs/orgs/', { name: 'Branch' })).id);
  expect((await browser.logIn('ADA', 'directory-ada')).headers.location).toBe('/ui/');
  expect(await admin.get('/users/users/?source=ldap')).toMatchObject([{ username: 'ada', role: 'User' }]);
  expect(await admin.get('/audits/login-logs/?username=ada')).toMatchObject([{ backend: 'LDAP', status: true }]);
  expect([await tryIn('guest'), await tryIn('star*(1)'), await tryIn('two words')]).toEqual([
    'guest',
    'star*(1)',
    'details_unusable',
  ]);
});

test('an empty password, a pattern or an ambiguous name opens nothing, and other spellings share one lockout', async () => {
  await configure({ AUTH_LDAP_SEARCH_FILTER: '(|(uid=%(user)s)(mail=%(user)s))' });
  for (const [username, password] of [
    ['guest', ''],
    ['gue*', 'directory-guest'],
    ['twins@example.test', 'directory-twin'],
  ])
    expect(await tryIn(username, password)).toBe('password_failed');
  await configure({ SECURITY_LOGIN_LIMIT_COUNT: 3 }, 'security');
  for (const spelling of ['ada', 'ada@example.test', 'ａｄａ']) await tryIn(spelling, 'wrong');
  expect(await tryIn('ada@example.test', 'directory-ada')).toBe('block_login');
  expect(await fromDirectory()).toEqual([]);
});

test('the directory never opens an account of another source by its name, and obeys the sign-in settings', async () => {
  await admin.post('/users/users/', newUser('local'));
  expect([await tryIn('admin'), await tryIn('ａdmin', 'directory-admin'), await tryIn('local')]).toEqual([
    'backend_not_match',
    'backend_not_match',
    'backend_not_match',
  ]);
  await tryIn('ada');
  await configure({ ONLY_ALLOW_AUTH_FROM_SOURCE: true, ONLY_ALLOW_EXIST_USER_AUTH: true }, 'security');
  expect([await tryIn('local'), await tryIn('guest'), await tryIn('ada')]).toEqual([
    'password_failed',
    'user_not_exist',
    'ada',
  ]);
  await configure({ AUTH_LDAP_SERVER_URI: `ldap://127.0.0.1:${await freePort()}` });
  expect([await tryIn('ada'), await tryIn('admin', PASSWORD)]).toEqual(['directory_failed', 'admin']);
  await configure({ ...directory.settings, AUTH_LDAP: false });
  expect(await tryIn('ada')).toBe('password_failed');
});

test('a name is one user in every spelling, and of two entries whose names fold alike only the first has it', async () => {
  const other = await startDirectory([{ uid: 'Équipe' }, { uid: 'strauss' }, { uid: 'strauß' }]);
  try {
    await configure(other.settings);
    await admin.post('/users/users/', { ...newUser('team'), username: 'équipe', source: 'ldap' });
    expect(await tryIn('ÉQUIPE', 'directory-Équipe')).toBe('équipe');
    expect([await tryIn('strauss'), await tryIn('strauß')]).toEqual(['strauss', 'password_failed']);
    const { body } = await admin.send('POST', '/settings/ldap/users/import/', { username_list: ['*'] });
    expect(body.errors).toEqual([{ strauß: expect.stringContaining('the same name as strauss') }]);
    expect((await fromDirectory()).map(({ name }) => name)).toEqual(['Équipe', 'strauss']);
  } finally {
    await other.stop();
  }
});

test('people who share a mail address all sign in, and the first keeps it', async () => {
  const addresses = async () => (await fromDirectory()).map(({ name, email }) => `${name} ${email}`);
  for (const username of ['twin', 'guest', 'twin', 'guest']) expect(await tryIn(username)).toBe(username);
  expect(await addresses()).toEqual(['guest guest@example.com', 'twin twins@example.test']);

  const holders = [newUser('one', { email: 'ADA@example.test' }), newUser('two', { email: 'ada@example.com' })];
  const [{ id }] = await admin.post('/users/users/', holders);
  expect(await tryIn('ada')).toBe('ada');
  const [ada] = await admin.get('/users/users/?username=ada');
  expect(ada.email).toBe('ada+2@example.com');
  await admin.patch(`/users/users/${ada.id}/`, { name: 'Outdated' });
  await tryIn('ada');
  expect(await addresses()).toContain('<b>阿达</b> ada+2@example.com');
  await admin.delete(`/users/users/${id}/`);
  await tryIn('ada');
  expect(await addresses()).toContain('<b>阿达</b> ada@example.test');
});

test('Active Directory gives people who are enabled, by the documented filter and by a bare one', async () => {
  const account = (uid: string, sAMAccountType: string, userAccountControl?: string) => ({
    uid,
    more: { sAMAccountName: uid, sAMAccountType, userAccountControl },
  });
  const other = await startDirectory([
    account('ada', '805306368', '512'),
    account('bob', '805306368', '66048'),
    account('left', '805306368', '66050'),
    account('krbtgt', '805306368', '514'),
    account('PC01$', '805306369', '4096'),
    account('DC01$', undefined, '532480'),
    account('PARTNER$', '805306370', '2080'),
    account('Administrators', '536870912'),
  ]);
  try {
    const [documented] = /^\(&.*sAMAccountName.*$/m.exec(readFileSync('docs/settings.md', 'utf8'));
    for (const texts of [english, chinese]) expect(texts['hint.filter']).toContain(documented);
    await configure({ ...other.settings, AUTH_LDAP_USER_ATTR_MAP: { username: 'sAMAccountName' } });
    for (const filter of [documented, '(sAMAccountName=%(user)s)']) {
      await configure({ AUTH_LDAP_SEARCH_FILTER: filter });
      expect(await listed()).toEqual(['ada', 'bob']);
      expect([await tryIn('ada'), await tryIn('PC01$')]).toEqual(['ada', 'password_failed']);
    }
    expect([await tryIn('left'), await tryIn('left', 'wrong')]).toEqual(['directory_barred', 'password_failed']);
    // A core has only the filter to go by.
    const owner = new Client({ url: other.url });
    await owner.bind(`cn=owner,${SUFFIX}`, 'owner-secret-1');
    const { searchEntries } = await owner.search(SUFFIX, { filter: documented.replace('%(user)s', '*') });
    await owner.unbind();
    expect(searchEntries.map(({ uid }) => uid)).toEqual(['ada', 'bob']);
  } finally {
    await other.stop();
  }
});

test('escapes in a filter are bytes, and a typed backslash stays one', async () => {
  const other = await startDirectory([
    { uid: 'urs', mail: 'urs@localhost', more: { l: 'Zürich', objectGUID: Buffer.from([0xff, 0x00, 0xc3, 0x28]) } },
    { uid: 'wei', more: { l: '北京' } },
    { uid: 'zoë', more: { l: 'ZÃ¼rich' } },
  ]);
  try {
    await configure(other.settings);
    for (const [condition, expected] of [
      ['(l=Z\\c3\\bcrich)', ['urs']],
      ['(l=Zürich)', ['urs']],
      ['(|(l=Z\\C3\\BC*)(l=*\\e4\\ba\\ac))', ['urs', 'wei']],
      ['(l=*\\c3\\bcr*)', ['urs']],
      ['(!(l=北\\e4\\ba\\ac))', ['urs', 'zoë']],
      ['(l:caseExactMatch:=Z\\c3\\bcrich)', ['urs']],
      ['(objectGUID=\\ff\\00\\c3\\28)', ['urs']],
    ]) {
      await configure({ AUTH_LDAP_SEARCH_FILTER: `(&(uid=%(user)s)${condition})` });
      expect([condition, await listed()]).toEqual([condition, expected]);
    }
    await configure(other.settings);
    expect([await tryIn('zo\\c3\\ab', 'directory-zoë'), await tryIn('zoë'), await tryIn('urs')]).toEqual([
      'password_failed',
      'zoë',
      'urs',
    ]);
  } finally {
    await other.stop();
  }
});

test('the scheduled import runs when it is due, follows changes, and its job says what it skipped or why it failed', async () => {
  const passAnHour = () => (server.advanceClock(3_600_000), server.tick());
  const lastJob = () => server.asSystem((context) => context.records('queuedJobs').all()[0]);
  const lastLog = async () => (await admin.get(`/ops/celery/task/${lastJob().id}/log/`)).data;
  await configure({ AUTH_LDAP_SYNC_IS_PERIODIC: true, AUTH_LDAP_SYNC_INTERVAL: 1 });
  await server.tick();
  expect(await fromDirectory()).toEqual([]);
  await passAnHour();
  expect(await fromDirectory()).toHaveLength(15);
  expect(await lastLog()).toMatch(/admin: Skipped: a user of this name exists[^]*Imported 15 users/);

  const owner = new Client({ url: directory.url });
  await owner.bind(`cn=owner,${SUFFIX}`, 'owner-secret-1');
  const modification = new Attribute({ type: 'cn', values: ['Renamed'] });
  await owner.modify(`uid=member0,ou=staff,${SUFFIX}`, new Change({ operation: 'replace', modification }));
  await owner.unbind();
  await passAnHour();
  expect(await admin.get('/users/users/?username=member0')).toMatchObject([{ name: 'Renamed' }]);

  await configure({ AUTH_LDAP_BIND_PASSWORD: 'wrong' });
  await passAnHour();
  expect([lastJob().state, await lastLog()]).toEqual(['failed', expect.stringContaining('bind DN')]);
});
