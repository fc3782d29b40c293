import dns from 'node:dns';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { isResourceName, RESOURCES } from '@contract/endpoints';
import { fillDemo } from '@server/demo';
import { MODELS, ROUTES } from '@server/domains';
import { openTrail } from '@server/domains/trail/opening';
import { asSystem } from '@server/engine/work/system';
import { handle } from '@server/http/pipeline';
import { Database } from '@server/storage/database';
import { HEAD_FILE } from '@server/storage/dataFolder';
import { Readers } from '@server/storage/readers';
import { sql } from '@server/storage/sql';
import { AWKWARD } from '@testing/awkwardValues';
import { seeded } from '@testing/random';
import { createTestServer, PASSWORD, type TestServer } from '@testing/server';

// FUZZ_SEED draws other cases. FUZZ_DEPTH=10 tries every awkward value in every place, where 1 tries a tenth.
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const DEPTH = Number(process.env.FUZZ_DEPTH ?? 1);
const HANG = 10_000;

const TABLES = Object.assign(
  {},
  ...readdirSync(join(__dirname, '../testing/roles')).map(
    (name) => jest.requireActual(`../testing/roles/${name}`).tables,
  ),
);
const SERVED = [...MODELS.values()].filter(({ name, rules }) => rules && isResourceName(name));
const pathOf = (model): string => RESOURCES[model.name].path;

let server: TestServer;
let pristine: Buffer;
let pristineHead: Buffer;
let headers: Record<string, string>;
let failures: string[];
const escapes: unknown[] = [];
const counts = { sent: 0, accepted: 0 };

beforeAll(async () => {
  // The server may dial nothing. Should some code forget to ask, it is stopped here, and the last test fails.
  const trap = (...given: unknown[]): never => {
    escapes.push(given[0]);
    throw new Error('The fuzzed server tried to reach the network');
  };
  jest.spyOn(Socket.prototype, 'connect').mockImplementation(trap);
  for (const owner of [dns, dns.promises, dns.Resolver.prototype] as any[]) {
    for (const name of ['lookup', 'resolve', 'resolve4', 'resolve6'])
      if (owner[name]) jest.spyOn(owner, name).mockImplementation(trap);
  }
  server = await createTestServer();
  server.services.dialOnly = [];
  server.asSystem((context) => fillDemo(context, PASSWORD));
  const { token } = await server.anonymous.post('/authentication/auth/', { username: 'admin', password: PASSWORD });
  headers = { authorization: `Bearer ${token}`, cookie: 'gatehouseForm=token', 'accept-language': 'en' };
  await server.services.background.settled();
  pristine = (server.services.database as any).connection.serialize();
  pristineHead = readFileSync(join(server.services.folder, HEAD_FILE));
  server.services.background.onFailure = (error: any) => failures.push(`in the background: ${error?.stack ?? error}`);
});

afterAll(() => jest.restoreAllMocks());

/** A route may delete the admin or lock everybody out, so each starts from the same data. */
async function reset() {
  const { services } = server;
  if (await Promise.race([services.background.settled(), pause(HANG, true, { ref: false })]))
    failures.push('background work hangs');
  if (services.database.all(sql`select total_changes() as total`)[0].total === 0) return;
  services.database.close();
  services.database = new Database(pristine);
  services.readers = new Readers(services.database);
  writeFileSync(join(services.folder, HEAD_FILE), pristineHead);
  openTrail(services);
}

const someId = (table: string | undefined): string =>
  (MODELS.has(table) && server.asSystem((context) => context.recordsOf(MODELS.get(table)).ids().at(-1))) || 'none';

/** The table that a field or a part of a path is most likely about. */
function tableNamed(name: string, path = '') {
  const stem = name
    .replace(/_ids?$|s$/, '')
    .replace(/_/g, '')
    .toLowerCase();
  if (name === 'permission') return path.includes('application') ? 'applicationPermissions' : 'assetPermissions';
  const base = path.split(':id')[0];
  const owner = name === 'id' && (TABLES[base] ?? SERVED.find((model) => pathOf(model) === base)?.tableName);
  return owner || (TABLES[name] ?? [...MODELS.keys()].find((table) => table.toLowerCase() === `${stem}s`));
}

/** Values that may get a field past its own check, and so on to the code behind it. */
function plausible(name: string, metadata): unknown[] {
  const id = someId(tableNamed(name));
  const choices = (metadata?.choices ?? []).map(({ value }) => value);
  return [
    ...choices,
    id,
    [id],
    'word',
    1,
    true,
    '127.0.0.1',
    'http://127.0.0.1/',
    'a@example.test',
    '2031-01-01T00:00:00Z',
    ['word'],
    {},
  ];
}

/** Operations have no OPTIONS, so their keys are found by watching which ones they read. */
async function keysRead(route, parameters, body) {
  const read = { query: new Set<string>(), body: new Set<string>() };
  const watched = (values: object, keys: Set<string>) =>
    new Proxy(values, {
      get: (target, key) => (typeof key === 'string' && !(key in {}) && keys.add(key), target[key]),
    });
  const { request } = asSystem(server.services, (context) => context);
  const facts = { method: route.method, url: route.path, parameters, headers, cookies: { gatehouseForm: 'token' } };
  const spies = { query: watched({}, read.query), body: watched(body, read.body) };
  const reply = await handle(route, server.services, { ...request, ...facts, ...spies });
  (reply.body as any)?.destroy?.();
  await reset();
  return { queryKeys: [...read.query], bodyKeys: [...read.body].filter((key) => key !== 'toJSON' && key !== 'then') };
}

const encoded = (value: unknown) =>
  new URLSearchParams({ v: typeof value === 'string' ? value : JSON.stringify(value) }).toString().slice(2);

const NAMED_ROUTES = ROUTES.map((route) => [`${route.method} ${route.path}`, route] as const);

test.each(NAMED_ROUTES)(
  '%s',
  async (name, route) => {
    const { below, pick, some } = seeded(
      [...name].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), SEED),
    );
    failures = [];
    await reset();
    const parameters = Object.fromEntries(
      [...route.path.matchAll(/:(\w+)/g)].map(([, part]) => [part, someId(tableNamed(part, route.path))]),
    );
    const address = (changed = {}) =>
      route.path.replace(/:(\w+)/g, (_, part) => encoded({ ...parameters, ...changed }[part]).slice(0, 90));
    const form = route.isPage ? { form_token: 'token' } : {};
    const takesBody = route.method.startsWith('P');

    async function send(url: string, body?: unknown, more = {}, method: any = route.method) {
      const payload = body === undefined || Buffer.isBuffer(body) ? (body as Buffer) : JSON.stringify(body);
      const timer = new AbortController();
      const answer = await Promise.race([
        server.http.inject({
          method,
          url,
          payload,
          headers: { ...headers, 'content-type': 'application/json', ...more },
        }),
        pause(HANG, { statusCode: 999, body: '' }, { signal: timer.signal }),
      ]).finally(() => timer.abort());
      const status = answer.statusCode;
      counts.sent += 1;
      if (status < 400) counts.accepted += 1;
      if (status >= 500 && status !== 501)
        failures.push(
          `${status} for ${url.slice(0, 200)} ${JSON.stringify(more).slice(0, 99)} ${String(payload).slice(0, 400)}`,
        );
      if (status === 401 || (method === 'DELETE' && status < 300)) await reset();
      return { status, json: () => (/^[[{]/.test(answer.body) ? JSON.parse(answer.body) : {}) };
    }

    const model = SERVED.find((each) => route.path === pathOf(each) || route.path === `${pathOf(each)}:id/`);
    const { actions = {} } = (await send(address(), undefined, {}, 'OPTIONS')).json();
    const described = { ...actions.GET, ...actions.POST, ...actions.PUT, ...actions.PATCH };
    const current = takesBody ? await send(address(), undefined, {}, 'GET') : undefined;
    const sample = current?.status === 200 ? [current.json()].flat().at(-1) : {};
    const valid: Record<string, unknown> = {
      ...(route.method === 'POST' ? { ...sample, id: undefined } : sample),
      ...form,
    };
    const { queryKeys, bodyKeys } = await keysRead(route, parameters, valid);
    const isList = model && route.path === pathOf(model) && ['GET', 'DELETE'].includes(route.method);
    const filters = isList
      ? [
          ...Object.keys(described).filter((key) => described[key].filter),
          ...Object.keys(model.filters ?? {}),
          'search',
          'search__not',
          'ids',
          'spm',
          ...(model.dateField ? ['date_from', 'date_to'] : []),
        ]
      : [];

    // Mends each field that is refused, until the body is taken or nothing helps.
    for (let attempt = 0; takesBody && attempt < 16; attempt += 1) {
      const answer = await send(address(), valid);
      const refused = answer.status === 400 ? Object.keys(answer.json()).filter((key) => bodyKeys.includes(key)) : [];
      if (refused.length === 0) break;
      for (const key of refused) valid[key] = plausible(key, described[key]).at(attempt);
    }
    await reset();

    const mended = takesBody ? valid : undefined;
    const shaped = (body: object) =>
      model && route.method === 'PATCH' && route.path === pathOf(model) ? [body] : body;
    const fields = takesBody ? bodyKeys : [];
    const keys = [...new Set([...queryKeys, ...filters])];
    const awkward = () => some(AWKWARD, DEPTH / 10);
    for (const part of Object.keys(parameters))
      for (const value of awkward()) await send(address({ [part]: value }), mended);
    for (const key of keys) {
      const paging = isList && key !== 'limit' ? 'limit=2&' : '';
      for (const value of awkward()) await send(`${address()}?${paging}${key}=${encoded(value)}`, mended);
    }
    for (const key of fields) for (const value of awkward()) await send(address(), shaped({ ...valid, [key]: value }));
    if (takesBody) for (const value of awkward()) await send(address(), value);

    /** Replaces one part, at any depth. */
    const mutate = (value) => {
      const parts = typeof value === 'object' && value !== null ? Object.keys(value) : [];
      if (parts.length === 0 || below(4) === 0) return pick(AWKWARD);
      const part = pick(parts);
      return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [part]: mutate(value[part]) });
    };
    const anyValue = (key: string) => (below(3) === 0 ? mutate(valid[key]) : pick(plausible(key, described[key])));
    const share = (names: string[]) => some(names, 2 / (names.length + 1));
    for (let round = 0; round < 4 * DEPTH; round += 1) {
      const query = share(keys).map(
        (key) => `${key}${filters.includes(key) && below(4) === 0 ? '__not' : ''}=${encoded(anyValue(key))}`,
      );
      const body = { ...valid, ...Object.fromEntries(share(fields).map((key) => [key, anyValue(key)])) };
      const header = pick(['x-tz', 'x-jms-org', 'accept-language', 'range', 'x-unused']);
      const more = { [header]: pick(['root', 'Asia/Kolkata', 'zh-CN', '__proto__', 'bytes=9-1', '-']) };
      await send(
        `${address()}?${[...(isList ? ['limit=3'] : []), ...query].join('&')}`,
        takesBody ? shaped(body) : undefined,
        more,
      );
      if (!route.takesUpload) continue;
      const start = pick([
        '',
        'PK\x03\x04',
        'name,"',
        '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n',
      ]);
      const bytes = Buffer.from([
        ...Buffer.from(start),
        ...Array.from({ length: below(300) }, () => below(256)),
        ...Buffer.from(pick(['', '\r\n--b--\r\n'])),
      ]);
      const type = pick([
        'text/csv',
        'text/xlsx',
        'application/octet-stream',
        'multipart/form-data; boundary=b',
        'multipart/form-data',
      ]);
      await send(`${address()}?${query.join('&')}`, bytes, { 'content-type': type });
    }
    await reset();
    expect(failures.slice(0, 4)).toEqual([]);
  },
  120_000,
);

test('nothing reached for the network, and a good share of the requests got past the first checks', () => {
  expect(escapes).toEqual([]);
  expect(counts.accepted).toBeGreaterThan(counts.sent / 10);
  console.log(counts);
});
