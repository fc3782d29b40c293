import { PassThrough } from 'node:stream';
import { withoutEscapes } from '@contract/sessions/terminalText';
import { logOf, runJob } from '@testing/jobs';
import { type OpenSsh, startOpenSsh } from '@testing/openSsh';
import { createTestServer, eventually, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';
import { openFiles, openShell, openSocket } from '@testing/terminal';

jest.setTimeout(60_000);

let host: OpenSsh, server: TestServer, admin: TestServer['admin'], alice: TestServer['admin'];
let ids: Record<string, string>;

beforeAll(async () => {
  host = await startOpenSsh();
  host.addUser('deploy', 'host-secret-1');
});
afterAll(() => host.stop());
beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
  const make = async (path: string, body: object) => (await admin.post(path, body)).id;
  const user = await make('/users/users/', newUser('alice'));
  const asset = await make('/assets/assets/', newAsset('real', host.asset));
  const account = await make('/assets/system-users/', newSystemUser('deploy', { sftp_root: 'home' }));
  const members = { users: [user], assets: [asset], system_users: [account] };
  ids = { asset, account, grant: await make('/perms/asset-permissions/', { name: 'g', ...members, actions: ['all'] }) };
  alice = await server.signIn('alice');
});
afterEach(() => server.close());

const finished = (id: string): Promise<any> =>
  eventually(async () => {
    const session = await admin.get(`/terminal/sessions/${id}/`);
    expect(session.is_finished).toBe(true);
    return session;
  });
const batch = (command: string) => ({ hosts: [ids.asset], run_as: ids.account, command });

test('a batch command is a session, with its command, output and recording', async () => {
  await runJob(alice, '/ops/command-executions/', batch('echo first; printf $((6*7))'));
  const [session] = await admin.get('/terminal/sessions/');
  expect(session).toMatchObject({ kind: 'batch', user: 'alice(alice)', end_reason: 'closed', can_replay: true });
  expect(await admin.get(`/terminal/commands/?session_id=${session.id}`)).toMatchObject([
    { input: 'echo first; printf $((6*7))', output: 'first\n42', outcome: 'ran' },
  ]);
  expect(await admin.get(`/gatehouse/terminal/sessions/${session.id}/recording/`)).toMatch(/first\\r\\n[^]*42"/);
});

test('terminating a terminal also ends that person’s running upload and batch command', async () => {
  const shell = await openShell(alice, ids.asset);
  const files = await openFiles(alice, ids.asset);
  const job = await alice.post('/ops/command-executions/', batch('sleep 613; touch went-on'));
  const body = new PassThrough();
  body.write('The first half');
  const upload = files.upload('/half', body);
  await eventually(() => host.run('pgrep -x sleep; ls /home/deploy/.upload-*'));
  const live = await admin.get('/terminal/sessions/?is_finished=false');
  expect(live.map(({ kind }) => kind).sort()).toEqual(['batch', 'files', 'shell']);

  await admin.post('/terminal/tasks/kill-session/', [shell.id]);
  expect((await files.frame('ended')).message).toContain('terminated');
  body.end('and the second');
  expect((await upload).status).toBeGreaterThanOrEqual(400);
  expect(await logOf(alice, job.id)).toContain('✗ real: Administrator(admin) terminated');
  for (const { id } of live) expect((await finished(id)).end_reason).toBe('terminated');
  await eventually(() =>
    expect(host.run('pgrep -x sleep || true; ls -A /home/deploy')).not.toMatch(/^\d|upload|half|went-on/m),
  );
  const { id } = live.find(({ kind }) => kind === 'files');
  expect(await admin.get(`/audits/ftp-logs/?session_id=${id}`)).toMatchObject([{ is_success: false }]);
});

describe('a web session whose socket is lost', () => {
  const outputOf = ({ frames }) => frames.map(({ data = '' }) => data).join('');

  async function resume(id: string, received: number, caller = alice) {
    const socket = await openSocket(caller, `sessions/${id}/resume/`);
    socket.send({ type: 'resume', received });
    return socket;
  }

  test('carries on, and its page gets every line once', async () => {
    const shell = await openShell(alice, ids.asset);
    const wait = 'until [ -e /tmp/away ]; do sleep 0.05; done';
    await shell.type(`seq 1 3; ${wait}; seq 4 3000; touch /tmp/counted\r`, /\n3\r\n/);
    shell.drop();
    await shell.closed;
    server.advanceClock(60_000);
    host.run('touch /tmp/away');
    await eventually(() => host.run('ls /tmp/counted'));

    const back = await resume(shell.id, outputOf(shell).length);
    await back.shows(/3000\r\n[^]*\$ $/);
    const whole = outputOf(shell) + outputOf(back);
    const numbers = withoutEscapes(whole).match(/^\d+$/gm);
    expect(numbers).toEqual(Array.from({ length: 3000 }, (_, index) => String(index + 1)));
    back.send({ type: 'drawn', length: outputOf(back).length });
    await back.type('echo $((6*7))\r', /42\r\n[^]*\$ $/);

    const reloaded = await resume(shell.id, 0);
    expect((await back.frame('ended')).message).toContain('another window');
    await reloaded.shows(/42\r\n[^]*\$ $/);
    expect(outputOf(reloaded)).toBe(outputOf(shell) + outputOf(back));
    expect((await reloaded.frame('restored')).data).toBe(whole);
    reloaded.close();
    expect(await finished(shell.id)).toMatchObject({ end_reason: 'left', command_amount: 2 });
  });

  test('is given to no other user or sign-in, and to nobody once its grant has ended', async () => {
    const shell = await openShell(alice, ids.asset);
    shell.drop();
    const isRefused = async (caller, words: string) => {
      const socket = await resume(shell.id, 0, caller);
      await socket.closed;
      expect(socket.frames).toEqual([{ type: 'ended', message: expect.stringContaining(words) }]);
    };
    await isRefused(admin, 'has ended');
    await isRefused(await server.signIn('alice'), 'has ended');
    expect((await admin.get(`/terminal/sessions/${shell.id}/`)).is_finished).toBe(false);
    await admin.patch(`/perms/asset-permissions/${ids.grant}/`, { is_active: false });
    await isRefused(alice, 'Access to this asset has ended');
    expect((await finished(shell.id)).end_reason).toBe('revoked');
  });

  test('ends once nobody has come for three minutes, or its sign-in is gone', async () => {
    const other = await server.signIn('alice');
    const signedOut = await openShell(other, ids.asset);
    const forgotten = await openShell(alice, ids.asset);
    for (const shell of [signedOut, forgotten]) shell.drop();
    server.asSystem((context) => {
      const signIns = context.unscoped().records('signIns');
      signIns.erase({ id: signIns.all({}, { order: '-rowid' })[0].id });
    });
    expect((await finished(signedOut.id)).end_reason).toBe('left');
    expect((await admin.get(`/terminal/sessions/${forgotten.id}/`)).is_finished).toBe(false);
    server.advanceClock(181_000);
    expect((await finished(forgotten.id)).end_reason).toBe('left');
  });
});
