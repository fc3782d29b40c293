import { once } from 'node:events';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { connect as openSocket } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import WebSocket from 'ws';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { startPracticeHost } from '@server/demo/practice/host';
import { ROW_COUNT_HEADER } from '@spreadsheets/limits';
import { seeded } from '@testing/random';
import { eventually, newAsset, newSystemUser, newUser } from '@testing/server';
import { openSoundDatabase } from '@testing/soundness';
import {
  type Api,
  COMMAND,
  connect,
  PASSWORD,
  runCommand,
  startGatehouse,
  temporaryFolder,
} from '../e2e/support/gatehouse';

const started: Awaited<ReturnType<typeof startGatehouse>>[] = [];
afterEach(() => Promise.all(started.splice(0).map((server) => server.stop('SIGKILL'))));

const hosts = new AbortController();
afterAll(() => hosts.abort());

async function start(...given: Parameters<typeof startGatehouse>) {
  started.push(await startGatehouse(...given));
  return started.at(-1);
}

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

test('after each of 50 kills during writes and imports, every acknowledged write is there with its log entry', async () => {
  const folder = temporaryFolder();
  const { below } = seeded(9);
  const acknowledged = { single: [], bulk: [], imported: [] };
  let serial = 0;
  const writers: Record<string, (api: Api, name: string) => Promise<string[]>> = {
    single: async (api, name) => [(await api.post('/assets/assets/', newAsset(name))).id],
    bulk: async (api, name) =>
      (
        await api.post(
          '/assets/assets/',
          times(10, (index) => newAsset(`${name}.${index}`)),
        )
      ).map(({ id }) => id),
    async imported(api, name) {
      const rows = times(20, (index) => ({
        values: newAsset(`${name}.${index}`, { nodes_display: [`imported/${name}`] }),
      }));
      return (await api.post('/gatehouse/import/', { resource: 'assets', rows })).results.map(({ id }) => id);
    },
  };
  for (let round = 0; round < 50; round += 1) {
    const server = await start(['--data', folder]);
    const api = await connect(server.url);
    let answered: () => void;
    const firstAnswer = new Promise<void>((resolve) => (answered = resolve));
    const writing = Object.entries(writers).map(async ([kind, write], turn) => {
      for (;;) {
        acknowledged[kind].push(...(await write(api, `${kind}-${(serial += 1)}`)));
        // Each writer in turn is waited for, so that even a slow machine acknowledges some of each kind.
        if (turn === round % 3) answered();
      }
    });
    const outcomes = Promise.allSettled(writing);
    await Promise.race([firstAnswer, outcomes]);
    await pause(below(100));
    await server.stop('SIGKILL');
    // Each writer ended because the connection broke, and none on a refusal.
    for (const outcome of await outcomes)
      expect((outcome as any).reason.message).toMatch(/^(fetch failed|terminated)$/);
  }
  const database = openSoundDatabase(folder);
  const stored = new Set(database.column('select id from assets'));
  for (const ids of Object.values(acknowledged)) {
    expect(ids.length).toBeGreaterThan(15);
    expect(ids.filter((id) => !stored.has(id))).toEqual([]);
  }
  const bulkSizes =
    "select count(*) from assets where hostname like 'bulk-%' group by substr(hostname, 1, instr(hostname, '.'))";
  expect(new Set(database.column(bulkSizes))).toEqual(new Set([10]));
  database.close();
  expect(await runCommand(['verify', '--data', folder])).toEqual({
    code: 0,
    output: expect.stringContaining('intact'),
  });
}, 400_000);

async function startOnSmallDisk() {
  const folder = temporaryFolder();
  // The small file system exists only for the server's process, and goes with it.
  const onSmallDisk = [
    'unshare',
    '--mount',
    '--map-root-user',
    'sh',
    '-c',
    'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"',
    folder,
  ];
  const server = await start(['--data', folder], {}, [...onSmallDisk, process.execPath, COMMAND]);
  const disk = `/proc/${server.pid}/root${folder}`;
  return { server, disk };
}

test('a full disk refuses writes in plain words, keeps serving reads, and takes writes again once there is room', async () => {
  const { server, disk } = await startOnSmallDisk();
  const api = await connect(server.url);
  const saved = [(await api.post('/assets/assets/', newAsset('before'))).hostname];
  expect(() => writeFileSync(join(disk, 'ballast'), Buffer.alloc(16 << 20))).toThrow('ENOSPC');

  const refusals: string[] = [];
  for (let index = 0; refusals.length < 5 && index < 500; index += 1) {
    await api.post('/assets/assets/', newAsset(`during-${index}`, { comment: 'x'.repeat(20_000) })).then(
      ({ hostname }) => saved.push(hostname),
      ({ message }) => refusals.push(message),
    );
  }
  expect(refusals).toEqual(times(5, () => expect.stringMatching(/507 .*disk is full, so nothing was saved/)));
  const rows = times(50, (index) => ({ values: newAsset(`imported-${index}`) }));
  await expect(api.post('/gatehouse/import/', { resource: 'assets', rows })).rejects.toThrow('disk_full');
  const hostnames = async () => (await api.get('/assets/assets/')).map(({ hostname }) => hostname).sort();
  expect(await hostnames()).toEqual(saved.sort());

  rmSync(join(disk, 'ballast'));
  saved.push((await api.post('/assets/assets/', newAsset('later'))).hostname);
  expect(await hostnames()).toEqual(saved.sort());
  const copy = temporaryFolder();
  for (const name of ['gatehouse.sqlite', 'gatehouse.sqlite-wal']) cpSync(join(disk, name), join(copy, name));
  const database = openSoundDatabase(copy);
  expect(database.column('select hostname from assets').sort()).toEqual(saved);
  database.close();
});

test('sessions that a full disk ends tell their users why, and close and play once there is room', async () => {
  const { server, disk } = await startOnSmallDisk();
  const api = await connect(server.url);
  const port = await startPracticeHost('web', PASSWORD, hosts.signal);
  const asset = await api.post('/assets/assets/', newAsset('web', { ip: '127.0.0.1', protocols: [`ssh/${port}`] }));
  const login = await api.post('/assets/system-users/', newSystemUser('practice', { password: PASSWORD }));
  const users = [(await api.get('/users/profile/')).id];
  await api.post('/perms/asset-permissions/', { name: 'all', users, assets: [asset.id], system_users: [login.id] });
  async function openShell() {
    const address = `${server.url.replace('http', 'ws')}/api/v1/gatehouse/terminal/assets/${asset.id}/shell/`;
    const socket = new WebSocket(address, {
      headers: { authorization: `Bearer ${api.token}`, 'accept-language': 'en' },
    });
    const frames: any[] = [];
    socket.on('message', (data) => frames.push(JSON.parse(String(data))));
    const closed = once(socket, 'close').then(([code]) => [code, frames.at(-1).message]);
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'start' }));
    return { frames, closed, type: (data) => socket.send(JSON.stringify({ type: 'input', data })) };
  }
  const shells = [await openShell(), await openShell()];
  for (const { frames, type } of shells) {
    await eventually(() => expect(JSON.stringify(frames)).toContain('$ '));
    type('echo before\r');
    await eventually(() => expect(JSON.stringify(frames)).toContain('before'));
  }
  const health = async () => (await fetch(`${server.url}/api/v1/health/`)).status;
  expect(await health()).toBe(200);

  const addLarge = (name: string, length: number) =>
    api.post(
      '/assets/assets/',
      times(length, (index) => newAsset(`${name}-${index}`, { comment: 'x'.repeat(20_000) })),
    );
  await addLarge('before', 40);
  expect(() => writeFileSync(join(disk, 'ballast'), Buffer.alloc(16 << 20))).toThrow('ENOSPC');
  expect(await health()).toBe(503);
  // The database's journal has room of its own, and starts over whenever it has been emptied. One of these two writes
  // is now in it and does not fit in the database, so it stays full once it is.
  await addLarge('during', 5).catch(() => undefined);
  await eventually(async () => {
    for (let index = 0; index < 50; index += 1)
      await api.post('/assets/labels/', { name: String(Math.random()), value: 'x' }).catch(() => undefined);
    await expect(api.patch('/users/profile/', { wechat: String(Math.random()) })).rejects.toThrow('disk_full');
  });
  shells[0].type('echo after\r');
  shells[1].type('x'.repeat(10_000));
  const told = [1005, expect.stringContaining('disk is full')];
  expect(await Promise.all([...shells, await openShell()].map(({ closed }) => closed))).toEqual([told, told, told]);

  rmSync(join(disk, 'ballast'));
  expect(await health()).toBe(200);
  await eventually(async () => expect(await api.get('/terminal/sessions/?is_finished=0')).toEqual([]));
  const sessions = await api.get('/terminal/sessions/');
  expect(sessions).toMatchObject(times(2, () => ({ end_reason: 'disk_full', can_replay: true })));
  for (const { id } of sessions) {
    const headers = { authorization: `Bearer ${api.token}` };
    const recording = await fetch(`${server.url}/api/v1/gatehouse/terminal/sessions/${id}/recording/`, { headers });
    expect(await recording.text()).toContain('before');
  }
  expect(await api.get('/terminal/commands/?input=after')).toEqual([]);
});

test('50 people who sign in, write, search and export at once all succeed', async () => {
  const folder = temporaryFolder();
  const server = await start(['--data', folder]);
  const admin = await connect(server.url);
  // Enough history for its reads to go to the threads.
  const history = new Sqlite(join(folder, 'gatehouse.sqlite'));
  const columns = history
    .prepare("select group_concat(name) from pragma_table_info('login_logs') where name != 'id'")
    .pluck()
    .get();
  history.exec(`with recursive copies (number) as (select 1 union all select number + 1 from copies limit 12000)
    insert into login_logs (id, ${columns}) select 'copy-' || number, ${columns} from copies, (select * from login_logs limit 1)`);
  history.close();
  await admin.post(
    '/users/users/',
    times(50, (index) => newUser(`person-${index}`, { password: PASSWORD, org_roles: ['Admin'] })),
  );
  const shared = await admin.post('/assets/assets/', newAsset('shared'));
  const systemUser = await admin.post('/assets/system-users/', newSystemUser('deploy'));

  async function work(index: number) {
    const api = await connect(server.url, `person-${index}`);
    const me = await api.get('/users/profile/');
    for (let step = 0; step < 4; step += 1) {
      const name = `host-${index}-${step}`;
      const asset = await api.post(
        '/assets/assets/',
        newAsset(name, { nodes_display: [`team-${index % 5}/rack-${step}`] }),
      );
      await api.post('/perms/asset-permissions/', {
        name,
        users: [me.id],
        assets: [asset.id],
        system_users: [systemUser.id],
      });
      await api.patch(`/assets/assets/${shared.id}/`, { comment: name });
      expect((await api.get(`/assets/assets/?search=${name}&limit=15`)).results).toMatchObject([{ id: asset.id }]);
      expect((await api.get('/perms/users/assets/?limit=15')).count).toBe(step + 1);
      expect((await api.get(`/audits/login-logs/?limit=15&username=person-${index}`)).count).toBe(1);
      expect((await api.get('/audits/login-logs/?limit=15&offset=5000&search=admin')).count).toBe(12_001);
      await api.get('/assets/nodes/children/tree/');
    }
    const file = await fetch(`${server.url}/api/v1/assets/assets/?format=csv`, {
      headers: { authorization: `Bearer ${api.token}` },
    });
    expect(await file.text()).toContain(`host-${index}-3`);
  }
  await Promise.all(times(50, work));
  expect(await admin.get('/audits/login-logs/?fields_size=mini')).toHaveLength(12_051);
  expect(await server.stop()).toBe(0);
  expect(server.output()).not.toContain('"level"');
  const database = openSoundDatabase(folder);
  expect(database.column('select count(*) from assets')).toEqual([201]);
  database.close();
}, 180_000);

test('SIGTERM finishes an open request, takes no new one, and does not wait for idle connections', async () => {
  const folder = temporaryFolder();
  const server = await start(['--data', folder]);
  const { token } = await connect(server.url);
  const silent = openSocket(Number(server.port), '127.0.0.1');
  await once(silent, 'connect');
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', expect: '100-continue' };
  const open = request(`${server.url}/api/v1/assets/assets/`, {
    method: 'POST',
    headers,
    agent: new Agent({ keepAlive: true }),
  });
  await once(open, 'continue');

  const exited = server.stop('SIGTERM');
  await eventually(() => expect(fetch(`${server.url}/api/v1/health/`)).rejects.toThrow());
  const [answer] = await once(open.end(JSON.stringify(newAsset('last'))), 'response');
  expect([answer.statusCode, JSON.parse(await text(answer)).hostname]).toEqual([201, 'last']);
  // Well before the deadline at which connections are cut.
  expect(await Promise.race([exited, pause(15_000, 'still running', { ref: false })])).toBe(0);
  const database = openSoundDatabase(folder);
  expect(database.column('select hostname from assets')).toEqual(['last']);
  database.close();
});

test('SIGTERM lets an export that has begun run to its end', async () => {
  const folder = temporaryFolder();
  await (await start(['--data', folder])).stop('SIGTERM');
  // Far more than the sockets' buffers hold, so that the server is still writing when the signal comes.
  const database = new Sqlite(join(folder, 'gatehouse.sqlite'));
  database.exec(`with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 20000)
    insert into groups (id, org_id, name, comment, created_by, date_created)
    select n, '${DEFAULT_ORGANISATION_ID}', n, hex(randomblob(1000)), '', 0 from numbers`);
  database.close();
  const server = await start(['--data', folder]);
  const headers = { authorization: `Bearer ${(await connect(server.url)).token}` };
  const [answer] = await once(request(`${server.url}/api/v1/users/groups/?format=csv`, { headers }).end(), 'response');
  const exited = server.stop('SIGTERM');
  await eventually(() => expect(fetch(`${server.url}/api/v1/health/`)).rejects.toThrow());
  const rows = (await text(answer)).trim().split('\n').length - 1;
  expect(rows).toBeGreaterThanOrEqual(20_000);
  expect([rows, await exited]).toEqual([Number(answer.headers[ROW_COUNT_HEADER.toLowerCase()]), 0]);
}, 60_000);

test('the log is JSON lines that name routes and failures, and no password, token or search', async () => {
  const folder = temporaryFolder();
  const server = await start(['--data', folder, '--log-requests']);
  const api = await connect(server.url);
  const refused = (call: Promise<unknown>) => expect(call).rejects.toThrow();
  await refused(connect(server.url, 'admin', 'hush-wrong'));
  await api.post('/assets/system-users/', newSystemUser('deploy', { password: 'hush-host' }));
  await api.get('/assets/assets/?search=hush-search');
  await refused(api.get('/no/hush-path/?token=hush-token'));
  const headers = { 'content-type': 'application/json', cookie: 'sessionid=hush-cookie' };
  await fetch(`${server.url}/api/v1/authentication/auth/`, {
    method: 'POST',
    headers,
    body: '{"password": hush-broken',
  });
  const database = new Sqlite(join(folder, 'gatehouse.sqlite'));
  database
    .exec("create trigger broken before insert on system_users begin select raise(fail, 'made to fail'); end")
    .close();
  await refused(
    api.post('/assets/system-users/?oid=default&note=hush-query', newSystemUser('other', { password: 'hush-failed' })),
  );
  await server.stop();

  const entries = server
    .output()
    .split(/ready at .*\n/)[1]
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const req = { method: 'POST', route: '/api/v1/assets/system-users/', address: '127.0.0.1' };
  expect(entries).toContainEqual(
    expect.objectContaining({ level: 'info', req, status: 201, time: expect.stringMatching(/Z$/) }),
  );
  expect(entries.filter(({ level }) => level === 'error')).toMatchObject([{ req, err: { message: 'made to fail' } }]);
  for (const secret of ['hush', PASSWORD, api.token]) expect(server.output()).not.toContain(secret);
});
