import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { join } from 'node:path';
import tls from 'node:tls';
import { startMailServer } from '@testing/mailServer';
import { createTestServer, type TestServer } from '@testing/server';
import { storeSettings } from '../settings/values';

let server: TestServer;
let smtp: Awaited<ReturnType<typeof startMailServer>>;
let identity: { key: Buffer; cert: Buffer };

const configure = (values: object, category = 'email') =>
  server.admin.patch(`/settings/setting/?category=${category}`, values);
const sendTest = async () => (await server.admin.send('POST', '/settings/mail/testing/', {})).body.error ?? 'sent';

async function useMailServer(options = {}) {
  smtp = await startMailServer(options);
  await configure(smtp.settings);
}

/** Node reads further authorities only as it starts. */
function trustCertificate() {
  const { connect } = tls;
  jest.spyOn(tls, 'connect').mockImplementation((options, done) => connect({ ...options, ca: identity.cert }, done));
}

/** The connection stays on loopback, and only reports another peer. */
function seemRemote() {
  const { connect } = net;
  jest
    .spyOn(net, 'connect')
    .mockImplementation((options) => Object.defineProperty(connect(options), 'remoteAddress', { value: '192.0.2.25' }));
}

beforeAll(() => {
  const folder = mkdtempSync(join(os.tmpdir(), 'gatehouse-'));
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=Test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', `${request} -keyout key -out cert`.split(' '), { cwd: folder, stdio: 'ignore' });
  identity = { key: readFileSync(join(folder, 'key')), cert: readFileSync(join(folder, 'cert')) };
});
beforeEach(async () => {
  server = await createTestServer();
});
afterEach(async () => {
  jest.restoreAllMocks();
  await smtp.close();
});

test('by default an offer of STARTTLS is taken, and the password goes only to a trusted certificate', async () => {
  await useMailServer(identity);
  expect(await sendTest()).toMatch(/not trusted.*NODE_EXTRA_CA_CERTS.*self.signed/);
  expect([smtp.logins, smtp.mails]).toEqual([[], []]);
  trustCertificate();
  seemRemote();
  expect(await sendTest()).toBe('sent');
  expect([smtp.logins, smtp.sessions]).toMatchObject([[{ secure: true }], [{ secure: true }]]);
});

test('a mail without a password is encrypted too', async () => {
  await useMailServer({ ...identity, authOptional: true });
  server.asSystem((context) => storeSettings(context, { EMAIL_HOST_PASSWORD: null }));
  trustCertificate();
  expect(await sendTest()).toBe('sent');
  expect([smtp.logins, smtp.sessions]).toMatchObject([[], [{ secure: true }]]);
});

test('TLS from the start carries a password beyond loopback', async () => {
  await useMailServer({ ...identity, secure: true });
  await configure({ EMAIL_USE_SSL: true });
  seemRemote();
  expect(await sendTest()).toContain('not trusted');
  trustCertificate();
  expect(await sendTest()).toBe('sent');
});

test('without STARTTLS a password goes no further than loopback, but a relay that needs none works', async () => {
  await useMailServer({ authOptional: true });
  expect(await sendTest()).toBe('sent');
  seemRemote();
  expect(await sendTest()).toContain('refused STARTTLS');
  expect([smtp.logins.length, smtp.mails.length]).toEqual([1, 1]);
  server.asSystem((context) => storeSettings(context, { EMAIL_HOST_PASSWORD: null }));
  expect(await sendTest()).toBe('sent');
});

test('an account that is no address needs a sender, also when it was saved without one', async () => {
  await useMailServer();
  await expect(configure({ EMAIL_HOST_USER: 'apikey' })).rejects.toThrow(/EMAIL_FROM.*apikey/);
  server.asSystem((context) => storeSettings(context, { EMAIL_HOST_USER: 'apikey' }));
  expect(await sendTest()).toContain("Set a sender's address");
  await configure({ EMAIL_FROM: 'from@example.test' });
  expect(await sendTest()).toBe('sent');
  expect([smtp.logins, smtp.mails]).toMatchObject([[{ username: 'apikey' }], [{ from: 'from@example.test' }]]);
  await expect(configure({ EMAIL_FROM: '' })).rejects.toThrow('EMAIL_FROM');
});

test.each([
  ['https://bastion.example.test:8443/', 'box', 'bastion.example.test'],
  ['https://bastion.example.test', 'box.example.test', 'bastion.example.test'],
  ['http://192.0.2.1:8080', 'box.example.test', 'box.example.test'],
  ['http://bastion', 'box', '[127.0.0.1]'],
])('the site %s on the machine %s greets as %s', async (site, machine, greeting) => {
  await useMailServer();
  await configure({ SITE_URL: site }, 'basic');
  jest.spyOn(os, 'hostname').mockReturnValue(machine);
  await sendTest();
  expect(smtp.sessions).toMatchObject([{ greeting }]);
});
