import { randomBytes } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { runJob } from '@testing/jobs';
import { type OpenSsh, ROOT_PASSWORD, startOpenSsh } from '@testing/openSsh';
import { startRelay } from '@testing/ports';
import { createTestServer, eventually, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { openFiles, openShell, openSocket } from '@testing/terminal';

const PLANS = '/xpack/change-auth-plan';
const AWKWARD = `a'b"c $(id) \\ ;密`;

let host: OpenSsh;
let server: TestServer;
let admin: TestServer['admin'];

beforeAll(async () => {
  host = await startOpenSsh();
  host.run('sed -i "1i Include /etc/ssh/more" /etc/ssh/sshd_config');
});
afterAll(() => host.stop());
beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
});
afterEach(() => server.close());

const addSystemUser = (name: string, extra = {}) => admin.post('/assets/system-users/', newSystemUser(name, extra));
const assetTask = (asset, action: string) => runJob(admin, `/assets/assets/${asset.id}/tasks/`, { action });
const userTask = (user, action: string) => runJob(admin, `/assets/system-users/${user.id}/tasks/`, { action });

async function assetOf(username: string, password: string, extra = {}) {
  const { id } = await addSystemUser(username, { type: 'admin', password, ...extra });
  return admin.post('/assets/assets/', newAsset(`of-${username}`, { ...host.asset, admin_user: id }));
}

async function granted(asset, name: string, extra = {}) {
  const user = await addSystemUser(name, { auto_push: false, ...extra });
  const users = [(await admin.get('/users/profile/')).id];
  const members = { users, assets: [asset.id], system_users: [user.id] };
  await admin.post('/perms/asset-permissions/', { name, ...members, actions: ['all'] });
  return user;
}

async function changePassword(asset, username: string, password: string) {
  const values = { name: randomBytes(4).toString('hex'), is_periodic: false, username, password, assets: [asset.id] };
  const plan = await admin.post(`${PLANS}/plan/`, values);
  return runJob(admin, `${PLANS}/plan-execution/`, { plan: plan.id });
}

function configureSshd(line: string) {
  host.run('echo "$1" >/etc/ssh/more', line);
  host.replaceHostKey();
}

test('reads a host that has no os-release', async () => {
  const asset = await assetOf('root', ROOT_PASSWORD);
  const system = async () => {
    expect(await assetTask(asset, 'refresh')).toContain('✓');
    return (await admin.get(`/assets/assets/${asset.id}/`)).os;
  };
  host.run('rm /etc/os-release');
  expect(await system()).toBe(host.run('. /usr/lib/os-release; echo $NAME'));
  host.run('mount --bind /dev/null /usr/lib/os-release');
  expect(await system()).toBe('Linux');
});

describe('with requiretty', () => {
  beforeAll(() => {
    host.addUser('asked', 'Asked-secret-1', 'sudo');
    host.addUser('trusted', 'Trusted-secret-1');
    host.run(`printf '%s\\n' 'Defaults:asked,trusted requiretty, use_pty' 'trusted ALL=(ALL) NOPASSWD: ALL' \\
      >/etc/sudoers.d/terminal`);
  });

  test.each([
    ['asked', 'Asked-secret-1'],
    ['trusted', 'Trusted-secret-1'],
  ])('%s changes a password, and no secret is in the log of a failure', async (username, password) => {
    const asset = await assetOf(username, password);
    expect(await changePassword(asset, `by-${username}`, AWKWARD)).toContain('✓');
    host.run('cp /etc/pam.d/chpasswd /etc/saved; echo "password required pam_deny.so" >/etc/pam.d/chpasswd');
    const log = await changePassword(asset, `by-${username}`, 'Never-secret-2');
    host.run('mv /etc/saved /etc/pam.d/chpasswd');
    expect(log).toMatch(/reported an error: chpasswd/);
    expect(log).not.toMatch(/secret-\d/);
  });

  test('a host that gives no terminal says so', async () => {
    configureSshd('PermitTTY no');
    expect(await changePassword(await assetOf('asked', 'Asked-secret-1'), 'any', AWKWARD)).toContain('requiretty');
  });
});

test.each([
  ['password', ''],
  ['keyboard-interactive', 'KbdInteractiveAuthentication yes\nPasswordAuthentication no'],
])('an expired password is named by every job and by the file manager, signing in by %s', async (name, settings) => {
  configureSshd(settings);
  host.addUser(name, 'Stale-secret-1', 'sudo');
  host.run('chage -d 0 "$1"', name);
  const hash = host.run('getent shadow "$1"', name);
  const asset = await assetOf(name, 'Stale-secret-1');
  await granted(asset, 'files', { username: name, password: 'Stale-secret-1' });
  const files = await openSocket(admin, `assets/${asset.id}/files/`, {});
  for (const said of [
    await assetTask(asset, 'test'),
    await assetTask(asset, 'refresh'),
    await changePassword(asset, 'any', AWKWARD),
    (await files.frame('ended')).message,
  ])
    expect(said).toContain(`The password of ${name} has expired`);
  expect(host.run('getent shadow "$1"', name)).toBe(hash);
});

test('an expired account is named, and one that may run no commands still passes its test', async () => {
  configureSshd('');
  host.addUser('gone', 'Gone-1');
  host.addUser('mute', 'Mute-1');
  host.run('chage -E 1 gone; usermod -s /usr/sbin/nologin mute');
  expect(await assetTask(await assetOf('gone', 'Gone-1'), 'test')).toContain('The account gone has expired');
  expect(await assetTask(await assetOf('mute', 'Mute-1'), 'test')).toContain('✓');
});

describe('an account that sshd keeps out, and that is reached with su', () => {
  let asset: any;
  let through: object;
  const run = (user, command: string) => ({ hosts: [asset.id], run_as: user.id, command });

  beforeAll(() => {
    host.addUser('door', 'Door-1');
    host.addUser('inner', AWKWARD);
    host.run(`echo 'echo welcome; echo noise >&2' >>/home/inner/.profile`);
    configureSshd('AllowUsers door root');
  });
  beforeEach(async () => {
    asset = await assetOf('root', ROOT_PASSWORD);
    const door = await addSystemUser('door', { password: 'Door-1' });
    through = { username: 'inner', password: AWKWARD, su_enabled: true, su_from: door.id, sftp_root: 'home' };
  });

  test('is tested, and runs a batch command that has no input and can be stopped', async () => {
    const inner = await granted(asset, 'inner', through);
    expect(await userTask(inner, 'test')).toContain('✓');
    await runJob(admin, '/ops/command-executions/', run(inner, `cat; whoami\necho "it's" $HOME >&2; exit 3`));
    expect((await admin.get('/audits/command-execution-logs/'))[0].result).toMatchObject({
      'of-root': { stdout: 'inner\n', stderr: "it's /home/inner\n", rc: 3 },
    });
    const { id } = await admin.post('/ops/command-executions/', run(inner, 'sleep 613; true'));
    await eventually(() => host.run('pgrep -xu inner sleep'));
    await admin.post(`/gatehouse/jobs/${id}/stop/`);
    await eventually(() => expect(host.run('pgrep -x sleep || true')).toBe(''));
  });

  test('needs no password from root, and names a wrong, missing or expired one', async () => {
    const fromRoot = await granted(asset, 'a', { ...through, password: 'Unasked-1', su_from: asset.admin_user });
    expect(await runJob(admin, '/ops/command-executions/', run(fromRoot, 'cat; whoami'))).toContain('\n  inner\n✓');
    const wrong = await granted(asset, 'b', { ...through, password: 'Wrong-secret-1' });
    const log = await userTask(wrong, 'test');
    expect(log).toContain('door signed in, but could not switch to inner: su: Authentication failure');
    expect(log).not.toContain('Wrong-secret');
    const keyed = await granted(asset, 'c', { ...through, password: '', auto_generate_key: true });
    expect(await userTask(keyed, 'test')).toContain('takes a password, and none is stored');
    host.run('chage -d 0 inner');
    const stale = await userTask(await granted(asset, 'd', through), 'test');
    host.run('chage -d -1 inner');
    expect(stale).toContain('The password of inner has expired');
  });

  test('moves files as itself', async () => {
    await granted(asset, 'inner', through);
    const files = await openFiles(admin, asset.id);
    const content = randomBytes(1_500_000).toString('hex');
    expect((await files.upload('/moved', 'old')).status).toBe(204);
    expect((await files.upload('/moved', content, '&replace=1')).status).toBe(204);
    expect(host.run('stat -c "%U %s" /home/inner/moved')).toBe('inner 3000000');
    expect((await files.download('/moved')).body === content).toBe(true);
    host.run('mount --bind /dev/null /usr/lib/openssh/sftp-server');
    const without = await openSocket(admin, `assets/${asset.id}/files/`, {});
    expect((await without.frame('ended')).message).toContain('sftp-server');
  });

  test('has its password changed and proved, also as the privileged user', async () => {
    host.run('usermod -aG sudo inner');
    const own = await assetOf('inner', AWKWARD, through);
    expect(await changePassword(own, 'inner', 'Next-secret-2')).toContain('✓');
    expect(await assetTask(own, 'test')).toContain('✓');
  });
});

describe('the file of a broken upload', () => {
  const drafts = () => host.run('ls -A /home/sender | grep -c "^.upload-" || true');
  const cutOff = () => relay.open.forEach((socket) => socket.destroy());
  let relay: Awaited<ReturnType<typeof startRelay>>;

  afterAll(() => relay.stop());
  beforeAll(async () => {
    relay = await startRelay(host.port);
    host.addUser('sender', 'Sender-1');
    configureSshd('');
  });

  async function startUpload(extra = {}, start = {}) {
    const asset = await assetOf('root', ROOT_PASSWORD);
    await admin.patch(`/assets/assets/${asset.id}/`, { protocols: [`ssh/${relay.port}`] });
    await granted(asset, 'sender', { password: 'Sender-1', sftp_root: 'home', ...extra });
    const files = await openFiles(admin, asset.id, start);
    const body = new PassThrough();
    body.write('The first half');
    const answer = files.upload('/half', body);
    await eventually(() => expect(drafts()).toBe('1'));
    const ended = async () => {
      await files.frame('ended');
      body.end();
      expect((await answer).status).toBeGreaterThanOrEqual(400);
      await server.services.background.settled();
    };
    return { asset, ended };
  }

  test('is removed at once, also with a password that was typed', async () => {
    const { ended } = await startUpload({ login_mode: 'manual', password: '' }, { password: 'Sender-1' });
    cutOff();
    await ended();
    expect(drafts()).toBe('0');
  });

  test.each(['a later try', 'the next connection', 'the next shell'])(
    'is removed by %s where the host was away',
    async (way) => {
      const { asset, ended } = await startUpload();
      host.run('usermod -L sender');
      cutOff();
      await ended();
      host.run('usermod -U sender');
      expect(drafts()).toBe('1');
      if (way === 'the next connection') await openFiles(admin, asset.id);
      else if (way === 'the next shell') {
        await openShell(admin, asset.id);
        await eventually(() => expect(drafts()).toBe('0'));
      } else {
        server.advanceClock(61_000);
        await server.tick();
      }
      expect(drafts()).toBe('0');
    },
  );
});
