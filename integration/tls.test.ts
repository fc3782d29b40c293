import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { get } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { connect } from 'node:tls';
import WebSocket, { WebSocketServer } from 'ws';
import { writeCookie } from '@store/browser/cookies';
import { runCommand, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const folder = temporaryFolder();
const file = (name: string) => join(folder, name);
const flags = (certificate: string, key: string) => ['--tls-cert', file(certificate), '--tls-key', file(key)];
let ca: Buffer;

beforeAll(() => {
  const openssl = (words: string) => execFileSync('openssl', words.split(' '), { cwd: folder, stdio: 'ignore' });
  const issue = (name: string, more = '') =>
    openssl(`req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem${more}`);
  issue('root');
  issue('middle', ' -CA root.pem -CAkey root.key');
  issue('server', ' -CA middle.pem -CAkey middle.key -addext subjectAltName=IP:127.0.0.1');
  openssl('genpkey -algorithm ed25519 -out other-kind.key');
  openssl('pkey -in server.key -aes256 -passout pass:phrase -out locked.key');
  writeFileSync(file('chain.pem'), `${readFileSync(file('server.pem'))}${readFileSync(file('middle.pem'))}`);
  ca = readFileSync(file('root.pem'));
});

async function answerTo(url: string): Promise<IncomingMessage> {
  const [answer] = await once(get(url, { ca }), 'response');
  return answer.resume();
}

test('with a certificate and its chain it serves HTTPS alone, marks its cookies, and stops cleanly', async () => {
  const server = await startGatehouse(['--data', temporaryFolder(), ...flags('chain.pem', 'server.key')]);
  try {
    expect(server.url).toBe(`https://127.0.0.1:${server.port}`);
    expect((await answerTo(`${server.url}/ui/`)).statusCode).toBe(200);
    expect((await answerTo(`${server.url}/core/auth/login/`)).headers['set-cookie']).toEqual([
      expect.stringContaining('; Secure'),
    ]);
    await expect(fetch(`http://127.0.0.1:${server.port}/ui/`)).rejects.toThrow('fetch failed');
    // As a browser opens one in advance.
    const unused = connect({ host: '127.0.0.1', port: Number(server.port), ca }).resume();
    await once(unused, 'session');
  } finally {
    expect(await server.stop()).toBe(0);
  }
});

test('in front of a core that speaks plain HTTP, cookies are marked and sockets open', async () => {
  const core = createServer((_, response) => response.setHeader('set-cookie', 'sessionid=a; HttpOnly').end());
  const sockets = new WebSocketServer({ server: core }).on('connection', (socket, { headers }) =>
    socket.on('message', () => socket.send(headers.origin)),
  );
  await once(core.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(core.address() as AddressInfo).port}`;
  const front = await startGatehouse(['--core', address, ...flags('chain.pem', 'server.key')]);
  try {
    const { headers } = await answerTo(`${front.url}/core/auth/login/`);
    expect(headers['set-cookie']).toEqual(['sessionid=a; HttpOnly; Secure']);
    const socket = new WebSocket(`wss://127.0.0.1:${front.port}/ws/any/`, { ca, origin: front.url });
    await once(socket, 'open');
    socket.send('hello');
    expect(String((await once(socket, 'message'))[0])).toBe(address);
    socket.close();
  } finally {
    await front.stop();
    sockets.close();
    core.close();
  }
});

test.each([
  ['gone.pem', 'server.key', /Cannot read --tls-cert .*gone.pem: there is no such file/],
  ['chain.pem', '.', /Cannot read --tls-key .*: it is a folder/],
  ['server.key', 'chain.pem', /--tls-cert .*server.key holds no certificate/],
  ['chain.pem', 'chain.pem', /--tls-key .*chain.pem holds no private key/],
  ['chain.pem', 'locked.key', /--tls-key .*locked.key has a passphrase/],
  ['chain.pem', 'middle.key', /middle.key is not the key of the first certificate in .*chain.pem/],
  ['chain.pem', 'other-kind.key', /other-kind.key is not the key of/],
])('%s with %s is refused in one line, before any data is made', async (certificate, key, cause) => {
  const { code, output } = await runCommand(['--port', '0', '--data', file('data'), ...flags(certificate, key)]);
  expect([code, output.trim().split('\n')]).toEqual([1, [expect.stringMatching(cause)]]);
  expect(existsSync(file('data'))).toBe(false);
});

test.each([
  ['https:', true],
  ['http:', false],
])("under %s the console's own cookies are Secure: %s", (protocol, isMarked) => {
  const document = { cookie: '' };
  Object.assign(globalThis, { document, location: { protocol } });
  writeCookie('django_language', 'en');
  expect(document.cookie.split('; ').includes('secure')).toBe(isMarked);
});
