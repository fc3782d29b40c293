import { freePort } from '@testing/ports';
import { createTestServer, eventually, newUser, type TestServer } from '@testing/server';
import { ROUTES } from '..';
import { sql } from '../../storage/sql';
import { storeSettings } from '../settings/values';

const PATH = '/prometheus/metrics/';
const TOKENS = '/gatehouse/metrics-tokens/';

let server: TestServer;
beforeAll(async () => (server = await createTestServer()));
afterAll(() => server.close());

async function figures(): Promise<Record<string, number>> {
  const lines = (await server.admin.get(PATH)).split('\n').filter((line) => line && !line.startsWith('#'));
  return Object.fromEntries(lines.map((line) => line.split(' ')).map(([name, value]) => [name, Number(value)]));
}

async function newScraper(name: string) {
  const { id, token } = await server.admin.post(TOKENS, { name });
  return { id, token, scraper: server.anonymous.with({ authorization: `Bearer ${token}` }) };
}

test('sign-ins, commands and live sessions are counted over all organisations, and name nobody', async () => {
  const { id: elsewhere } = await server.admin.post('/orgs/orgs/', { name: 'Hidden-org' });
  await server.admin.in(elsewhere).post('/users/users/', newUser('hidden-person'));
  await server.anonymous.send('POST', '/authentication/auth/', { username: 'hidden-person', password: 'wrong' });
  await server.signIn('hidden-person');
  await server.anonymous.send('GET', '/hidden-path/');
  server.asSystem((context) => {
    const there = context.within(elsewhere);
    const { id } = there.records('sessions').insert({ user: 'hidden-person', asset: 'hidden-host' });
    for (const outcome of ['ran', 'denied', 'denied']) there.records('commands').insert({ session: id, outcome });
  });
  expect(await figures()).toMatchObject({
    'gatehouse_sign_ins_total{outcome="success"}': 2,
    'gatehouse_sign_ins_total{outcome="failure"}': 1,
    'gatehouse_commands_total{outcome="denied"}': 2,
    'gatehouse_commands_total{outcome="rejected"}': 0,
    'gatehouse_http_requests_total{method="POST",status="400"}': 1,
    'gatehouse_http_request_duration_seconds_count{area="authentication"}': 3,
    gatehouse_live_sessions: 1,
  });
  expect(await server.admin.get(PATH)).not.toMatch(/hidden/i);
});

test("the last verification and a destination's lag are told", async () => {
  const receiver = { name: 'hidden', type: 'syslog', host: '127.0.0.1', port: await freePort(), sends_earlier: true };
  const { id } = await server.admin.post('/gatehouse/destinations/', receiver);
  await server.admin.post('/gatehouse/trail/verify/');
  server.advanceClock(120_000);
  await eventually(async () => {
    const now = await figures();
    expect(now).toMatchObject({ gatehouse_trail_faults: 0, [`gatehouse_destination_failing{destination="${id}"}`]: 1 });
    expect(now[`gatehouse_destination_lag_seconds{destination="${id}"}`]).toBeGreaterThanOrEqual(120);
    expect(now.gatehouse_trail_last_verification_timestamp_seconds).toBeGreaterThan(Date.now() / 1000 - 600);
  });
  await server.admin.delete(`/gatehouse/destinations/${id}/`);
});

test('a counter stays where it is when its log is emptied, and goes on from there', async () => {
  const name = 'gatehouse_sign_ins_total{outcome="success"}';
  const before = (await figures())[name];
  server.asSystem((context) =>
    context
      .unscoped()
      .records('loginLogs')
      .erase(sql`1`),
  );
  expect((await figures())[name]).toBe(before);
  await server.signIn('admin');
  expect((await figures())[name]).toBe(before + 1);
});

test('a token opens the metrics and no other route', async () => {
  const { scraper } = await newScraper('everywhere');
  const admitted = [];
  for (const { method, path, rule, isPage } of ROUTES) {
    if (rule.kind === 'public') continue;
    const { status } = await scraper.send(method, path.replace(/:\w+/g, 'x'));
    if (status !== (isPage ? 302 : 401)) admitted.push(`${method} ${path} ${status}`);
  }
  expect(admitted).toEqual([`GET /api/v1${PATH} 200`]);
});

test('a token is shown once, is stored nowhere, and ends when it is deleted', async () => {
  const { id, token, scraper } = await newScraper('prometheus');
  const stored = ['metrics_tokens', 'operation_logs'].map((table) =>
    server.services.database.all(sql`select * from ${sql.ref(table)}`),
  );
  expect(JSON.stringify([stored, await server.admin.get(TOKENS)])).not.toContain(token.slice(-20));
  expect((await server.anonymous.with({ authorization: `Bearer ${token}x` }).send('GET', PATH)).status).toBe(401);
  expect((await scraper.send('GET', PATH)).headers['content-type']).toContain('text/plain; version=0.0.4');
  await server.admin.delete(`${TOKENS}${id}/`);
  expect((await scraper.send('GET', PATH)).status).toBe(401);
});

test('a token lasts, but not from a blocked address', async () => {
  const { scraper } = await newScraper('lasting');
  server.advanceClock(400 * 86_400_000);
  expect((await scraper.send('GET', PATH)).status).toBe(200);
  server.asSystem((context) => storeSettings(context, { SECURITY_LOGIN_IP_BLACK_LIST: ['127.0.0.1'] }));
  expect((await scraper.send('GET', PATH)).status).toBe(401);
});
