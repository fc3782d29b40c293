import { startPracticeHost } from '@server/demo/practice/host';
import { AWKWARD } from '@testing/awkwardValues';
import { seeded } from '@testing/random';
import { createTestServer, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { openShell, TERMINAL } from '@testing/terminal';

jest.setTimeout(120_000);

const SERVER_FAULT = 1011;
const FIELDS = ['type', 'systemUser', 'username', 'password', 'columns', 'rows', 'data', 'length', 'task'];
const TYPES = ['start', 'input', 'resize', 'drawn'];

let server: TestServer, asset: string;
const failures: unknown[] = [];

beforeAll(async () => {
  server = await createTestServer();
  const { admin, services } = server;
  services.background.onFailure = (error) => failures.push(error);
  const port = await startPracticeHost('web', 'host-secret-1', services.background.signal);
  asset = (await admin.post('/assets/assets/', newAsset('web', { ip: '127.0.0.1', protocols: [`ssh/${port}`] }))).id;
  const login = await admin.post('/assets/system-users/', newSystemUser('practice'));
  const me = await admin.get('/users/profile/');
  await admin.post('/perms/asset-permissions/', {
    name: 'own',
    users: [me.id],
    assets: [asset],
    system_users: [login.id],
  });
});
afterAll(() => server.close());

/** Each awkward value as a whole frame, and in two fields of a frame that is otherwise sound. */
function awkwardFrames(seed: number) {
  const { pick } = seeded(seed + Number(process.env.FUZZ_SEED ?? 0));
  return AWKWARD.flatMap((value) => [value, ...[1, 2].map(() => ({ type: pick(TYPES), [pick(FIELDS)]: value }))]);
}

async function expectUnharmed(sockets) {
  for (const socket of sockets) socket.close();
  expect(await Promise.all(sockets.map(({ closed }) => closed))).not.toContain(SERVER_FAULT);
  await (await openShell(server.admin, asset)).type('pwd\r', '/home/practice');
  expect(failures).toEqual([]);
}

test.each(['shell', 'files'])('any first frame of a %s socket gets an answer', async (kind) => {
  const sockets = [];
  for (const frame of awkwardFrames(1)) {
    const socket = await server.admin.connect(`${TERMINAL}/assets/${asset}/${kind}/`);
    socket.send(frame);
    await socket.answered;
    socket.close();
    sockets.push(socket);
  }
  await expectUnharmed(sockets);
});

test('no frame breaks an open shell, its watcher, or the sockets for logs and messages', async () => {
  const watched = await openShell(server.admin, asset);
  const others = [`${TERMINAL}/sessions/${watched.id}/watch/`, '/ws/ops/tasks/log/', '/ws/notifications/site-msg/'];
  const sockets = [];
  for (const value of AWKWARD) {
    const round = [await openShell(server.admin, asset), ...(await Promise.all(others.map(server.admin.connect)))];
    const frames = [value, { task: value }, { type: 'input', data: value }, { type: 'drawn', length: value }];
    // A bad size ends the shell, so it goes last.
    for (const frame of [...frames, { type: 'resize', columns: value, rows: value }])
      for (const socket of round) socket.send(frame);
    for (const socket of round) socket.close();
    sockets.push(...round);
  }
  await expectUnharmed(sockets);
});
