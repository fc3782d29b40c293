import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { startDirectory } from '@testing/directoryServer';
import { seemBeyondLoopback } from '@testing/beyondLoopback';
import { startRelay } from '@testing/ports';
import { createTestServer, newUser, type TestServer } from '@testing/server';

type Directory = Awaited<ReturnType<typeof startDirectory>>;

/** One entry in all three, as in replicas. */
const ADA = { uid: 'ada', more: { entryUUID: '5b1f0c1e-7a52-4c0e-9d55-0c6f3e1a2b01' } };

let first: Directory;
let second: Directory;
let plain: Directory;
let server: TestServer;
let relay: Awaited<ReturnType<typeof startRelay>>;

const portOf = (url: string) => Number(new URL(url).port);
const fingerprintOf = ({ tls }: Directory) => new X509Certificate(readFileSync(tls.certificate)).fingerprint256;
const pins = () => server.admin.get('/gatehouse/host-keys/');

async function signIn() {
  const credentials = { username: 'ada', password: 'directory-ada' };
  const { body } = await server.anonymous.send('POST', '/authentication/auth/', credentials);
  return body.error ?? 'signed in';
}

/** Through the relay, so that another slapd can take its place. Returns the connection test. */
async function useDirectory(url: string) {
  relay = await startRelay(portOf(url));
  const settings = { ...first.settings, AUTH_LDAP_SERVER_URI: url.replace(/\d+$/, String(relay.port)) };
  await server.admin.patch('/settings/setting/?category=ldap', settings);
  return async () => (await server.admin.send('POST', '/settings/ldap/testing/config/', settings)).body;
}

beforeAll(async () => {
  first = await startDirectory([ADA]);
  second = await startDirectory([ADA]);
  plain = await startDirectory([ADA], { hasTls: false });
});
afterAll(() => Promise.all([first, second, plain].map((each) => each.stop())));
beforeEach(async () => {
  server = await createTestServer();
  server.services.background.onFailure = () => undefined;
});
afterEach(() => {
  jest.restoreAllMocks();
  relay.stop();
});

test.each(['url', 'secureUrl'])(
  '%s: encrypts, pins, and stops at another certificate until it is accepted',
  async (kind) => {
    const check = await useDirectory(first[kind]);
    expect(await signIn()).toBe('signed in');
    expect(await pins()).toMatchObject([{ service: 'directory', state: 'pinned', fingerprint: fingerprintOf(first) }]);

    relay.leadTo(portOf(second[kind]));
    const before = second.binds();
    expect(await signIn()).toBe('directory_failed');
    expect(await check()).toMatch(/certificate of 127.0.0.1:\d+ has changed/);
    expect(second.binds()).toBe(before);

    const path = `/gatehouse/host-keys/${(await pins())[0].id}/`;
    const accepted = { fingerprint: fingerprintOf(second) };
    await server.admin.post('/users/users/', newUser('keeper', { org_roles: ['Admin'] }));
    const keeper = await server.signIn('keeper');
    for (const answer of [await keeper.send('POST', `${path}accept/`, accepted), await keeper.send('DELETE', path)])
      expect(answer).toMatchObject({ status: 403, body: { detail: expect.stringContaining('Only a system admin') } });
    await server.admin.post(`${path}accept/`, accepted);
    expect(await signIn()).toBe('signed in');
    expect(second.binds()).toBeGreaterThan(before);
    expect(relay.heard()).not.toMatch(/reader|directory-ada/);
  },
);

test('a directory that stops offering TLS is refused until it offers it again', async () => {
  const check = await useDirectory(first.url);
  expect(await check()).toContain('Connected');
  relay.leadTo(portOf(plain.url));
  expect(await check()).toContain('offered TLS before and does not now');
  expect(await signIn()).toBe('directory_failed');
  expect(relay.heard()).not.toMatch(/reader|directory-ada/);
  relay.leadTo(portOf(first.url));
  expect(await signIn()).toBe('signed in');
  expect(await pins()).toMatchObject([{ state: 'pinned' }]);
});

test('a directory without TLS is used on loopback alone', async () => {
  const check = await useDirectory(plain.url);
  const elsewhere = seemBeyondLoopback();
  expect(await check()).toContain('offers no TLS');
  expect(await signIn()).toBe('directory_failed');
  expect(relay.heard()).not.toMatch(/reader|directory-ada/);
  elsewhere.mockRestore();
  expect(await signIn()).toBe('signed in');
  expect(relay.heard()).toContain('directory-ada');
});
