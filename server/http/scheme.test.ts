import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createTestServer, PASSWORD, type TestServer } from '@testing/server';
import { registerCoreProxy } from './coreProxy';
import { createHttpServer } from './server';

const host = 'bastion.example.test';
const LOGIN = '/core/auth/login/';

let server: TestServer;
beforeAll(async () => (server = await createTestServer()));
afterAll(() => server.close());

/** Whether each cookie that the login page and a sign-in set is marked. */
async function marks(headers: Record<string, string>) {
  const page = await server.anonymous.with(headers).send('GET', LOGIN);
  const [{ name, value }] = page.cookies;
  const { cookies } = await server.anonymous
    .with({ ...headers, cookie: `${name}=${value}` })
    .send('POST', LOGIN, { form_token: value, username: 'admin', password: PASSWORD });
  expect(cookies.map((cookie) => cookie.name)).toEqual(expect.arrayContaining(['sessionid', 'csrftoken']));
  return [...new Set([...page.cookies, ...cookies].map(({ secure }) => secure === true))];
}

test.each<[string, Record<string, string>]>([
  ['sends X-Forwarded-Proto', { host, 'x-forwarded-proto': 'https' }],
  ['is the first of two', { host, 'x-forwarded-proto': 'https, http' }],
  ['sends Forwarded', { host, forwarded: 'for=192.0.2.7;proto=https, for=127.0.0.1;proto=http' }],
  ['adds nothing', { host, origin: `https://${host}` }],
  ['adds nothing, for a browser that names no origin', { host, 'sec-fetch-site': 'same-origin' }],
  ['replaces Host too', { host: '127.0.0.1:8080', origin: `https://${host}`, 'sec-fetch-site': 'same-origin' }],
])('cookies are Secure behind an unnamed HTTPS proxy that %s', async (_, headers) => {
  expect(await marks(headers)).toEqual([true]);
});

test.each<[string, Record<string, string>]>([
  ['on loopback', { host: 'localhost:8080', 'sec-fetch-site': 'same-origin' }],
  ['to a name', { host, origin: `http://${host}` }],
  ['through a proxy', { host, 'x-forwarded-proto': 'http', forwarded: 'proto=http, proto=https' }],
  ['by a link on an HTTPS site', { host, referer: 'https://wiki.example.test/' }],
])('plain HTTP %s gets cookies that it can send back', async (_, headers) => {
  expect(await marks(headers)).toEqual([false]);
});

test('coming from another site over HTTPS, as from an identity provider, gets a Secure cookie', async () => {
  const headers = { host, referer: 'https://id.example.test/', 'sec-fetch-site': 'cross-site' };
  expect((await server.anonymous.with(headers).send('GET', LOGIN)).cookies).toMatchObject([{ secure: true }]);
});

test("links keep the client's scheme, and an unnamed proxy still cannot change the host", async () => {
  await server.admin.post('/users/groups/', [{ name: 'one' }, { name: 'two' }]);
  const proxied = server.admin.with({ host, 'x-forwarded-proto': 'https', 'x-forwarded-host': 'other.example.test' });
  expect((await proxied.get('/users/groups/?limit=1')).next).toMatch(`https://${host}/api/`);
});

test("over HTTPS a core's cookies are marked too, and it sees its own origin", async () => {
  const cookies = ['sessionid=secure; HttpOnly', 'csrftoken=b; Secure; Path=/'];
  const core = createServer(({ headers }, response) => response.setHeader('set-cookie', cookies).end(headers.origin));
  await once(core.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(core.address() as AddressInfo).port}`;
  const front = createHttpServer();
  await registerCoreProxy(front, new URL(address), ['127.0.0.0/8']);
  const through = async (scheme: string) => {
    const answer = await front.inject({ url: LOGIN, headers: { host, origin: `${scheme}://${host}` } });
    return [answer.body, answer.headers['set-cookie']];
  };
  try {
    expect(await through('https')).toEqual([address, ['sessionid=secure; HttpOnly; Secure', cookies[1]]]);
    expect(await through('http')).toEqual([address, cookies]);
  } finally {
    await front.close();
    core.close();
  }
});
