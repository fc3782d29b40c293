import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Secret } from '@server/storage/vault';
import { makeCertificate } from '@testing/certificates';
import { eventsIn, startWebhookReceiver } from '@testing/receivers';
import { startRsyslog } from '@testing/rsyslog';
import { eventually } from '@testing/server';
import { addVisit, KEY, newFolder, serving } from '@testing/trail';
import { type Api, connect, runCommand, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const PATH = '/gatehouse/destinations/';

const authority = makeCertificate('authority.test');
const certificate = makeCertificate('localhost', authority);
const folder = temporaryFolder();

let server: Awaited<ReturnType<typeof startGatehouse>>;
let api: Api;
let plain: Awaited<ReturnType<typeof startRsyslog>>;
let secure: typeof plain;

async function start() {
  server = await startGatehouse(['--data', folder]);
  api = await connect(server.url);
}

beforeAll(async () => {
  plain = await startRsyslog();
  secure = await startRsyslog(certificate);
  await start();
});

afterAll(() => Promise.all([plain.stop(), secure.stop(), server.stop()]));

const overTcp = () => ({ type: 'syslog', host: '127.0.0.1', port: plain.port, use_tls: false });
const overTls = () => ({ type: 'syslog', host: 'localhost', port: secure.port, ca_certificate: authority.cert });
const eventsAt = (rsyslog) => eventsIn(rsyslog.lines().filter((line) => / gatehouse:? \{/.test(line)));
const everyDestinationIs = (state: string) =>
  eventually(async () => expect((await api.get(PATH)).map((each) => each.state)).toEqual([state, state]));

test('a test arrives only where the certificate is trusted and both sides agree on TLS', async () => {
  const webhook = await startWebhookReceiver(certificate);
  const overHttps = { type: 'webhook', url: webhook.url, secret: 'a-secret-of-some-length' };
  const cases = [
    [overTcp(), /^works$/],
    [overTls(), /^works$/],
    [{ ...overHttps, ca_certificate: authority.cert }, /^works$/],
    [overHttps, /certificate/],
    [{ ...overTls(), ca_certificate: '' }, /certificate/],
    [{ ...overTls(), ca_certificate: makeCertificate('other.test').cert }, /certificate/],
    [{ ...overTls(), host: '127.0.0.1' }, /altnames/],
    [{ ...overTls(), use_tls: false }, /answered 400/],
  ] as const;
  const outcomes = await Promise.all(
    cases.map(async ([values], index) => {
      const { id } = await api.post(PATH, { ...values, name: `case-${index}`, is_active: false });
      const outcome = await api.post(`${PATH}${id}/test/`).then(() => 'works', String);
      await api.delete(`${PATH}${id}/`);
      return outcome;
    }),
  );
  await webhook.stop();
  expect(outcomes).toEqual(cases.map(([, outcome]) => expect.stringMatching(outcome)));
  await eventually(() =>
    expect([plain, secure].flatMap(eventsAt).map(({ data }) => data.destination)).toEqual(['case-0', 'case-1']),
  );
  expect(webhook.requests).toHaveLength(1);
  await expect(
    api.post(PATH, { ...overTls(), name: 'key', ca_certificate: authority.cert + authority.key }),
  ).rejects.toThrow('no private key');
});

test('rsyslog has every event, whole and in order, though it is stopped, frozen and killed, and so is Gatehouse', async () => {
  const both = [plain, secure];
  const made: string[] = [];
  const addGroups = async (count: number, comment = '') => {
    const groups = Array.from({ length: count }, (_, index) => ({ name: `group-${made.length + index}`, comment }));
    await api.post('/users/groups/', groups);
    made.push(...groups.map(({ name }) => name));
  };
  const groupsAt = (rsyslog) => eventsAt(rsyslog).filter(({ data }) => data.resource_type === 'groups');
  const allHaveArrived = () =>
    eventually(() => {
      for (const rsyslog of both)
        expect([...new Set(groupsAt(rsyslog).map(({ data }) => data.resource))]).toEqual(made);
    });
  await api.post(PATH, { ...overTcp(), name: 'TCP' });
  await api.post(PATH, { ...overTls(), name: 'TLS' });

  const long = '长 "text" \\ 😀\n'.repeat(2000).trim();
  await addGroups(1, long);
  await addGroups(20);
  await allHaveArrived();
  for (const rsyslog of both) expect(groupsAt(rsyslog)[0].data.changes.comment.new).toBe(long);

  // As a rule the connections are still open at this moment, so the next events are written to nobody.
  await Promise.all(both.map((rsyslog) => rsyslog.stop('SIGTERM')));
  await addGroups(20);
  await everyDestinationIs('failing');
  await Promise.all(both.map((rsyslog) => rsyslog.start()));
  await allHaveArrived();

  for (const rsyslog of both) rsyslog.freeze();
  await addGroups(300);
  await eventually(async () => expect((await api.get(PATH))[0].lag_seconds).toBeGreaterThanOrEqual(4));
  for (const { waiting } of await api.get(PATH)) expect(waiting).toBeGreaterThanOrEqual(300);
  await server.stop('SIGKILL');
  await Promise.all(both.map((rsyslog) => rsyslog.stop()));
  await Promise.all(both.map((rsyslog) => rsyslog.start()));
  await start();
  await allHaveArrived();
  await everyDestinationIs('upToDate');

  for (const rsyslog of both) {
    const positions = [...new Set(eventsAt(rsyslog).flatMap(({ position }) => position ?? []))];
    expect(positions).toEqual(positions.map((_, index) => positions[0] + index));
  }
  expect(server.output()).not.toContain('"level"');
});

test("verify takes rsyslog's file or a webhook's body as a checkpoint, and so catches a folder that was set back", async () => {
  const [rsyslog, webhook] = await Promise.all([startRsyslog(), startWebhookReceiver()]);
  const data = newFolder();
  await serving(data);
  const earlier = newFolder(data);
  // In this process, since the built server signs a checkpoint only once a minute.
  await serving(data, async (running) => {
    running.write((context) => {
      const destinations = context.records('destinations');
      destinations.create({ ...overTcp(), name: 'TCP', port: rsyslog.port });
      destinations.create({ name: 'Hook', type: 'webhook', url: Secret.of(webhook.url), secret: Secret.of(KEY) });
    });
    addVisit(running, 'uptime');
    await running.tick();
    await eventually(() => expect(eventsAt(rsyslog).map(({ type }) => type)).toContain('checkpoint'));
    await eventually(() => expect(webhook.requests.some(({ text }) => text.includes('"checkpoint"'))).toBe(true));
  }).finally(() => Promise.all([rsyslog.stop('SIGTERM'), webhook.stop()]));
  expect(eventsAt(rsyslog).map(({ type }) => type)).toEqual(
    expect.arrayContaining([
      'login_logs',
      'password_change_logs',
      'sessions',
      'commands',
      'ftp_logs',
      'forward_logs',
      'recording',
    ]),
  );
  const body = join(temporaryFolder(), 'body');
  writeFileSync(body, webhook.requests.find(({ text }) => text.includes('"checkpoint"')).text);
  const verify = async (dataFolder: string, file: string) =>
    (await runCommand(['verify', '--data', dataFolder, '--checkpoint', file], { GATEHOUSE_SECRET_KEY: KEY })).code;
  expect(await Promise.all([verify(data, rsyslog.log), verify(data, body), verify(earlier, rsyslog.log)])).toEqual([
    0, 0, 1,
  ]);
});
