import { once } from 'node:events';
import { connect } from 'node:net';
import { networkOf } from '@contract/access/addresses';
import { createTestServer, eventually, PASSWORD, type TestServer } from '@testing/server';
import { addKeyHolder, dial, trySignIn } from '@testing/sshClient';
import { listenOn } from '@testing/sshListener';
import { generateKeyPair } from '../../adapters/sshKeys';

const HELLO = 'SSH-2.0-test\r\n';

let server: TestServer;
let ann: Awaited<ReturnType<typeof addKeyHolder>>;
let failures: unknown[];

beforeEach(async () => {
  server = await createTestServer();
  ann = await addKeyHolder(server, 'ann');
  failures = [];
  server.services.background.onFailure = (error) => failures.push(error);
});
afterEach(async () => {
  await server.close();
  expect(failures).toEqual([]);
});

/** A connection that sends what it is given, and never closes by itself. */
function open(port: number, bytes: string | Buffer = '') {
  const socket = connect({ port, host: '127.0.0.1', allowHalfOpen: true }).on('error', () => undefined);
  socket.write(bytes);
  const greeting = once(socket, 'data').then(String, () => '');
  const dropped = new Promise((resolve) => socket.once('end', resolve).once('close', resolve));
  return { socket, greeting, dropped };
}

test.each(['strangers', 'strangersOfAnAddress'])(
  '%s are limited, and those who signed in do not count',
  async (limit) => {
    const { port } = await listenOn(server, { [limit]: 2 });
    expect(await dial(port, ann.withKey).outcome).toBe(true);
    const waiting = [open(port), open(port, HELLO)];
    for (const { greeting } of waiting) expect(await greeting).toMatch(/^SSH-2\.0-Gatehouse/);
    expect(await open(port).greeting).toMatch(/too many connections/);
    waiting[0].socket.destroy();
    await eventually(async () => expect(await trySignIn(port, ann.withKey)).toBe('in'));
  },
);

test('the addresses of one IPv6 network count as one', () => {
  const networks = ['2001:db8::1', '2001:DB8:0:0:1::2', '2001:db8:0:1::1', '::ffff:192.0.2.1', '192.0.2.2'].map(
    networkOf,
  );
  expect(networks.map((network) => networks.indexOf(network))).toEqual([0, 0, 2, 3, 4]);
});

test('an address that keeps failing is turned away', async () => {
  const { port } = await listenOn(server, { failuresOfAnAddress: 2 });
  for (const username of ['one', 'two']) await trySignIn(port, { ...ann.withKey, username });
  await eventually(async () => expect(await open(port).greeting).toMatch(/too many connections/));
});

test('a client that takes too long is dropped at any stage', async () => {
  const { port } = await listenOn(server, { timeToSignIn: 300 });
  const stalled = dial(port, { username: 'ann', authHandler: () => undefined });
  await Promise.all([open(port).dropped, open(port, 'SSH-2.0').dropped, open(port, HELLO).dropped, stalled.closed]);
  expect(await stalled.outcome).toBe(false);
});

test('attempts and guesses on one connection are limited', async () => {
  const { port } = await listenOn(server, { attempts: 5 });
  const username = 'ann';
  const wrongKey = { type: 'publickey', username, key: generateKeyPair('').private } as const;
  const rightKey = { ...wrongKey, key: ann.withKey.privateKey };
  expect(await trySignIn(port, { username, authHandler: [wrongKey, wrongKey, wrongKey, rightKey] })).toBe('in');
  const authHandler = [...Array(5).fill(wrongKey), rightKey];
  expect(await trySignIn(port, { username, authHandler })).toMatch(/Too many attempts/);
  const guess = (password: string) => ({ type: 'password', username, password }) as const;
  expect(await trySignIn(port, { username, authHandler: ['a', 'b', PASSWORD].map(guess) })).toBe('in');
  expect(await trySignIn(port, { username, authHandler: ['a', 'b', 'c', PASSWORD].map(guess) })).toMatch(/is wrong/);
});

test("a user's connections are limited, with those inside a jump", async () => {
  const { port } = await listenOn(server, { connectionsOfAUser: 2 });
  const { client, outcome } = dial(port, ann.withKey);
  await outcome;
  const jump = () =>
    new Promise<any>((resolve) => client.forwardOut('', 0, 'web', 22, (error, tunnel) => resolve(error ?? tunnel)));
  const tunnel = await jump();
  expect((await jump()).message).toMatch(/2 SSH connections open already/);
  expect(await trySignIn(port, ann.withKey)).toMatch(/2 SSH connections open already/);
  tunnel.resume().close();
  await eventually(async () => expect(await trySignIn(port, ann.withKey)).toBe('in'));
});

test('malformed input ends its own connection, frees its place, and harms nothing', async () => {
  const inputs = [
    'GET / HTTP/1.1\r\n\r\n'.repeat(2000),
    'SSH-1.5-old\r\n',
    'x'.repeat(400_000),
    `${'y'.repeat(8000)}\r\n`.repeat(40),
    Buffer.from(`${HELLO}\xff\xff\xff\xff${'\0'.repeat(20)}`, 'latin1'),
    Buffer.from(`${HELLO}\0\0\0\x0c\x04\x14${'\xff'.repeat(10)}`, 'latin1'),
    // A request for a channel, before any keys have been exchanged.
    Buffer.from(`${HELLO}\0\0\0\x0c\x04\x5a${'\0'.repeat(10)}`, 'latin1'),
  ];
  const { port } = await listenOn(server, { strangers: inputs.length, timeToSignIn: 600_000 });
  await Promise.all(inputs.map((input) => open(port, input).dropped));
  await eventually(async () => expect(await trySignIn(port, ann.withKey)).toBe('in'));
  for (const username of ['', '@', '@@', 'ann@@', 'x'.repeat(20_000), '\0', '\x1b[2J', "' or 1 --"])
    await eventually(async () =>
      expect(await trySignIn(port, { username: username || ' ', password: 'x'.repeat(9000) })).toMatch(
        /methods failed/,
      ),
    );
});

test('a channel with packets of no size is refused', async () => {
  const { port } = await listenOn(server);
  const { client, outcome, closed, words } = dial(port, ann.withKey);
  await outcome;
  (client as any)._protocol.directTcpip(0, 65_536, 0, { srcIP: '', srcPort: 0, dstIP: 'web', dstPort: 22 });
  await closed;
  expect(words()).toMatch(/too small/);
});
