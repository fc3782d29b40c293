import { createHmac } from 'node:crypto';
import { browserOn, type Caller, createTestServer, newUser, type TestServer } from '@testing/server';

const OFFICE = '192.0.2.7';
const ELSEWHERE = '198.51.100.7';

let server: TestServer;
let pat;
let key;
let withToken: Caller;
let browser: ReturnType<typeof browserOn>;

beforeEach(async () => {
  server = await createTestServer({ trustedProxies: ['127.0.0.1'] });
  pat = await server.admin.post('/users/users/', newUser('pat'));
  withToken = await server.signIn('pat');
  key = await withToken.post('/authentication/access-keys/', {});
  browser = browserOn(server);
  await browser.logIn('pat');
});

function withKey(secret = key.secret) {
  const date = new Date().toUTCString();
  const signed = `(request-target): get /api/v1/users/profile/\ndate: ${date}`;
  const signature = createHmac('sha256', secret).update(signed).digest('base64');
  const authorization = `Signature keyId="${key.id}",algorithm="hmac-sha256",headers="(request-target) date",signature="${signature}"`;
  return server.anonymous.with({ date, authorization });
}

/** What a key, a token and a browser each get. */
async function outcomesFrom(address: string) {
  const headers = { 'x-forwarded-for': address };
  const answers = [
    await withKey().with(headers).send('GET', '/users/profile/'),
    await withToken.with(headers).send('GET', '/users/profile/'),
    await browser.send('GET', '/users/profile/', undefined, headers),
  ];
  return answers.map(({ status, body }) => (status === 200 ? 'in' : `${status} ${body.code}`));
}

const everyDay = (value: string) => [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value }));

async function addRule(action: string, address: string, time_period = everyDay('00:00~00:00')) {
  const reviewers = [(await server.admin.get('/users/profile/')).id];
  const rules = { ip_group: [address], time_period };
  return server.admin.post('/acls/login-acls/', { name: action, user: pat.id, action, reviewers, rules });
}

const REFUSED = ['401 acl_not_allow', '401 acl_not_allow', 'in'];

test.each([
  ['allow', OFFICE],
  ['reject', ELSEWHERE],
])('a key or a token is refused from where a rule to %s %s refuses a sign-in', async (action, address) => {
  const { id } = await addRule(action, address);
  expect(await outcomesFrom(OFFICE)).toEqual(['in', 'in', 'in']);
  expect(await outcomesFrom(ELSEWHERE)).toEqual(REFUSED);
  await server.admin.patch(`/acls/login-acls/${id}/`, { is_active: false });
  expect(await outcomesFrom(ELSEWHERE)).toEqual(['in', 'in', 'in']);
});

test("a rule's hours hold for keys and tokens too", async () => {
  const inThreeDays = (new Date().getDay() + 3) % 7;
  const time_period = everyDay('').map(({ id }) => ({ id, value: id === inThreeDays ? '00:00~00:00' : '' }));
  await addRule('allow', '*', time_period);
  expect(await outcomesFrom(OFFICE)).toEqual(REFUSED);
});

test('a key is no way round an approval', async () => {
  await addRule('confirm', ELSEWHERE);
  expect((await outcomesFrom(ELSEWHERE))[0]).toBe('401 key_needs_approval');
  expect(await outcomesFrom(OFFICE)).toEqual(['in', 'in', 'in']);
});

test('a blocked address can use no key, token or session, and a wrong key learns nothing of it', async () => {
  await server.admin.patch('/settings/setting/?category=security', { SECURITY_LOGIN_IP_BLACK_LIST: [ELSEWHERE] });
  expect(await outcomesFrom(ELSEWHERE)).toEqual(Array(3).fill('401 address_blocked'));
  expect(await outcomesFrom(OFFICE)).toEqual(['in', 'in', 'in']);
  const guess = withKey('guess').with({ 'x-forwarded-for': ELSEWHERE });
  expect((await guess.send('GET', '/users/profile/')).body.code).toBe('not_authenticated');
});
