import { createTestServer, newUser, type TestServer } from '@testing/server';
import { everyDay } from '@testing/week';

const PATH = '/acls/login-acls/';

let server: TestServer;
let pat;

beforeAll(async () => {
  server = await createTestServer();
  pat = await server.admin.post('/users/users/', newUser('pat'));
});
afterAll(() => server.close());

const ruleFor = ({ id }, action: string, rules: object) => ({ name: action, user: id, action, reviewers: [], rules });

test.each([
  [{}, 'time_period'],
  [{ time_period: [] }, 'time_period'],
  [{ time_period: everyDay('') }, 'time_period'],
  [{ ip_group: [], time_period: everyDay() }, 'ip_group'],
])('a rule that can never match is refused (%#)', async (rules, field) => {
  for (const action of ['allow', 'reject']) {
    const { status, body } = await server.admin.send('POST', PATH, ruleFor(pat, action, rules));
    expect([status, body]).toEqual([400, { rules: { [field]: [expect.stringContaining('never matches')] } }]);
  }
  await server.signIn('pat');
});

test('one that an earlier release stored can be switched off, but not on again', async () => {
  const { id } = await server.admin.post(PATH, ruleFor(pat, 'allow', { time_period: everyDay() }));
  server.asSystem((context) => {
    const records = context.unscoped().records('loginRules');
    records.set(records.get(id), { rules: { ip_group: ['*'], time_period: [] } });
  });
  await server.admin.patch(`${PATH}${id}/`, { is_active: false });
  expect((await server.admin.send('PATCH', `${PATH}${id}/`, { is_active: true })).status).toBe(400);
});

test('nobody shuts themselves out, by adding, changing or deleting a rule', async () => {
  const { admin } = server;
  const me = await admin.get('/users/profile/');
  const from = (address: string) => ({ ip_group: [address], time_period: everyDay() });
  const outcome = async (...call: Parameters<typeof admin.send>) => (await admin.send(...call)).body.code;
  expect(await outcome('POST', PATH, ruleFor(me, 'reject', from('*')))).toBe('own_lockout');
  expect(await outcome('POST', PATH, ruleFor(me, 'allow', from('192.0.2.7')))).toBe('own_lockout');
  const here = await admin.post(PATH, ruleFor(me, 'allow', from('127.0.0.0/8')));
  const there = await admin.post(PATH, ruleFor(me, 'allow', from('192.0.2.7')));
  expect(await outcome('PATCH', `${PATH}${here.id}/`, { is_active: false })).toBe('own_lockout');
  expect(await outcome('PATCH', `${PATH}${here.id}/`, { user: pat.id })).toBe('own_lockout');
  expect(await outcome('DELETE', `${PATH}${here.id}/`)).toBe('own_lockout');
  await admin.delete(`${PATH}${there.id}/`);
  await admin.delete(`${PATH}${here.id}/`);
});

test('an asset login rule with an empty list is refused too', async () => {
  const rule = { name: 'Empty', users: { username_group: [] }, assets: {}, system_users: {}, reviewers: [pat.id] };
  const { status, body } = await server.admin.send('POST', '/acls/login-asset-acls/', rule);
  expect([status, Object.keys(body.users)]).toEqual([400, ['username_group']]);
});
