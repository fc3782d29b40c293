import { createHmac } from 'node:crypto';
import { startWebhookReceiver } from '@testing/receivers';
import { createTestServer, eventually, newUser, type TestServer } from '@testing/server';
import { sql } from '../../storage/sql';
import { lastPosition } from '../trail/events';

const PATH = '/gatehouse/destinations/';
const SECRET = 'a-secret-of-some-length';
const HOUR = 3_600_000;

let server: TestServer;
let admin: TestServer['admin'];
let receiver: Awaited<ReturnType<typeof startWebhookReceiver>>;
beforeEach(async () => {
  [server, receiver] = await Promise.all([createTestServer(), startWebhookReceiver()]);
  ({ admin } = server);
});
afterEach(() => server.close().then(receiver.stop));

const values = (extra = {}) => ({
  name: 'SIEM',
  type: 'webhook',
  url: `${receiver.url}/in/t0ken`,
  secret: SECRET,
  ...extra,
});
const add = (extra = {}) => admin.post(PATH, values(extra));
const read = ({ id }) => admin.get(`${PATH}${id}/`);
const taken = () => receiver.requests.filter(({ status }) => status === 200).flatMap(({ body }) => body.events);
const labels = () => taken().flatMap(({ data }) => (data.resource_type === 'labels' ? [data.resource] : []));
const addLabel = (name: string) => admin.post('/assets/labels/', { name, value: 'v' });
const caughtUp = (destination) =>
  eventually(async () => {
    await server.tick();
    expect(await read(destination)).toMatchObject({ state: 'upToDate', waiting: 0, lag_seconds: 0 });
  });

async function pass(time: number) {
  server.advanceClock(time);
  await server.tick();
  admin = await server.signIn('admin');
}

test('events go out by themselves, signed, from the moment that it was added', async () => {
  await addLabel('before');
  await add();
  await addLabel('after');
  await eventually(() => expect(labels()).toEqual([expect.stringContaining('after')]));
  const [{ headers, text, url }] = receiver.requests;
  const timestamp = headers['gatehouse-timestamp'];
  expect(headers['gatehouse-signature']).toBe(
    `sha256=${createHmac('sha256', SECRET).update(`${timestamp}.${text}`).digest('hex')}`,
  );
  expect(Math.abs(Number(timestamp) - Date.now() / 1000)).toBeLessThan(120);
  expect(url.pathname).toBe('/in/t0ken');
  expect(taken().find(({ data }) => data.resource_type === 'labels')).toMatchObject({
    type: 'operation_logs',
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    data: { action: 'create', username: 'admin', datetime: expect.stringMatching(/^\d{4}-.*Z$/) },
  });
});

test('earlier events and alerts go too, and delivering makes no event', async () => {
  await admin.post('/users/users/', newUser('ann', { role: 'Admin' }));
  // The first minute's verification leaves a note, which the next one signs.
  await server.tick();
  const destination = await add({ sends_earlier: true });
  await caughtUp(destination);
  expect(taken()).toContainEqual(expect.objectContaining({ type: 'login_logs' }));
  expect(taken().find(({ type }) => type === 'alert').data).toMatchObject({
    type: 'NewAdminAlert',
    subject: 'ann(ann) is now a system admin',
  });
  const before = [server.asSystem(lastPosition), receiver.requests.length];
  for (let round = 0; round < 3; round += 1) await server.tick();
  expect([server.asSystem(lastPosition), receiver.requests.length]).toEqual(before);
});

test('a receiver that was down for a day misses nothing, and the admins hear of it once', async () => {
  const destination = await add();
  receiver.answer = () => ({ status: 503, body: 'Cannot POST /in/t0ken' });
  const names = Array.from({ length: 250 }, (_, index) => `label-${index}`);
  await admin.post(
    '/assets/labels/',
    names.map((name) => ({ name, value: 'v' })),
  );
  await server.tick();
  await pass(12 * HOUR);
  await pass(11 * HOUR);
  const down = await read(destination);
  expect(down).toMatchObject({ state: 'failing', last_error: 'The receiver answered with status 503.' });
  expect(down.waiting).toBeGreaterThan(250);
  expect(down.lag_seconds).toBeGreaterThanOrEqual(23 * 3600);
  expect((await admin.with({ 'accept-language': 'zh' }).get(PATH))[0].last_error).toBe('接收方返回状态码 503。');
  const subjects = (await admin.get('/notifications/site-message/')).map(({ subject }) => subject);
  expect(subjects.filter((subject) => subject.includes('SIEM'))).toHaveLength(1);

  receiver.answer = () => ({});
  await pass(HOUR / 2);
  await caughtUp(destination);
  expect(labels().map((label) => /label-\d+/.exec(label)[0])).toEqual(names);
  const positions = taken().map(({ position }) => position);
  expect(positions).toEqual(positions.map((_, index) => positions[0] + index));
  expect(Math.max(...receiver.requests.map(({ text }) => Buffer.byteLength(text)))).toBeLessThan(100_000);
});

test('a paused destination keeps its place', async () => {
  const destination = await add({ is_active: false });
  await addLabel('meanwhile');
  await server.tick();
  expect([(await read(destination)).state, receiver.requests]).toEqual(['paused', []]);
  await admin.patch(`${PATH}${destination.id}/`, { is_active: true });
  await caughtUp(destination);
  expect(labels()).toHaveLength(1);
});

test('credentials in a command are masked, and its own secrets are nowhere to be read', async () => {
  const destination = await add();
  const command = { user: 'u', asset: 'a', system_user: 's', session: 'x' };
  const typed = { input: 'mysql -uroot -phunter2', output: 'AWS_SECRET_ACCESS_KEY=hunter2' };
  server.asSystem((context) => context.records('commands').insert({ ...command, ...typed }));
  await caughtUp(destination);
  expect(taken().find(({ type }) => type === 'commands').data).toMatchObject({
    input: expect.stringMatching(/^mysql -uroot -p/),
    timestamp: expect.stringMatching(/Z$/),
  });
  expect(JSON.stringify(taken())).not.toContain('hunter2');
  const stored = server.services.database.all(sql`select * from destinations`);
  const seen = [destination, await admin.get(PATH), await admin.get('/audits/operate-logs/'), taken(), stored];
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`t0ken|${SECRET}`));
  expect(destination.address).toBe(receiver.url);
});

test('the test button reports a success, a redirect that it did not follow, and an address outside --dial-only', async () => {
  const destination = await add({ is_active: false });
  const tryOut = () => admin.send('POST', `${PATH}${destination.id}/test/`);
  expect((await tryOut()).status).toBe(200);
  expect(taken()).toMatchObject([{ type: 'test', data: { destination: 'SIEM' } }]);
  receiver.answer = () => ({ status: 307, headers: { location: `${receiver.url}/elsewhere` } });
  expect(await tryOut()).toMatchObject({ status: 400, body: { error: expect.stringContaining('redirect (307)') } });
  server.services.dialOnly = ['127.0.0.2/32'];
  expect((await tryOut()).body.error).toContain('--dial-only');
  expect(receiver.requests).toHaveLength(2);
  expect((await read(destination)).last_error).toContain('--dial-only');
});

test.each([
  [{ secret: undefined }, 'secret'],
  [{ secret: 'short' }, 'secret'],
  [{ url: undefined }, 'url'],
  [{ url: 'ftp://127.0.0.1/' }, 'url'],
  [{ type: 'syslog' }, 'host'],
  [{ ca_certificate: 'no certificate' }, 'ca_certificate'],
  [{ message_types: ['Unknown'] }, 'message_types'],
])('%j is refused', async (extra, field) => {
  const { status, body } = await admin.send('POST', PATH, values(extra));
  expect([status, Object.keys(body)]).toEqual([400, [field]]);
});
