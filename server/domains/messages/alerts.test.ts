import { runJob } from '@testing/jobs';
import { startMailServer } from '@testing/mailServer';
import { freePort } from '@testing/ports';
import { createTestServer, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';
import { ALERT_TYPES, raiseAlert } from '../common/alerts';
import { trustsKey } from '../hosts/hostKeys';
import { warnOfFullDisk } from './housekeeping';

const MINUTE = 60_000;
const SUBSCRIPTIONS = '/notifications/system-msg-subscription/';
const PLANS = '/xpack/change-auth-plan';

// The disk that the tests run on may be nearly full itself.
jest.mock('node:fs', () => ({
  ...jest.requireActual('node:fs'),
  statfsSync: () => ({ blocks: 100, bfree: 50, bavail: 50 }),
}));

let server: TestServer;
let admin: TestServer['admin'];
beforeEach(async () => {
  server = await createTestServer();
  ({ admin } = server);
});
afterEach(() => server.close());

/** Those that have come since the last call, oldest first. */
async function news(reader = admin) {
  const messages = await reader.get('/notifications/site-message/?has_read=false');
  if (messages.length > 0)
    await reader.patch('/notifications/site-message/mark-as-read/', { ids: messages.map(({ id }) => id) });
  return messages.reverse();
}
const subjects = async (reader = admin) => (await news(reader)).map(({ subject }) => subject);
const raise = (subject: string, value = '') =>
  server.asSystem((context) => raiseAlert(context, 'BackupAlert', () => ({ subject, facts: [['Cause', value]] })));

async function pass(minutes: number) {
  server.advanceClock(minutes * MINUTE);
  await server.tick();
}

test('whoever is a system admin at the time gets an alert, by mail too, until that is switched off', async () => {
  const smtp = await startMailServer();
  const later = await admin.post('/users/users/', newUser('later', { role: 'Admin' }));
  await admin.post('/users/users/', newUser('auditor', { role: 'Auditor' }));
  const second = await server.signIn('later');
  const auditor = await server.signIn('auditor');
  await admin.patch('/settings/setting/?category=email', smtp.settings);
  await Promise.all([news(), news(second)]);
  raise('One');
  await server.services.background.settled();
  await smtp.close();
  expect([await subjects(), await subjects(second), await subjects(auditor)]).toEqual([['One'], ['One'], []]);
  expect(smtp.mails.flatMap(({ to }) => to).sort()).toEqual(['admin@example.com', 'later@example.test']);

  const changed = { system_admins: false, users: [later.id], receive_backends: [] };
  expect(await admin.patch(`${SUBSCRIPTIONS}BackupAlert/`, changed)).toMatchObject({ receivers: [{ id: later.id }] });
  raise('Two');
  expect([await subjects(), await subjects(second)]).toEqual([[], ['Two']]);
});

test('an upgraded installation keeps its choices, and its system admins get every type', async () => {
  const script = `delete from subscriptions; insert into subscriptions values ('s', 'CommandAlertMessage', '[]');`;
  const upgraded = await createTestServer({ upgraded: { format: 3, script } });
  const types = (await upgraded.admin.get(SUBSCRIPTIONS)).flatMap(({ children }) => children);
  await upgraded.close();
  expect(types).toHaveLength(ALERT_TYPES.length);
  expect(types[0].receive_backends).toEqual([]);
  for (const { receivers } of types) expect(receivers.map(({ name }) => name)).toContain('Administrator(admin)');
});

test('a new admin is reported by every path, and only once', async () => {
  expect(await subjects()).toEqual([]);
  const add = (name: string, extra = {}) => admin.post('/users/users/', newUser(name, extra));
  const importing = (row, dry_run = false) =>
    admin.post('/gatehouse/import/', { resource: 'users', rows: [row], dry_run });
  const [ann, bob, cy, di, ed, flo] = await Promise.all(['ann', 'bob', 'cy', 'di', 'ed', 'flo'].map((n) => add(n)));
  const north = await admin.post('/orgs/orgs/', { name: 'North' });
  const paths: [() => Promise<unknown>, string?][] = [
    [() => add('gil', { role: 'Admin', org_roles: ['Admin'] }), 'gil(gil) is now a system admin'],
    [() => add('hal', { org_roles: ['Admin'] }), 'hal(hal) is now an admin of Default'],
    [() => admin.patch(`/users/users/${ann.id}/`, { role: 'Admin' }), 'ann(ann) is now a system admin'],
    [() => admin.patch(`/users/users/${ann.id}/`, { role: 'Admin', comment: 'again' })],
    [() => admin.patch('/users/users/', [{ id: bob.id, org_roles: ['Admin'] }]), 'bob(bob) is now an admin of Default'],
    [() => admin.patch(`/users/users/${bob.id}/`, { org_roles: ['Admin', 'User'] })],
    [() => importing({ values: newUser('ivy', { role: 'Admin' }) }, true)],
    [() => importing({ values: newUser('ivy', { role: 'Admin' }) }), 'ivy(ivy) is now a system admin'],
    [() => importing({ id: cy.id, values: { role: 'Admin' } }), 'cy(cy) is now a system admin'],
    [() => admin.patch(`/orgs/orgs/${north.id}/`, { admins: [di.id] }), 'di(di) is now an admin of North'],
    [
      () => admin.post('/orgs/org-member-relation/', { org: north.id, user: ed.id, role: 'Admin' }),
      'ed(ed) is now an admin of North',
    ],
    [
      () => admin.in(north.id).post('/users/users/invite/', [{ user: flo.id, role: 'Admin' }]),
      'flo(flo) is now an admin of North',
    ],
  ];
  for (const [write, subject] of paths) {
    await write();
    expect(await subjects()).toEqual(subject ? [subject] : []);
  }
});

test('a lockout is reported when it begins, without a name that may be a password', async () => {
  await admin.post('/users/users/', newUser('ann'));
  const limits = { SECURITY_LOGIN_LIMIT_COUNT: 3, SECURITY_LOGIN_IP_LIMIT_COUNT: 7 };
  await admin.patch('/settings/setting/?category=security', limits);
  const guess = async (username: string, times: number) => {
    for (let count = 0; count < times; count += 1)
      await server.anonymous.send('POST', '/authentication/auth/', { username, password: 'wrong' });
    return news();
  };
  expect(await guess('ANN', 2)).toEqual([]);
  expect(await guess('ann', 3)).toMatchObject([{ subject: expect.stringMatching(/^ann\(ann\) is locked out/) }]);
  const unknown = await guess('my-secret-pw', 3);
  expect(unknown).toMatchObject([{ subject: expect.stringMatching(/^An unknown username/) }]);
  expect(JSON.stringify(unknown)).not.toContain('my-secret-pw');
  expect(await guess('other', 2)).toMatchObject([{ subject: expect.stringMatching(/^The address 127.0.0.1 is/) }]);
});

test('each other key that a host shows is reported once', async () => {
  const context = server.asSystem((each) => each) as any;
  const show = async (key: string) => {
    await trustsKey(context, { host: '127.0.0.1', port: 2222, domain: null }, Buffer.from(`\0\0\0\x07ssh-rsa${key}`));
    return subjects();
  };
  const changed = ['The host key of 127.0.0.1:2222 has changed'];
  const seen = [await show('a'), await show('b'), await show('b'), await show('a'), await show('c')];
  expect(seen).toEqual([[], changed, [], [], changed]);
});

test('a plan is reported once for a run that fails, and for a scheduled one that cannot start', async () => {
  const deploy = await admin.post('/assets/system-users/', newSystemUser('deploy'));
  const dead = { ip: '127.0.0.1', protocols: [`ssh/${await freePort()}`], admin_user: deploy.id };
  const assets = await Promise.all(['a', 'b'].map((name) => admin.post('/assets/assets/', newAsset(name, dead))));
  const plan = { name: 'Weekly', username: 'app', password_strategy: 'random_all', interval: 1 };
  const { id } = await admin.post(`${PLANS}/plan/`, { ...plan, assets: assets.map((asset) => asset.id) });
  await runJob(admin, `${PLANS}/plan-execution/`, { plan: id });
  const failed = { subject: 'The password plan Weekly failed' };
  expect(await news()).toMatchObject([{ ...failed, message: expect.stringMatching(/a · app.*b · app/s) }]);
  for (const asset of assets) await admin.delete(`/assets/assets/${asset.id}/`);
  await pass(61);
  expect(await news()).toMatchObject([{ ...failed, message: expect.stringContaining('Cause') }]);
});

test('a filling disk is reported at each mark, and daily', async () => {
  const warn = (percent: number) => server.asSystem((context) => warnOfFullDisk(context, percent));
  [50, 90, 91, 96, 94, 99].forEach(warn);
  server.advanceClock(24 * 60 * MINUTE);
  [92, 92].forEach(warn);
  admin = await server.signIn('admin');
  expect((await subjects()).map((subject) => /\d+/.exec(subject)[0])).toEqual(['90', '96', '99', '92']);
});

test('a storm is told in sum, hides no other alert, and is forgotten once it is over', async () => {
  for (let count = 0; count < 200; count += 1) raise('Same');
  raise('Other');
  expect(await subjects()).toEqual(['Same', 'Same', 'Same', 'Other']);
  for (let count = 0; count < 50; count += 1) raise(`Host ${count}`);
  expect(await subjects()).toHaveLength(6);
  await pass(11);
  expect(await news()).toMatchObject([
    { subject: '241 more alerts: A scheduled backup fails', message: expect.stringContaining('Host 6') },
  ]);
  raise('Same');
  await pass(30);
  expect(await subjects()).toEqual([]);
  await pass(31);
  expect(await subjects()).toEqual(['1 more alert: A scheduled backup fails']);
  await pass(61);
  raise('Same');
  expect(await subjects()).toEqual(['Same']);
});

test('a credential is masked, also where the text is cut in the middle of it', async () => {
  raise('Refused', `${'x'.repeat(970)} curl https://me:hunter2hunter2hunter2@example.test`);
  const [{ message }] = await news();
  expect(message).toContain('curl');
  expect(message).not.toContain('hunter');
});
