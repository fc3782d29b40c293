import { browserOn, type Caller, createTestServer, newUser, PASSWORD, type TestServer } from '@testing/server';

const STEP = '/core/auth/login/step/?next=%2Fui%2Fusers%2Fprofile';

let server: TestServer;
let reviewer: Caller;
let rule;

beforeEach(async () => {
  server = await createTestServer({ trustedProxies: ['127.0.0.1'] });
  const user = await server.admin.post('/users/users/', newUser('held'));
  const { id } = await server.admin.post('/users/users/', newUser('reviewer', { name: '<b>Reviewer</b>' }));
  const time_period = [0, 1, 2, 3, 4, 5, 6].map((day) => ({ id: day, value: '00:00~00:00' }));
  rule = { name: 'Ask', user: user.id, action: 'confirm', reviewers: [id], rules: { ip_group: ['*'], time_period } };
  await server.admin.post('/acls/login-acls/', rule);
  reviewer = await server.signIn('reviewer');
});

const openTickets = () => reviewer.get('/tickets/tickets/?status=open');
const decide = async (decision: string) => reviewer.put(`/tickets/tickets/${(await openTickets())[0].id}/${decision}/`);
const logged = async () => (await server.admin.get('/audits/login-logs/?username=held')).map(({ reason }) => reason);

async function wait() {
  const browser = browserOn(server);
  expect((await browser.logIn('held', PASSWORD, '?next=/ui/users/profile')).headers.location).toBe(STEP);
  const look = (headers = {}) => browser.send('GET', STEP, undefined, headers);
  const isIn = async () => (await browser.send('GET', '/users/profile/')).status === 200;
  return { browser, page: await look(), look, isIn };
}

test('the login is held until its one ticket is approved, and the approval serves once', async () => {
  const { page, look, isIn } = await wait();
  expect(page.body).toContain('&#60;b&#62;Reviewer');
  expect((await look()).headers.refresh).toBe('3');
  expect(await openTickets()).toMatchObject([{ type: 'login_confirm', meta: { apply_login_ip: '127.0.0.1' } }]);
  expect(await isIn()).toBe(false);
  await decide('approve');
  expect((await look()).headers.location).toBe('/ui/users/profile');
  expect([await isIn(), await logged()]).toEqual([true, ['']]);
  expect(await (await wait()).isIn()).toBe(false);
});

test('an approval is for one browser at one address, and for a user who is still active', async () => {
  const { look, isIn } = await wait();
  await decide('approve');
  expect((await wait()).page.body).toContain('Waiting for approval');
  expect((await look({ 'x-forwarded-for': '192.0.2.7' })).body).toContain('Waiting for approval');
  await server.admin.patch(`/users/users/${rule.user}/`, { is_active: false });
  expect((await look()).body).toContain('deactivated');
  expect(await isIn()).toBe(false);
});

test('a rejection ends the attempt, and giving up closes the ticket', async () => {
  const { look, isIn } = await wait();
  await decide('reject');
  expect((await look()).body).toContain('A reviewer rejected');
  expect((await look()).headers.location).toMatch(/^\/core\/auth\/login\/\?/);
  expect([await isIn(), await logged()]).toEqual([false, ['login_confirm_rejected']]);

  await (await wait()).browser.send('GET', '/core/auth/logout/');
  expect(await openTickets()).toEqual([]);
  await wait();
  expect(await openTickets()).toHaveLength(1);
  server.advanceClock(11 * 60_000);
  await server.tick();
  expect(await openTickets()).toEqual([]);
});

test('a script is told to ask again, and a wrong password bothers no reviewer', async () => {
  const ask = async (password = PASSWORD) =>
    (await server.anonymous.send('POST', '/authentication/auth/', { username: 'held', password })).body;
  expect([(await ask('wrong')).error, await openTickets()]).toEqual(['password_failed', []]);
  expect([(await ask()).error, (await ask()).error]).toEqual(['login_confirm_wait', 'login_confirm_wait']);
  expect(await openTickets()).toHaveLength(1);
  await decide('approve');
  expect(await ask()).toHaveProperty('token');
  expect((await ask()).error).toBe('login_confirm_wait');
});

test('a rule needs reviewers, and lets nobody in when none of them is left', async () => {
  expect((await server.admin.send('POST', '/acls/login-acls/', { ...rule, reviewers: [] })).body).toHaveProperty(
    'reviewers',
  );
  await server.admin.delete(`/users/users/${rule.reviewers[0]}/`);
  const { page, isIn } = await wait();
  expect([page.status, await isIn()]).toEqual([400, false]);
});
