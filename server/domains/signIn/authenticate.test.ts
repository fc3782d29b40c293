import { createHmac } from 'node:crypto';
import { browserOn, type Caller, createTestServer, newUser, PASSWORD, type TestServer } from '@testing/server';
import { clearWayIn } from './recovery';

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

const REFUSED = ['401 acl_not_allow', '401 acl_not_allow', '401 acl_not_allow'];

const refusalsLogged = async () => {
  await server.services.background.settled();
  const entries = await server.admin.get('/audits/login-logs/?username=pat&status=false');
  return entries.map(({ backend, ip, reason_display }) => `${backend} ${ip} ${reason_display}`).sort();
};

test.each([
  ['allow', OFFICE],
  ['reject', ELSEWHERE],
])('a key, a token or a session is refused from where a rule to %s %s refuses a sign-in', async (action, address) => {
  const { id } = await addRule(action, address);
  expect(await outcomesFrom(OFFICE)).toEqual(['in', 'in', 'in']);
  expect(await outcomesFrom(ELSEWHERE)).toEqual(REFUSED);
  await server.admin.patch(`/acls/login-acls/${id}/`, { is_active: false });
  expect(await outcomesFrom(ELSEWHERE)).toEqual(['in', 'in', 'in']);
});

test("a rule's hours hold for keys and tokens, while a browser stays where it signed in", async () => {
  const inThreeDays = (new Date().getDay() + 3) % 7;
  const time_period = everyDay('').map(({ id }) => ({ id, value: id === inThreeDays ? '00:00~00:00' : '' }));
  await addRule('allow', '*', time_period);
  expect(await outcomesFrom(OFFICE)).toEqual(REFUSED);
  expect(await outcomesFrom('127.0.0.1')).toEqual([...REFUSED.slice(0, 2), 'in']);
});

test('neither a key nor a sign-in from elsewhere is a way round an approval', async () => {
  await addRule('confirm', ELSEWHERE);
  expect(await outcomesFrom(ELSEWHERE)).toEqual(['401 key_needs_approval', '401 needs_approval', '401 needs_approval']);
  expect(await outcomesFrom(OFFICE)).toEqual(['in', 'in', 'in']);
});

test('a blocked address can use no key, token or session, and a wrong key learns nothing of it', async () => {
  await server.admin.patch('/settings/setting/?category=security', { SECURITY_LOGIN_IP_BLACK_LIST: [ELSEWHERE] });
  expect(await outcomesFrom(ELSEWHERE)).toEqual(Array(3).fill('401 address_blocked'));
  expect(await outcomesFrom(OFFICE)).toEqual(['in', 'in', 'in']);
  const guess = withKey('guess').with({ 'x-forwarded-for': ELSEWHERE });
  expect((await guess.send('GET', '/users/profile/')).body.code).toBe('not_authenticated');
});

test('an approval counts at its own address alone', async () => {
  await addRule('confirm', '*');
  const ask = () =>
    server.anonymous
      .with({ 'x-forwarded-for': OFFICE })
      .send('POST', '/authentication/auth/', { username: 'pat', password: PASSWORD });
  await ask();
  const [ticket] = await server.admin.get('/tickets/tickets/?status=open');
  await server.admin.put(`/tickets/tickets/${ticket.id}/approve/`, {});
  withToken = server.anonymous.with({ authorization: `Bearer ${(await ask()).body.token}` });
  expect([(await outcomesFrom(OFFICE))[1], (await outcomesFrom(ELSEWHERE))[1]]).toEqual(['in', '401 needs_approval']);
});

test('refused requests are in the sign-in log, and a loop cannot flood it', async () => {
  await addRule('allow', OFFICE);
  for (let round = 0; round < 5; round += 1) await outcomesFrom(ELSEWHERE);
  expect(await refusalsLogged()).toEqual(
    ['AccessKey', 'Session', 'Token'].map((way) => `${way} ${ELSEWHERE} Refused by a login rule`),
  );
  for (let host = 1; host < 30; host += 1) await outcomesFrom(`203.0.113.${host}`);
  expect(await refusalsLogged()).toHaveLength(30);
  server.advanceClock(11 * 60_000);
  await withToken.with({ 'x-forwarded-for': ELSEWHERE }).send('GET', '/users/profile/');
  expect(await refusalsLogged()).toHaveLength(31);
});

test('recovery lifts what keeps a user out at one address, and nothing else', async () => {
  const security = '/settings/setting/?category=security';
  await server.admin.patch(security, { SECURITY_LOGIN_IP_BLACK_LIST: ['192.0.2.0/24', ELSEWHERE] });
  await addRule('reject', OFFICE);
  await addRule('allow', '203.0.113.1');
  await addRule('confirm', '203.0.113.2');
  const recover = (address?: string) => server.asSystem((context) => clearWayIn(context, 'pat', address));
  expect(recover()).toEqual([expect.stringContaining('--allow-from')]);
  expect(recover(OFFICE)).toEqual([
    'Took 192.0.2.0/24 off the address block list.',
    'Switched off the login rule "reject".',
    'Switched off the login rule "allow".',
  ]);
  expect(await outcomesFrom(OFFICE)).toEqual(['in', 'in', 'in']);
  expect((await outcomesFrom(ELSEWHERE))[0]).toBe('401 address_blocked');
  expect((await outcomesFrom('203.0.113.2'))[0]).toBe('401 key_needs_approval');
  expect(await server.admin.in('root').get('/audits/operate-logs/?action=update&user=Gatehouse')).toHaveLength(3);
});
