import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import WebSocket from 'ws';
import { startPracticeHost } from '@server/demo/practice/host';
import { ROUTES } from '@server/domains';
import { registerApi } from '@server/http/api';
import { createHttpServer } from '@server/http/server';
import { asSystem, prepareDomains, runScheduledWork } from '@server/engine/work/system';
import { createServices, install } from '@server/installation';
import { migrate } from '@server/storage/migrate';
import { Vault } from '@server/storage/vault';
import { inOneThread } from '@server/threads/oneThread';
import { emptyDatabase } from './emptyDatabase';
import { FIXTURE_PASSWORD, openOldFormat } from './oldFormats';

export const PASSWORD = 'Test-walnut-gravel-1';

/** The real server on a real, empty database in memory. Its clock can be moved. */
export async function createTestServer({
  trustedProxies = [] as string[],
  routes = undefined,
  /** Starts from a released format's data instead, after running `script` on it. */
  upgraded = undefined as { format: number; script: string } | undefined,
} = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const database = upgraded ? openOldFormat(upgraded.format, folder) : emptyDatabase();
  if (upgraded) database.runScript(upgraded.script);
  migrate(database);
  let offset = 0;
  const services = createServices(
    { database, vault: new Vault(upgraded ? Buffer.alloc(32) : randomBytes(32)), folder },
    { clock: () => Date.now() + offset, dialOnly: ['127.0.0.0/8'] },
  );
  if (!upgraded) asSystem(services, (context) => install(context, PASSWORD));
  asSystem(services, prepareDomains);
  const http = createHttpServer(trustedProxies);
  http.addHook('onClose', () => rmSync(folder, { recursive: true, force: true }));
  const threads = inOneThread(services, routes ?? ROUTES);
  await registerApi(http, threads, routes);

  /** A caller with some headers. Paths are under `/api/v1`, unless they start with `/core` or `/api`. */
  function caller(headers: Record<string, string> = {}) {
    const send = async (method, path: string, body?) => {
      const url = /^\/(core|api|luna|koko|ws)\//.test(path) ? path : `/api/v1${path}`;
      const response = await http.inject({
        method,
        url,
        payload: body,
        headers: { 'accept-language': 'en', ...headers },
      });
      const isJson = String(response.headers['content-type']).includes('json');
      return {
        status: response.statusCode,
        body: isJson ? response.json() : response.body,
        headers: response.headers,
        cookies: response.cookies,
      };
    };
    const expectSuccess = (method) => async (path: string, body?) => {
      const answer = await send(method, path, body);
      if (answer.status >= 300)
        throw new Error(`${method} ${path} answered ${answer.status} ${JSON.stringify(answer.body)}`);
      return answer.body;
    };
    return {
      send,
      /** Opens a WebSocket. `frames` fills as they arrive. */
      async connect(path: string) {
        if (!http.server.listening) await http.listen({ host: '127.0.0.1', port: 0 });
        const socket = new WebSocket(`${http.listeningOrigin.replace('http', 'ws')}${path}`, { headers });
        const frames: any[] = [];
        socket.on('message', (data) => frames.push(JSON.parse(String(data))));
        const closed = new Promise<number>((resolve) => socket.on('close', resolve));
        const answered = new Promise((resolve) => socket.once('message', resolve).once('close', resolve));
        await once(socket, 'open');
        return {
          frames,
          closed,
          answered,
          send: (message) => socket.send(JSON.stringify(message)),
          sendRaw: (data) => socket.send(data),
          close: () => socket.close(),
          /** As a network that fails does. */
          drop: () => socket.terminate(),
        };
      },
      get: expectSuccess('GET'),
      post: expectSuccess('POST'),
      put: expectSuccess('PUT'),
      patch: expectSuccess('PATCH'),
      delete: expectSuccess('DELETE'),
      with: (more: Record<string, string>) => caller({ ...headers, ...more }),
      in: (organisationId: string) => caller({ ...headers, 'x-jms-org': organisationId }),
    };
  }

  const signIn = async (username: string, password = PASSWORD) =>
    caller({ authorization: `Bearer ${(await caller().post('/authentication/auth/', { username, password })).token}` });

  return {
    http,
    services,
    /** As the main thread has them: they can only read, and hold the open sessions. */
    mainServices: threads.services,
    anonymous: caller(),
    admin: await signIn('admin', upgraded ? FIXTURE_PASSWORD : PASSWORD),
    signIn,
    advanceClock: (milliseconds: number) => void (offset += milliseconds),
    asSystem: (work) => asSystem(services, work),
    /** Runs what is due, as the minute's timer would, to its end. */
    async tick() {
      runScheduledWork(services);
      await services.background.settled();
    },
    /** Starts one of the demo's SSH hosts, which ends with this server. Resolves with its port. */
    startHost: (hostname: string, password: string) =>
      startPracticeHost(hostname, password, services.background.signal),
    close: () => http.close(),
  };
}

/** Repeats a check until it passes, for what happens in the background. */
export async function eventually(check: () => unknown) {
  for (let tries = 1500; ; tries -= 1) {
    try {
      return await check();
    } catch (error) {
      if (tries === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
}

export type TestServer = Awaited<ReturnType<typeof createTestServer>>;
export type Caller = TestServer['admin'];

export const newUser = (username: string, extra = {}) => ({
  name: username,
  username,
  email: `${username}@example.test`,
  password_strategy: 'custom',
  password: PASSWORD,
  ...extra,
});

export const newAsset = (hostname: string, extra = {}) => ({ hostname, ip: '192.0.2.1', platform: 'Linux', ...extra });

export const newSystemUser = (name: string, extra = {}) => ({
  name,
  username: name,
  password: 'host-secret-1',
  auto_push: false,
  ...extra,
});

/** A browser without a screen: it keeps cookies and submits the server's own forms. */
export function browserOn({ anonymous }: TestServer) {
  const jar = new Map<string, string>();
  const send = async (method: string, path: string, body?, headers = {}) => {
    const answer = await anonymous
      .with({ cookie: [...jar].map((pair) => pair.join('=')).join('; '), ...headers })
      .send(method, path, body);
    for (const { name, value } of answer.cookies) {
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
    return answer;
  };
  const submit = async (path: string, fields: Record<string, string>) => {
    const token = /name="form_token" value="([^"]+)"/.exec((await send('GET', path)).body)?.[1] ?? '';
    return send('POST', path, new URLSearchParams({ form_token: token, ...fields }).toString(), {
      'content-type': 'application/x-www-form-urlencoded',
    });
  };
  return {
    jar,
    send,
    submit,
    logIn: (username: string, password = PASSWORD, query = '') =>
      submit(`/core/auth/login/${query}`, { username, password }),
  };
}
