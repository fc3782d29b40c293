import { Duplex } from 'node:stream';
import { Terminal } from '@xterm/headless';
import { createTestServer, eventually, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';
import { callerFor } from '../../identity/signIns';
import { storeSettings } from '../../settings/values';
import { pickTarget } from './picker';

const DOWN = '\x1b[B';

let server: TestServer;
let userId: string;
const ids: Record<string, string> = {};

beforeAll(async () => {
  server = await createTestServer();
  const { admin } = server;
  userId = (await admin.post('/users/users/', newUser('ann'))).id;
  const node = await admin.post('/assets/nodes/', { value: 'Mine' });
  const mine = (name: string, extra = {}) => newAsset(name, { nodes: [node.id], ...extra });
  const assets = await admin.post('/assets/assets/', [
    ...Array.from({ length: 40 }, (_, index) => mine(`web-${index + 1}`, { ip: `192.0.2.${100 - index}` })),
    mine('db-web-1'),
    mine('数据库', { comment: '订单\x1b[2J库' }),
    mine('retired', { is_active: false }),
    mine('desktop', { protocols: ['rdp/3389'] }),
    newAsset('secret'),
  ]);
  const logins = await admin.post('/assets/system-users/', [newSystemUser('deploy'), newSystemUser('root')]);
  for (const { id, hostname, name } of [...assets, ...logins]) ids[hostname ?? name] = id;
  await admin.post('/perms/asset-permissions/', [
    { name: 'all', users: [userId], nodes: [node.id], system_users: [ids.deploy] },
    { name: 'db', users: [userId], assets: [ids.数据库], system_users: [ids.root] },
  ]);
});
afterAll(() => server.close());

function open({ language = 'en', user = userId } = {}) {
  const terminal = new Terminal({ cols: 80, rows: 10, allowProposedApi: true });
  const stream = new Duplex({ read() {}, write: (chunk, _, done) => terminal.write(chunk, done) });
  const context = server.asSystem((now) => now.as(callerFor(now.lookup('users', user), now)).speaking(language));
  const screen = {
    stream,
    size: () => ({ columns: terminal.cols, rows: terminal.rows }),
    onResize(listener: () => void) {
      const listening = terminal.onResize(listener);
      return () => listening.dispose();
    },
  };
  const lines = () =>
    Array.from({ length: terminal.rows }, (_, row) =>
      terminal.buffer.active.getLine(row).translateToString(true, 0, terminal.cols).trimEnd(),
    );
  return {
    terminal,
    stream,
    lines,
    picked: pickTarget(context, screen, new AbortController().signal),
    type: (keys: string | Buffer) => stream.push(keys),
    shows: (text: RegExp) => eventually(() => expect(lines().join('\n')).toMatch(text)),
  };
}

test('it lists the active SSH hosts in their natural order, a page at a time, and follows the window', async () => {
  const { shows, type, terminal, picked } = open();
  await shows(
    /^Hosts of ann {2}1\/42\nSearch:\n {2}Host +Address.*\n> db-web-1 .*\n {2}web-1 .*\n {2}web-2 [^]*web-5 .*\nType to/,
  );
  type('\x1b[6~');
  await shows(/7\/42[^]*> web-6 [^]*web-11 /);
  terminal.resize(24, 6);
  await shows(/^Hosts.*\nSearch:\n.*\n> web-6 .*~\n {2}web-7 .*~\nType to search.*~$/);
  type('\x03');
  expect(await picked).toBeUndefined();
  await eventually(() => expect(terminal.buffer.active.type).toBe('normal'));
});

test('a whole name wins, and what is typed ahead is left for the host', async () => {
  const { type, picked, stream } = open();
  type('WEB-1x\x7f\runame 你\r');
  expect(await picked).toEqual({ assetId: ids['web-1'], systemUserId: ids.deploy });
  expect(String(stream.read())).toBe('uname 你\r');
});

test('in Chinese, with a character that comes in two parts, and a choice of account', async () => {
  const { shows, type, picked } = open({ language: 'cn' });
  await shows(/ann 的主机/);
  for (const byte of Buffer.from('订单')) type(Buffer.of(byte));
  await shows(/搜索：订单\n {2}主机 {4}地址.*\n> 数据库 {2}192\.0\.2\.1 +Default +订单 \[2J库\n/);
  type('\r');
  await shows(/您在 数据库 上的账号[^]*> deploy[^]*root/);
  type('\x1b');
  await shows(/搜索：订单/);
  type(`\r${DOWN}\r`);
  expect(await picked).toEqual({ assetId: ids.数据库, systemUserId: ids.root });
});

test('it finds no host without a grant, and says why a listed one has closed since', async () => {
  const { shows, type, stream, picked } = open();
  type('secret\r');
  await shows(/0\/0[^]*Nothing matches/);
  await server.admin.patch(`/assets/assets/${ids['web-40']}/`, { is_active: false });
  type('\x15web 40\r');
  await shows(/This asset is deactivated/);
  stream.push(null);
  expect(await picked).toBeUndefined();
});

test("it obeys the terminal settings' order and page size", async () => {
  server.asSystem((now) =>
    storeSettings(now, { TERMINAL_ASSET_LIST_SORT_BY: 'ip', TERMINAL_ASSET_LIST_PAGE_SIZE: '10' }),
  );
  const { shows, type, terminal, lines } = open();
  terminal.resize(80, 40);
  await shows(/web-39 .*\n {2}web-38 /);
  expect(lines().filter((line) => line.includes('192.0.2.'))).toHaveLength(10);
  type('\x04');
});

test('somebody without hosts is told so', async () => {
  const { id } = await server.admin.post('/users/users/', newUser('bob'));
  await expect(open({ user: id }).picked).rejects.toThrow(/You have no host/);
});
