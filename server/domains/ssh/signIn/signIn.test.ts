import { type ParsedKey, utils } from 'ssh2';
import { createTestServer, eventually, PASSWORD, type TestServer } from '@testing/server';
import { addKeyHolder, dial, loggedSignIns, trySignIn } from '@testing/sshClient';
import { listenOn } from '@testing/sshListener';
import { generateKeyPair } from '../../../adapters/sshKeys';
import { storeSettings } from '../../settings/values';

const MINUTE = 60_000;

let server: TestServer;
let port: number;
let count = 0;

beforeAll(async () => {
  server = await createTestServer();
  ({ port } = await listenOn(server, { reviewInterval: 30 }));
});
afterAll(() => server.close());
beforeEach(() => set({ TERMINAL_PASSWORD_AUTH: true, TERMINAL_PUBLIC_KEY_AUTH: true, TERMINAL_SSH_MFA_MINUTES: 60 }));

const set = (settings: object) => server.asSystem((context) => storeSettings(context, settings));
const person = (username = `person-${(count += 1)}`) =>
  addKeyHolder(server, username, { email: `${username.replaceAll('@', '.')}@example.test` });
const attempt = (config) => trySignIn(port, config);

async function addRule(user: { id: string }, action: string) {
  const reviewers = action === 'confirm' ? [(await server.admin.get('/users/profile/')).id] : [];
  const rules = { ip_group: ['*'], time_period: [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: '00:00~00:00' })) };
  return server.admin.post('/acls/login-acls/', { name: `for ${user.id}`, user: user.id, action, reviewers, rules });
}

test('a key or the password signs in, and the log and the key show it', async () => {
  const { username, withKey, api, logged } = await person();
  expect(await attempt(withKey)).toBe('in');
  expect(await attempt({ username, password: PASSWORD })).toBe('in');
  expect(logged()).toEqual(['PublicKey ok', 'Password ok']);
  expect(await api.get('/gatehouse/public-keys/')).toMatchObject([
    { name: 'laptop', last_address: '127.0.0.1', date_last_used: expect.any(String) },
  ]);
});

test('a username may hold @, with a target after it or without', async () => {
  for (const name of ['ada@example.test', 'a@b@c']) {
    const { withKey, logged } = await person(name);
    expect(await attempt(withKey)).toBe('in');
    expect(await attempt({ ...withKey, username: `${name}@deploy@web-01` })).toBe('in');
    expect(logged()).toEqual(['PublicKey ok', 'PublicKey ok']);
  }
});

test.each([
  ['by another key', (other: ParsedKey, data: Buffer) => other.sign(data)],
  ['over other data', (_: ParsedKey, data: Buffer, own: ParsedKey) => own.sign(data.subarray(1))],
])('the right key with a signature %s is refused', async (_, sign) => {
  const { username, withKey, logged } = await person();
  const own = utils.parseKey(withKey.privateKey) as ParsedKey;
  const other = utils.parseKey(generateKeyPair('').private) as ParsedKey;
  const key = Object.assign(Object.create(own), { sign: (data: Buffer) => sign(other, data, own) });
  expect(await attempt({ username, authHandler: [{ type: 'publickey', username, key }] })).toMatch(/methods failed/);
  await eventually(() => expect(logged()).toEqual(['PublicKey key_failed']));
});

test("somebody else's key does not sign in, and locks nobody out", async () => {
  const { username, withKey, logged } = await person();
  const other = await person();
  for (let tries = 0; tries < 12; tries += 1) expect(await attempt({ ...other.withKey, username })).not.toBe('in');
  expect(await attempt(withKey)).toBe('in');
  expect(logged().length).toBeLessThanOrEqual(11);
});

test('an unknown name is answered as a known one is, up to the lockout, which holds for keys too', async () => {
  const { username, withKey, change, enrol } = await person();
  change({ language: 'cn' });
  enrol();
  const wrong = { password: 'not the password', privateKey: generateKeyPair('').private };
  let answer = '';
  for (let tries = 0; tries < 8; tries += 1) {
    answer = await attempt({ ...wrong, username });
    expect(await attempt({ ...wrong, username: 'nobody' })).toBe(answer);
  }
  expect(answer).toMatch(/Too many failed attempts\. Try again in 30 minutes/);
  expect(await attempt(withKey)).toBe(answer);
  expect(loggedSignIns(server, 'nobody').at(-1)).toBe('Password block_login');
});

test("a script's key gives a guesser no new tries", async () => {
  const { username, withKey } = await person();
  for (let tries = 0; tries < 7; tries += 1) {
    expect(await attempt(withKey)).toBe('in');
    await attempt({ username, password: 'a guess' });
  }
  expect(await attempt({ username, password: PASSWORD })).toMatch(/Too many failed attempts/);
});

test.each([
  [{ is_active: false }, /deactivated/, 'user_inactive'],
  [{ date_expired: 1 }, /has expired/, 'user_expired'],
  [{ need_update_password: true }, /has to be changed\. Sign in with a browser/, 'password_expired'],
  [{ mfa_level: 2 }, /needs MFA\. Sign in with a browser/, 'mfa_unset'],
])('%j keeps key and password out, in words', async (values, words, reason) => {
  const { username, withKey, change, logged } = await person();
  change(values);
  expect(await attempt(withKey)).toMatch(words);
  expect(await attempt({ username, password: PASSWORD })).toMatch(words);
  expect(logged()).toEqual([`PublicKey ${reason}`, `Password ${reason}`]);
});

test('each way of signing in can be switched off', async () => {
  const { username, withKey } = await person();
  const withPassword = { username, password: PASSWORD };
  set({ TERMINAL_PASSWORD_AUTH: false });
  expect([await attempt(withKey), await attempt(withPassword)]).toEqual(['in', expect.stringMatching(/failed/)]);
  set({ TERMINAL_PASSWORD_AUTH: true, TERMINAL_PUBLIC_KEY_AUTH: false });
  expect([await attempt(withKey), await attempt(withPassword)]).toEqual([expect.stringMatching(/failed/), 'in']);
  set({ TERMINAL_PASSWORD_AUTH: false });
  expect(await attempt(withPassword)).toMatch(/switched off/);
});

describe('MFA', () => {
  test('a password needs a code each time, and a code alone is nothing', async () => {
    const { username, enrol, logged } = await person();
    const code = enrol();
    expect(await attempt({ username, codes: [code()] })).not.toMatch(/^in$|MFA/);
    expect(await attempt({ username, password: PASSWORD, codes: ['abc'] })).toMatch(/code is wrong/);
    const used = code();
    expect(await attempt({ username, password: PASSWORD, codes: [used] })).toBe('in');
    expect(await attempt({ username, password: PASSWORD, codes: [used] })).toMatch(/already used/);
    expect(logged()).toEqual(['Password mfa_failed', 'Password ok', 'Password mfa_failed']);
  });

  test('one code is trusted for that key from that address, for the set time', async () => {
    const { username, withKey, api, enrol } = await person();
    const second = generateKeyPair('desktop');
    await api.post('/gatehouse/public-keys/', { public_key: second.public });
    const code = enrol();
    expect(await attempt(withKey)).toMatch(/No MFA code was given/);
    expect(await attempt({ ...withKey, codes: [code()] })).toBe('in');
    server.advanceClock(59 * MINUTE);
    expect(await attempt(withKey)).toBe('in');
    expect(await attempt({ username, privateKey: second.private })).toMatch(/MFA code:/);
    expect(await attempt({ username, password: PASSWORD })).toMatch(/MFA code:/);
    server.asSystem((context) => {
      const trust = context.records('trustedCodes');
      const [given] = trust.all();
      trust.set(given, { address: '192.0.2.9' });
    });
    expect(await attempt(withKey)).toMatch(/MFA code:/);
    expect(await attempt({ ...withKey, codes: [code()] })).toBe('in');
    server.advanceClock(61 * MINUTE);
    expect(await attempt(withKey)).toMatch(/MFA code:/);
  });

  test.each([
    ['a new authenticator', (user) => user.enrol()],
    ['a time of 0', () => set({ TERMINAL_SSH_MFA_MINUTES: 0 })],
    ['a new password', (user) => server.admin.patch(`/users/users/${user.id}/`, { password: 'Other-plum-ladder-77' })],
    [
      'deactivation, even when it is undone',
      async ({ id }) => {
        for (const is_active of [false, true]) {
          await server.admin.patch(`/users/users/${id}/`, { is_active });
          await server.services.background.settled();
        }
      },
    ],
    [
      'removing the key, even when it is added again',
      async ({ api, key, withKey }) => {
        const parsed = utils.parseKey(withKey.privateKey) as ParsedKey;
        await api.delete(`/gatehouse/public-keys/${key.id}/`);
        await api.post('/gatehouse/public-keys/', {
          public_key: `${parsed.type} ${parsed.getPublicSSH().toString('base64')}`,
        });
      },
    ],
  ])('the trust ends with %s', async (_, revoke) => {
    const user = await person();
    expect(await attempt({ ...user.withKey, codes: [user.enrol()()] })).toBe('in');
    await revoke(user);
    expect(await attempt(user.withKey)).toMatch(/MFA code:/);
  });
});

describe('login rules', () => {
  test('a rule that rejects says so', async () => {
    const user = await person();
    await addRule(user, 'reject');
    expect(await attempt(user.withKey)).toMatch(/A login rule does not let you/);
  });

  test.each([
    ['approve', true, 'ok'],
    ['reject', false, 'login_confirm_rejected'],
    ['leave', false, 'login_confirm_closed'],
  ])('a hold waits for its reviewer: %s', async (decision, isIn, entry) => {
    const user = await person();
    await addRule(user, 'confirm');
    const { client, outcome, words } = dial(port, user.withKey);
    await eventually(() => expect(words()).toMatch(/Waiting for Administrator/));
    const [ticket] = await server.admin.get('/tickets/tickets/?status=open');
    if (decision === 'leave') client.destroy();
    else await server.admin.put(`/tickets/tickets/${ticket.id}/${decision}/`, {});
    expect(await outcome).toBe(isIn);
    await eventually(() => expect(user.logged()).toEqual([`PublicKey ${entry}`]));
    expect(await server.admin.get('/tickets/tickets/?status=open')).toEqual([]);
    client.end();
  });
});

test.each([
  ['deactivation', (user) => user.change({ is_active: false }), /deactivated/],
  ['removing its key', ({ api, key }) => api.delete(`/gatehouse/public-keys/${key.id}/`), /no longer valid/],
  ['switching keys off', () => set({ TERMINAL_PUBLIC_KEY_AUTH: false }), /no longer valid/],
  ['a new rule', (user) => addRule(user, 'reject'), /login rule/],
])('an open connection ends with %s', async (_, change, expected) => {
  const user = await person();
  const { outcome, closed, words } = dial(port, user.withKey);
  expect(await outcome).toBe(true);
  await change(user);
  await closed;
  expect(words()).toMatch(expected);
});
