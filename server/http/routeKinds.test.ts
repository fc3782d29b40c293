import { Readable } from 'node:stream';
import { browserOn, createTestServer, eventually, newUser, type TestServer } from '@testing/server';
import { ROUTES } from '../domains';
import { forbidden } from '../engine/requests/errors';
import { defineSocket, download, type Route } from '../engine/requests/route';
import { signedIn } from '../engine/requests/rules';
import { readForm, readUpload } from '../engine/requests/uploads';

const effects: string[] = [];
const route = (method, name: string, handler): Route => ({
  method,
  path: `/api/v1/${name}/`,
  rule: signedIn,
  ...handler,
});

const routes = [
  ...ROUTES,
  {
    ...defineSocket('health', {
      rule: signedIn,
      open: (connection, { caller }) =>
        connection.onMessage((message) => {
          if (message === 'refuse') throw forbidden('No');
          connection.send([caller.username, message]);
        }),
    }),
    path: '/ws/echo/',
  },
  route('POST', 'bytes', {
    takesUpload: true,
    prepare: (context) => readUpload(context, 4),
    run: (_, body) => body.length,
  }),
  route('POST', 'form', {
    takesUpload: true,
    prepare: async (context) => (await readForm(context, 1000)).get('file').text(),
    run: (_, text) => text,
  }),
  route('GET', 'file', { run: () => download('主机"\r\n.csv', 'text/csv', Readable.from(['a', 'b'])) }),
  route('POST', 'effect', {
    run(context) {
      context.afterCommit(() => effects.push(context.request.body.name));
      if (context.request.body.fails) throw forbidden('No');
      return {};
    },
  }),
];

let server: TestServer;
beforeAll(async () => (server = await createTestServer({ routes })));
afterAll(() => server.close());

test('a socket needs a sign-in, and a refusal closes it', async () => {
  await expect(server.anonymous.connect('/ws/echo/')).rejects.toThrow('401');
  const socket = await server.admin.connect('/ws/echo/');
  socket.send('hello');
  await eventually(() => expect(socket.frames).toEqual([['admin', 'hello']]));
  socket.send('refuse');
  expect(await socket.closed).toBe(1008);
});

test.each([
  ['larger than 1 MB', JSON.stringify('x'.repeat(2 ** 20)), 1009],
  ['no JSON', '{', 1007],
])('a frame that is %s closes its socket', async (_, frame, code) => {
  const socket = await server.admin.connect('/ws/echo/');
  socket.sendRaw(frame);
  expect([await socket.closed, socket.frames]).toEqual([code, []]);
});

test('a socket closes at the next check after its user is deactivated', async () => {
  const { id } = await server.admin.post('/users/users/', newUser('leaver'));
  const leaver = await server.signIn('leaver');
  const intervals = jest.spyOn(globalThis, 'setInterval');
  const socket = await leaver.connect('/ws/echo/');
  const [check] = intervals.mock.calls.find(([, delay]) => delay === 10_000);
  intervals.mockRestore();
  check();
  socket.send('still here');
  await eventually(() => expect(socket.frames).toHaveLength(1));
  await server.admin.patch(`/users/users/${id}/`, { is_active: false });
  check();
  expect(await socket.closed).toBe(1008);
});

test("another site cannot open a socket with the user's cookie", async () => {
  const browser = browserOn(server);
  await browser.logIn('admin');
  const user = server.anonymous.with({ cookie: [...browser.jar].map((pair) => pair.join('=')).join('; ') });
  for (const origin of ['http://127.0.0.1:1', 'null'])
    await expect(user.with({ origin }).connect('/ws/echo/')).rejects.toThrow('403');
  (await user.with({ origin: server.http.listeningOrigin }).connect('/ws/echo/')).close();
});

test('a file is taken within its limit, and only by a route that asks for one', async () => {
  const sender = server.admin.with({ 'content-type': 'text/csv' });
  expect(await sender.post('/bytes/', 'abcd')).toBe(4);
  expect((await sender.send('POST', '/bytes/', 'abcde')).status).toBe(413);
  expect((await sender.send('POST', '/effect/', 'abcd')).status).toBe(415);
  expect((await sender.send('POST', '/form/', 'abcd')).status).toBe(400);
  const form = new FormData();
  form.set('file', new Blob(['主机']), 'a.txt');
  expect(await server.admin.post('/form/', form)).toBe('主机');
});

test("a download's name stays text in its header", async () => {
  const { body, headers } = await server.admin.send('GET', '/file/');
  const [, encoded] = /^attachment; filename="\?\?\\"\?\?\.csv"; filename\*=UTF-8''([%\w.]+)$/.exec(
    headers['content-disposition'],
  );
  expect([body, decodeURIComponent(encoded)]).toEqual(['ab', '主机"\r\n.csv']);
});

test('background work follows a commit, and never a rollback', async () => {
  await server.admin.send('POST', '/effect/', { name: 'refused', fails: true });
  await server.admin.post('/effect/', { name: 'kept' });
  await server.services.background.settled();
  expect(effects).toEqual(['kept']);
});
