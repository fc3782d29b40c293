// The unit tests play all threads in one. These run the built server, with its real ones.
import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import WebSocket from 'ws';
import { startPracticeHost } from '@server/demo/practice/host';
import { MOST_MOVED_IN_PLACE } from '@server/threads/journal';
import { eventually, newAsset, newSystemUser } from '@testing/server';
import { type Api, connect, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const ended = new AbortController();
let server: Awaited<ReturnType<typeof startGatehouse>>;
let api: Api;
let outside: Sqlite.Database;
let headers: Record<string, string>;
let asset: { id: string };

beforeAll(async () => {
  const folder = temporaryFolder();
  server = await startGatehouse(['--data', folder]);
  api = await connect(server.url);
  headers = { authorization: `Bearer ${api.token}` };
  outside = new Sqlite(join(folder, 'gatehouse.sqlite'));
  const port = await startPracticeHost('web', 'host-secret-1', ended.signal);
  asset = await api.post('/assets/assets/', newAsset('web', { ip: '127.0.0.1', protocols: [`ssh/${port}`] }));
  await api.post('/perms/asset-permissions/', {
    name: 'web',
    users: [(await api.get('/users/profile/')).id],
    assets: [asset.id],
    system_users: [(await api.post('/assets/system-users/', newSystemUser('practice'))).id],
    actions: ['all'],
  });
});

afterAll(async () => {
  ended.abort();
  outside.close();
  expect(await server.stop()).toBe(0);
  expect(server.output()).not.toContain('"level"');
});

async function openTerminal() {
  const address = `${server.url.replace('http', 'ws')}/api/v1/gatehouse/terminal/assets/${asset.id}/shell/`;
  const socket = new WebSocket(address, { headers });
  const frames: any[] = [];
  socket.on('message', (data) => frames.push(JSON.parse(String(data))));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'start' }));
  const shown = () => frames.map(({ data = '' }) => data).join('');
  await eventually(() => expect(shown()).toContain('$'));
  return { frames, shown, type: (data: string) => socket.send(JSON.stringify({ type: 'input', data })) };
}

test('while the writer is held up, reads and keys go on, and a command waits until it is logged', async () => {
  const terminal = await openTerminal();
  outside.exec('begin immediate');
  let isWritten = false;
  const writing = api.post('/assets/labels/', { name: 'held', value: 'up' }).then(() => (isWritten = true));
  terminal.type('echo one   two');
  await eventually(() => expect(terminal.shown()).toContain('echo one   two'));
  terminal.type('\r');
  for (let round = 0; round < 10; round += 1) {
    expect((await api.get('/health/')).status).toBe(true);
    expect(await api.get('/assets/labels/')).toEqual([]);
  }
  expect(isWritten).toBe(false);
  expect(terminal.shown()).not.toMatch(/\none +two/);

  outside.exec('rollback');
  await writing;
  await eventually(() => expect(terminal.shown()).toMatch(/\none +two/));
  expect(await api.get('/terminal/commands/')).toMatchObject([{ input: 'echo one   two' }]);
});

test("a write's event reaches a socket on the main thread", async () => {
  const { frames } = await openTerminal();
  const { id } = frames.find(({ type }) => type === 'ready');
  await api.post('/terminal/tasks/kill-session/', [id]);
  await eventually(() =>
    expect(frames.at(-1)).toMatchObject({ type: 'ended', message: expect.stringContaining('admin') }),
  );
  expect(await api.get(`/terminal/sessions/${id}/`)).toMatchObject({ is_finished: true });

  const recording = await fetch(`${server.url}/api/v1/gatehouse/terminal/sessions/${id}/recording/`, { headers });
  expect(await recording.text()).toContain('"version":2');
  expect(await api.get('/audits/operate-logs/?action=view')).toHaveLength(1);
});

test('an upload crosses to its thread, and one that is too large is refused in words', async () => {
  const upload = (path: string, type: string, body: string | Buffer<ArrayBuffer>) =>
    fetch(`${server.url}/api/v1${path}`, { method: 'POST', headers: { ...headers, 'content-type': type }, body });
  const read = await upload('/assets/labels/render-to-json/', 'text/csv', 'name,value\n机房,one\n');
  expect((await read.json()).data).toEqual([{ name: '机房', value: 'one' }]);
  const refused = await upload('/xpack/license/import', 'multipart/form-data; boundary=x', Buffer.alloc(2 << 20));
  expect([refused.status, (await refused.json()).code]).toEqual([413, 'too_large']);
  // The client takes its connections in turn, so one of these follows the refused upload on the same one.
  for (let round = 0; round < 5; round += 1) expect((await api.get('/health/')).status).toBe(true);
});

test('eight exports run at once in all threads together, and an abandoned one gives up its place', async () => {
  // Far more than the buffers on the way hold.
  outside.exec(`with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 15000)
    insert into groups (id, org_id, name, comment, created_by, date_created)
    select n, org_id, n, hex(randomblob(1000)), '', 0 from numbers, (select org_id from assets limit 1)`);
  const begin = async () =>
    (await once(get(`${server.url}/api/v1/users/groups/?format=csv`, { headers }), 'response'))[0];
  const running = await Promise.all(Array.from({ length: 9 }, begin));
  expect(running.map(({ statusCode }) => statusCode).sort()).toEqual([...Array(8).fill(200), 429]);
  expect((await api.get('/assets/assets/?limit=1')).count).toBe(1);
  for (const answer of running) answer.destroy();
  await eventually(async () => expect((await begin()).destroy().statusCode).toBe(200));
});

test('a journal that a large write has filled is emptied into the database, and starts over', async () => {
  const journalPages = () => outside.pragma('wal_checkpoint(noop)')[0].log;
  // Keeps it from being emptied before it is looked at.
  const reader = new Sqlite(outside.name, { readonly: true });
  reader.exec('begin; select count(*) from assets');
  const comment = 'x'.repeat(4000);
  for (const batch of ['a', 'b', 'c']) {
    const assets = Array.from({ length: 500 }, (_, index) => newAsset(`large-${batch}-${index}`, { comment }));
    await api.post('/assets/assets/', assets);
  }
  expect(journalPages()).toBeGreaterThan(MOST_MOVED_IN_PLACE);
  reader.close();
  await eventually(async () => {
    await api.patch(`/assets/assets/${asset.id}/`, { comment: String(Date.now()) });
    expect(journalPages()).toBeLessThan(MOST_MOVED_IN_PLACE);
  });
});
