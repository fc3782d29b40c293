import { browserOn, type Caller, createTestServer, newUser, PASSWORD, type TestServer } from '@testing/server';

const STEP = '/core/auth/login/step/?next=%2Fui%2Fusers%2Fprofile';

let server: TestServer;
let reviewer: Caller;
let rule;
let rulePath: string;

beforeEach(async () => {
  server = await createTestServer({ trustedProxies: ['127.0.0.1'] });
  const user = await server.admin.post('/users/users/', newUser('held'));
  const { id } = await server.admin.post('/users/users/', newUser('reviewer', { name: '<b>Reviewer</b>' }));
  const time_period = [0, 1, 2, 3, 4, 5, 6].map((day) => ({ id: day, value: '00:00~00:00' }));
  rule = { name: 'Ask', user: user.id, action: 'confirm', reviewers: [id], rules: { ip_group: ['*'], time_period } };
  rulePath = `/acls/login-acls/${(await server.admin.post('/acls/login-acls/', rule)).id}/`;
  reviewer = await server.signIn('reviewer');
});

const openTickets = () => reviewer.get('/tickets/tickets/?status=open&type=login_confirm');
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
  expect((await look()).body).toContain('A reviewer rejected');
  expect([await isIn(), await logged()]).toEqual([false, ['login_confirm_rejected']]);

  await (await wait()).browser.send('GET', '/core/auth/logout/');
  expect((await reviewer.get('/tickets/tickets/'))[0]).toMatchObject({
    state: 'closed',
    cause: null,
    process_map: [{ processor_display: 'held(held)' }],
  });
  expect(await logged()).toEqual(['login_confirm_closed', 'login_confirm_rejected']);
});

const MINUTE = 60_000;

async function keepLooking(look) {
  for (let minutes = 0; minutes < 54; minutes += 9) {
    server.advanceClock(9 * MINUTE);
    await look();
  }
  server.advanceClock(7 * MINUTE);
}

describe.each(['its holder', 'the server'])('page, ticket and log give the cause when %s is first to notice', (who) => {
  test.each<[string, (look) => unknown, string, string]>([
    ['an hour without a decision', keepLooking, 'timed_out', 'No reviewer decided within an hour'],
    ['ten minutes away', () => server.advanceClock(11 * MINUTE), 'abandoned', 'while it waited for approval'],
    ['a rule that is off', () => server.admin.patch(rulePath, { is_active: false }), 'rule_lifted', 'was switched off'],
    ['a deleted rule', () => server.admin.delete(rulePath), 'rule_lifted', 'was switched off, deleted'],
    [
      'a rule for other addresses',
      () => server.admin.patch(rulePath, { rules: { ...rule.rules, ip_group: ['192.0.2.1'] } }),
      'rule_lifted',
      'no longer applies',
    ],
  ])('%s', async (_, happen, cause, words) => {
    const { look, isIn } = await wait();
    await happen(look);
    if (who === 'the server') {
      await server.tick();
      // Any sign-in clears the pending ones that have expired away.
      await server.signIn('reviewer');
      expect(await openTickets()).toEqual([]);
    }
    expect((await look()).body).toContain(words);
    expect((await look()).body).toContain(words);
    expect(await isIn()).toBe(false);
    const [ticket] = await reviewer.get('/tickets/tickets/');
    expect(ticket).toMatchObject({ status: 'closed', cause });
    const comments = await reviewer.get(`/tickets/comments/?ticket_id=${ticket.id}`);
    expect(comments.at(-1)).toMatchObject({ user_display: 'Gatehouse', body: expect.stringContaining('was closed') });
    expect(JSON.stringify((await server.admin.get('/audits/operate-logs/'))[0])).toContain(ticket.cause_display);
    expect(await server.admin.get('/audits/login-logs/?username=held')).toMatchObject([
      { reason: `login_confirm_${cause}`, status: false, ip: '127.0.0.1', type: 'W' },
    ]);
  });
});

test('an approval counts although its rule is switched off next, and lapses when nobody comes for it', async () => {
  const left = await wait();
  await decide('approve');
  server.advanceClock(11 * MINUTE);
  expect((await left.look()).body).toContain('while it waited for approval');
  const { look, isIn } = await wait();
  await decide('approve');
  await server.admin.patch(rulePath, { is_active: false });
  await look();
  expect([await isIn(), await logged()]).toEqual([true, ['', 'login_confirm_abandoned']]);
});

test("a held sign-in can be reassigned, by an admin of all its user's organisations", async () => {
  await server.admin.post('/users/users/', newUser('manager', { org_roles: ['Admin'] }));
  const manager = await server.signIn('manager');
  const deputy = await server.admin.post('/users/users/', newUser('deputy'));
  const { look, isIn } = await wait();
  const [{ id }] = await openTickets();
  await server.admin.post('/orgs/orgs/', { name: 'North', users: [rule.user] });
  await server.admin.patch(`/users/users/${rule.reviewers[0]}/`, { is_active: false });
  const reassign = (caller: Caller) =>
    caller.send('PUT', `/gatehouse/tickets/${id}/approvers/`, { assignees: [deputy.id] });
  expect((await reassign(manager)).status).toBe(403);
  expect((await reassign(server.admin)).status).toBe(200);
  expect((await look()).body).toContain('deputy(deputy)');
  await (await server.signIn('deputy')).put(`/tickets/tickets/${id}/approve/`);
  await look();
  expect(await isIn()).toBe(true);
});

test('a step before the approval that is left for ten minutes says so too', async () => {
  await server.admin.patch(`/users/users/${rule.user}/`, { mfa_level: 2 });
  const { look } = await wait();
  server.advanceClock(11 * MINUTE);
  expect((await look()).body).toContain('was left for more than ten minutes');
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
  server.advanceClock(11 * MINUTE);
  await server.tick();
  expect([(await ask()).error, (await ask()).error]).toEqual(['login_confirm_abandoned', 'login_confirm_wait']);
  await server.admin.delete(rulePath);
  expect(await ask()).toHaveProperty('token');
  expect((await logged()).slice(0, 3)).toEqual(['', 'login_confirm_rule_lifted', 'login_confirm_abandoned']);
});

test('a rule needs reviewers, and lets nobody in when none of them is left', async () => {
  expect((await server.admin.send('POST', '/acls/login-acls/', { ...rule, reviewers: [] })).body).toHaveProperty(
    'reviewers',
  );
  await server.admin.delete(`/users/users/${rule.reviewers[0]}/`);
  const { page, isIn } = await wait();
  expect(page.body).toContain('none of its reviewers can sign in');
  expect([await isIn(), await logged()]).toEqual([false, ['login_confirm_no_reviewer']]);
});
