import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { Client, type ClientChannel } from 'ssh2';
import { startOpenSsh } from '@testing/openSsh';
import { eventually } from '@testing/server';
import { type SshEstate, startSshEstate } from '@testing/sshEstate';
import { openSocket, TERMINAL } from '@testing/terminal';

jest.setTimeout(120_000);

let estate: SshEstate;
beforeAll(async () => (estate = await startSshEstate()));
afterAll(() => estate?.stop());

const sha = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');
const shows = (client, wanted: string | RegExp) => eventually(() => expect(client.output.stdout).toMatch(wanted));
const rulings = async (web) => (await web.commands()).map(({ input, outcome }) => `${outcome} ${input}`);
const exists = (path: string) => estate.host.run('[ -e "$1" ] && echo yes || echo no', path) === 'yes';
const recordingOf = async ({ id }) => {
  await eventually(async () => expect((await estate.admin.get(`/terminal/sessions/${id}/`)).can_replay).toBe(true));
  return String((await estate.admin.send('GET', `${TERMINAL}/sessions/${id}/recording/`)).body);
};

/** For requests that OpenSSH's client cannot be made to send. */
async function libraryClient({ address }) {
  const client = new Client();
  const { port, key } = estate.listener;
  client.connect({ host: '127.0.0.1', port, username: address.replace('@gatehouse', ''), privateKey: key.private });
  await once(client, 'ready');
  const exec = (command: string, options = {}) =>
    new Promise<ClientChannel & { shown: string }>((resolve, reject) =>
      client.exec(command, options, (error, opened) => {
        if (error) return reject(error);
        const channel = Object.assign(opened, { shown: '' });
        resolve(channel.on('data', (data) => (channel.shown += data)));
      }),
    );
  return { client, exec };
}

test('a command keeps its output, errors and exit status, and is logged and recorded', async () => {
  const web = await estate.addHost();
  const command = 'echo out-$((1+1)); echo err-$((1+2)) >&2; exit 7';
  expect(await web.ssh(command)).toEqual({ code: 7, stdout: 'out-2\n', stderr: 'err-3\n' });
  const jumped = await estate.listener.ssh(['-J', 'admin@gatehouse', `deploy@${web.name}`, 'printf %s "$USER"']);
  expect(jumped).toEqual({ code: 0, stdout: 'deploy', stderr: '' });
  const [first, second] = await web.sessions();
  expect(first).toMatchObject({ login_from: 'ST', kind: 'commands' });
  expect(await recordingOf(first)).toMatch(/exit 7[^]*out-2/);
  await recordingOf(second);
  expect(await web.commands()).toMatchObject([
    { input: command, output: expect.stringContaining('err-3') },
    { output: 'deploy' },
  ]);
});

test('input that is sent before the host is ready arrives whole, and output follows its end', async () => {
  const web = await estate.addHost();
  const input = randomBytes(6_000_000);
  expect((await web.ssh('sha256sum; echo after', { input })).stdout).toBe(`${sha(input)}  -\nafter\n`);
  expect(await web.ssh('wc -c')).toMatchObject({ code: 0, stdout: '0\n' });
});

test('a reader that lags holds the host back, and gets both streams whole before the exit status', async () => {
  const web = await estate.addHost();
  const lines = Array.from({ length: 1_500_000 }, (_, index) => `${index + 1}\n`).join('');
  const client = web.beginSsh(
    'touch begun; seq 1500000 >&2 & seq 1500000; wait; head -c 30M /dev/zero; touch sent; exit 3',
  );
  client.child.stdout.pause();
  await eventually(() => expect(exists('/home/deploy/begun')).toBe(true));
  await web.ssh('true');
  expect(exists('/home/deploy/sent')).toBe(false);
  client.child.stdout.resume();
  const { code, stdout, stderr } = await client.done;
  expect([code, sha(stdout), sha(stderr)]).toEqual([3, sha(lines + '\0'.repeat(30 * 2 ** 20)), sha(lines)]);
});

test('a denied command runs by no way', async () => {
  const web = await estate.addHost();
  estate.host.run('install -d -o deploy /home/deploy/kept');
  const script =
    "echo one\n# rmdir comes next\n\ncat >note <<'END'\ntwo lines\nof text\nEND\nrm\\\ndir kept\necho never\n";
  const ways: [string | undefined, string | undefined, ...string[]][] = [
    ['rmdir kept', undefined],
    ['true; rmdir kept', undefined, '-tt'],
    [undefined, 'rmdir kept'],
    [undefined, 'rm\0dir kept\n', '-T'],
    ['bash -s', 'rmdir kept\n'],
    ['cat | /bin/sh', 'rmdir kept\n'],
    ["sh -c 'exec bash -l'", 'rmdir kept\n'],
    ['scp -t . ; rmdir kept', undefined],
    ['rsync --server -e.LsfxC . $(rmdir kept)', undefined],
  ];
  for (const [command, input, ...flags] of ways) {
    const answer = await web.ssh(command, { input }, ...flags);
    expect({ command, ...answer }).toMatchObject({ command, code: 126, stderr: expect.stringContaining('careful') });
  }
  expect((await rulings(web)).filter((ruling) => ruling.startsWith('denied'))).toHaveLength(ways.length);

  const fed = await estate.addHost();
  expect(await fed.ssh('bash', { input: script })).toMatchObject({ code: 126, stdout: 'one\n' });
  expect(await rulings(fed)).toEqual([
    'ran bash',
    'ran echo one',
    "ran cat >note <<'END'\ntwo lines\nof text\nEND",
    'denied rm\\\ndir kept',
  ]);
  expect(exists('/home/deploy/kept')).toBe(true);
});

test('the input of anything but a shell is data, and a password for sudo is not logged', async () => {
  const web = await estate.addHost();
  const input = 'never rmdir this\n';
  expect(await web.ssh("sh -c 'cat >words; cat words'", { input })).toMatchObject({ code: 0, stdout: input });
  expect((await web.ssh("sudo -S -p '' bash", { input: 'host-secret-1\nid -u\n' })).stdout).toBe('0\n');
  expect(JSON.stringify(await web.commands())).not.toContain('host-secret-1');
  expect(await rulings(web)).toContain('ran id -u');
});

test('a command waits for its reviewer', async () => {
  const web = await estate.addHost();
  await estate.addRule({ content: 'uname', action: 2, reviewers: [estate.me] });
  const client = web.beginSsh('uname');
  await eventually(() => expect(client.output.stderr).toMatch(/waiting|approv/i));
  expect(client.output.stdout).toBe('');
  client.child.kill();
  await eventually(async () => expect(await rulings(web)).toEqual(['rejected uname']));
});

test('a shell is judged, watched, terminated with its neighbours, and replayed', async () => {
  const web = await estate.addHost();
  const shell = web.beginSsh(undefined, '-tt');
  const beside = web.beginSsh('echo started; exec sleep 4321');
  await Promise.all([shows(shell, '$ '), shows(beside, 'started')]);
  const session = await web.live('shell');
  const other = await web.live('commands');
  const watcher = await openSocket(estate.admin, `sessions/${session.id}/watch/`);
  await (await openSocket(estate.admin, `sessions/${other.id}/watch/`)).shows('started');
  shell.type('echo 你好-$((6*7))\r');
  await Promise.all([shows(shell, /你好-42[^]*\$ /), watcher.shows('你好-42')]);
  shell.type('rmdir kept\r');
  await shows(shell, 'careful');

  await estate.terminate(session);
  for (const client of [shell, beside])
    expect(await client.done).toMatchObject({ code: 255, stderr: expect.stringContaining('terminated this session') });
  await eventually(() => expect(estate.host.run('pgrep -fc "^sleep 4321" || true')).toBe('0'));
  expect(await recordingOf(session)).toContain('你好-42');
  expect(await rulings(web)).toEqual(expect.arrayContaining(['ran echo 你好-$((6*7))', 'denied rmdir kept']));
});

test('a shell and a command on a terminal pass on their exit status', async () => {
  const web = await estate.addHost();
  const shell = web.beginSsh(undefined, '-tt');
  await shows(shell, '$ ');
  shell.type('exit 5\r');
  expect((await shell.done).code).toBe(5);
  const { code, stdout } = await web.ssh('tty; seq 50000; exit 4', {}, '-tt');
  expect([code, stdout.slice(0, 9), stdout.slice(-7)]).toEqual([4, '/dev/pts/', '50000\r\n']);
});

test('a grant that ends midway ends what runs, in words', async () => {
  const web = await estate.addHost();
  const client = web.beginSsh('echo started; cat');
  await shows(client, 'started');
  await estate.admin.patch(web.grant, { is_active: false });
  expect(await client.done).toMatchObject({
    code: 255,
    stderr: expect.stringContaining('Access to this asset has ended'),
  });
  await eventually(async () => expect(await web.sessions()).toMatchObject([{ end_reason: 'revoked' }]));
});

test('the size of the window, signals and the locale reach the host, and no other variable does', async () => {
  const { client, exec } = await libraryClient(await estate.addHost());
  const sized = await exec("trap 'stty size' WINCH; stty size; while :; do sleep 0.05; done", {
    pty: { rows: 30, cols: 100 },
  });
  await eventually(() => expect(sized.shown).toContain('30 100'));
  sized.setWindow(40, 132, 0, 0);
  await eventually(() => expect(sized.shown).toContain('40 132'));

  const sleeper = await exec('echo "$LANG,$LC_TIME,$LC_OTHER"; exec sleep 100', {
    env: { LANG: 'C.UTF-8', LC_TIME: 'C', LC_OTHER: 'x' },
  });
  await eventually(() => expect(sleeper.shown).toBe('C.UTF-8,C,\n'));
  sleeper.signal('TERM');
  expect((await once(sleeper, 'exit')).slice(0, 2)).toEqual([null, 'SIGTERM']);
  client.end();
});

test.each([10, 2])('one connection carries more channels than a host with MaxSessions %i takes', async (most) => {
  const on = await startOpenSsh();
  try {
    on.addUser('deploy', 'host-secret-1');
    on.run(`echo MaxSessions ${most} >>/etc/ssh/sshd_config`);
    on.replaceHostKey();
    const { client, exec } = await libraryClient(await estate.addHost({}, { on }));
    const count = most + 4;
    const channels = await Promise.all(
      Array.from({ length: count }, (_, index) => exec(`echo ${index} $SSH_CLIENT; cat`)),
    );
    await eventually(() => channels.forEach(({ shown }, index) => expect(shown).toMatch(new RegExp(`^${index} `))));
    expect(new Set(channels.map(({ shown }) => shown.split(' ')[2])).size).toBe(most === 10 ? 2 : 3);
    expect(await Promise.all(channels.map(async (channel) => (await once(channel.end(), 'exit'))[0]))).toEqual(
      Array(count).fill(0),
    );
    client.end();
  } finally {
    await on.stop();
  }
});

test('commands that share a connection are one session, and channels have a limit', async () => {
  const web = await estate.addHost();
  const shared = ['-o', `ControlPath=${join(estate.listener.folder, 'control')}`];
  const master = web.beginSsh(undefined, '-M', '-N', ...shared);
  await eventually(async () => expect((await web.ssh(undefined, {}, '-O', 'check', ...shared)).code).toBe(0));
  const origins = [await web.ssh('echo $SSH_CLIENT', {}, ...shared), await web.ssh('echo $SSH_CLIENT', {}, ...shared)];
  expect(origins[1]).toEqual(origins[0]);
  expect(await web.sessions()).toMatchObject([{ command_amount: 2 }]);
  await estate.terminate(await web.live('commands'));
  expect((await master.done).stderr).toContain('terminated this session');

  const { client, exec } = await libraryClient(web);
  const opened = await Promise.allSettled(Array.from({ length: 65 }, () => exec('rmdir x')));
  expect(opened.filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { message: expect.stringContaining('at most 64') } },
  ]);
  client.end();
});

test('a client that sends beyond its window is dropped', async () => {
  const web = await estate.addHost();
  const { client, exec } = await libraryClient(web);
  const channel = await exec('echo started; exec sleep 1000');
  await eventually(() => expect(channel.shown).toContain('started'));
  const closed = new Promise((resolve) => client.on('error', () => undefined).once('close', resolve));
  Object.assign(channel.outgoing, { window: Infinity, packetSize: 30_001 });
  channel.write(Buffer.alloc(30_000_000));
  await closed;
  await eventually(async () => expect(await web.sessions()).toMatchObject([{ end_reason: 'left' }]));
});

test('a system user that switches from another runs commands, scripts and shells as itself', async () => {
  const web = await estate.addSwitchedHost();
  expect(await web.ssh('id -un; cat; echo e >&2; exit 3', { input: 'given\n' })).toEqual({
    code: 3,
    stdout: 'other\ngiven\n',
    stderr: 'e\n',
  });
  expect(await web.ssh(undefined, { input: 'id -un\n' }, '-T')).toMatchObject({ code: 0, stdout: 'other\n' });
  expect(await web.ssh('id -un; exit 2', {}, '-tt')).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('other'),
  });
});

test('a login that is left to the user is asked for on a terminal, and refused in words without one', async () => {
  const systemUser = await estate.addSystemUser('typed', { username: 'other', login_mode: 'manual', password: '' });
  const web = await estate.addHost({}, { account: 'other', systemUser });
  expect(await web.ssh('id -un')).toMatchObject({ code: 1, stderr: expect.stringContaining('needs a terminal') });
  const client = web.beginSsh('id -un', '-tt');
  await shows(client, /password/i);
  client.type('other-secret-3\x7f2\r');
  expect(await client.done).toMatchObject({ code: 0, stdout: expect.stringMatching(/: \r\nother\r\n$/) });
});

test('agent, X11 and remote forwarding and other subsystems are refused in words', async () => {
  const web = await estate.addHost({ allows_forwarding: true });
  const agent = estate.listener.begin('ssh-agent', ['-D', '-a', join(estate.listener.folder, 'agent')]);
  await shows(agent, 'SSH_AUTH_SOCK');
  const flags = [
    '-A',
    '-o',
    `IdentityAgent=${join(estate.listener.folder, 'agent')}`,
    '-Y',
    '-R',
    `0:127.0.0.1:${estate.host.port}`,
  ];
  const { stdout, stderr } = await web.ssh(
    'echo "[$SSH_AUTH_SOCK$DISPLAY]"',
    { env: { DISPLAY: join(estate.listener.folder, 'display:0') } },
    '-o',
    'XAuthLocation=none',
    ...flags,
  );
  expect(stdout).toBe('[]\n');
  for (const words of ['remote forwarding', 'agent forwarding', 'X11 forwarding'])
    expect(stderr).toContain(`does not allow ${words}`);
  const alone = await web.ssh(undefined, {}, '-Nv', '-o', 'ExitOnForwardFailure=yes', ...flags.slice(-2));
  expect(alone).toMatchObject({ code: 255, stderr: expect.stringContaining('does not allow remote forwarding') });
  expect(await web.ssh('netconf', {}, '-s')).toMatchObject({ code: 1, stderr: expect.stringContaining('Only sftp') });
});
