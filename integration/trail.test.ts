import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import WebSocket from 'ws';
import { startPracticeHost } from '@server/demo/practice/host';
import { openOldFormat } from '@testing/oldFormats';
import { eventually, newAsset, newSystemUser } from '@testing/server';
import { behindItsBack, KEY } from '@testing/trail';
import { type Api, connect, PASSWORD, runCommand, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const started: Awaited<ReturnType<typeof startGatehouse>>[] = [];
const hosts = new AbortController();
afterEach(() => Promise.all(started.splice(0).map((server) => server.stop('SIGKILL'))));
afterAll(() => hosts.abort());

async function start(folder: string, environment = {}) {
  started.push(await startGatehouse(['--data', folder], environment));
  return started.at(-1);
}

const verify = (folder: string, ...flags: string[]) => runCommand(['verify', '--data', folder, ...flags]);
const passed = (extent = '') => ({ code: 0, output: expect.stringMatching(`is intact: .*${extent}`) });
const failed = (text: string) => ({ code: 1, output: expect.stringContaining(text) });

async function addHost(api: Api) {
  const port = await startPracticeHost('web', PASSWORD, hosts.signal);
  const asset = await api.post('/assets/assets/', newAsset('web', { ip: '127.0.0.1', protocols: [`ssh/${port}`] }));
  const login = await api.post('/assets/system-users/', newSystemUser('practice', { password: PASSWORD }));
  const users = [(await api.get('/users/profile/')).id];
  await api.post('/perms/asset-permissions/', { name: 'all', users, assets: [asset.id], system_users: [login.id] });
  return asset.id;
}

/** Resolves once `whoami` has run in it. */
async function openShell(url: string, api: Api, asset: string) {
  const address = `${url.replace('http', 'ws')}/api/v1/gatehouse/terminal/assets/${asset}/shell/`;
  const socket = new WebSocket(address, { headers: { authorization: `Bearer ${api.token}` } });
  let shown = '';
  socket.on('message', (data) => (shown += JSON.parse(String(data)).data ?? '')).on('error', () => undefined);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'start' }));
  await eventually(() => expect(shown).toContain('$'));
  const [{ id }] = await api.get('/terminal/sessions/?is_finished=0');
  socket.send(JSON.stringify({ type: 'input', data: 'whoami\r' }));
  await eventually(async () => expect(await api.get(`/terminal/commands/?session_id=${id}`)).toHaveLength(1));
  async function close() {
    socket.close();
    await eventually(async () => expect(await api.get('/terminal/sessions/?is_finished=0')).toEqual([]));
  }
  return { id, close };
}

test('real sessions verify while they run, after they end and after a kill; an edit is named everywhere', async () => {
  const folder = temporaryFolder();
  const first = await start(folder);
  let api = await connect(first.url);
  const asset = await addHost(api);
  await (await openShell(first.url, api, asset)).close();
  await openShell(first.url, api, asset);
  expect(await verify(folder)).toEqual(passed('1 recording\\.'));
  await first.stop('SIGKILL');
  expect(await verify(folder)).toEqual(passed('1 recording\\.'));

  const second = await start(folder);
  api = await connect(second.url);
  expect(await verify(folder)).toEqual(passed('2 recordings'));
  const { id, close } = await openShell(second.url, api, asset);
  const file = join(folder, 'recordings', `${id}.cast`);
  writeFileSync(file, readFileSync(file, 'utf8').replace('whoami', 'uptime'));
  await close();
  const fault = `Changed: recordings, ${id}`;
  expect(await verify(folder)).toEqual(failed(fault));
  expect(await api.get(`/gatehouse/terminal/sessions/${id}/integrity/`)).toMatchObject({ verdict: 'altered' });
  await eventually(async () => {
    const { last, is_verifying } = await api.get('/gatehouse/trail/');
    if (!is_verifying && last?.is_intact !== false) await api.post('/gatehouse/trail/verify/', {});
    expect(last.faults).toEqual([expect.stringContaining(id)]);
  });
}, 120_000);

test('a stopped folder is left as it is, and a checkpoint catches an older copy', async () => {
  const folder = temporaryFolder();
  const older = temporaryFolder();
  const file = join(temporaryFolder(), 'checkpoint.json');
  await (await start(folder)).stop();
  cpSync(folder, older, { recursive: true });
  const server = await start(folder);
  const api = await connect(server.url);
  writeFileSync(file, JSON.stringify(await api.get('/gatehouse/trail/checkpoint/')));
  expect((await runCommand(['reset-password', 'admin', '--data', folder])).code).toBe(0);
  await connect(server.url).catch(() => undefined);
  await server.stop();
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);
  const before = contents();
  expect(await verify(folder, '--checkpoint', file)).toEqual(passed());
  expect(JSON.stringify(contents()) === JSON.stringify(before)).toBe(true);

  expect(await verify(older)).toEqual(passed());
  expect(await verify(older, '--checkpoint', file)).toEqual(failed('Differs from the checkpoint: login log'));
  expect(await verify(folder, '--checkpoint', `${file}x`)).toEqual(failed('Cannot use the checkpoint'));
  expect(await verify(temporaryFolder())).toEqual(failed('holds no Gatehouse data'));
  behindItsBack(folder, (database) => database.exec('delete from login_logs'));
  expect(await verify(folder)).toEqual(failed('Removed: login log, '));
  rmSync(join(folder, 'secret.key'));
  expect(await verify(folder)).toEqual(failed('secret.key is missing'));
}, 120_000);

test("an earlier release's data has no trail until a start has sealed it, and says so", async () => {
  const folder = temporaryFolder();
  const key = { GATEHOUSE_SECRET_KEY: KEY };
  openOldFormat(3, folder).close();
  expect(await runCommand(['verify', '--data', folder], key)).toEqual(failed('an earlier release wrote this data'));
  await start(folder, key);
  expect(await runCommand(['verify', '--data', folder], key)).toEqual(passed('\n.* rows sealed at the upgrade'));
}, 120_000);
