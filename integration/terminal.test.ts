import { createHash, randomBytes } from 'node:crypto';
import { type OpenSsh, ROOT_PASSWORD, startOpenSsh } from '@testing/openSsh';
import { freePort, startSilentHost } from '@testing/ports';
import { type Caller, createTestServer, eventually, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { openFiles, openShell, openSocket } from '@testing/terminal';

jest.setTimeout(60_000);

const UP = '\x1b[A';
const LEFT = '\x1b[D';

let host: OpenSsh, server: TestServer, admin: Caller;
let ids: Record<string, string>;

async function grant(assetId: string, ...system_users: string[]) {
  const users = [(await admin.get('/users/profile/')).id];
  await admin.post('/perms/asset-permissions/', {
    name: randomBytes(4).toString('hex'),
    users,
    assets: [assetId],
    system_users,
    actions: ['all'],
  });
}
const addSystemUser = async (name: string, extra = {}) =>
  (await admin.post('/assets/system-users/', newSystemUser(name, extra))).id;
const inputsOf = async (id: string) =>
  (await admin.get(`/terminal/commands/?session_id=${id}&order=timestamp`)).map(({ input }) => input);

beforeAll(async () => {
  [host, server] = [await startOpenSsh(), await createTestServer()];
  admin = server.admin;
  host.addUser('deploy', 'host-secret-1', 'sudo');
  host.addUser('other', 'other-secret-2');
  const filter = (await admin.post('/assets/cmd-filters/', { name: 'careful' })).id;
  await admin.post(`/assets/cmd-filters/${filter}/rules/`, { filter, content: 'rmdir' });
  ids = { asset: (await admin.post('/assets/assets/', newAsset('real', host.asset))).id };
  ids.deploy = await addSystemUser('deploy', { cmd_filters: [filter], priority: 1, sftp_root: 'home' });
  await grant(ids.asset, ids.deploy);
});
afterAll(async () => {
  await server?.close();
  await host?.stop();
});

test('reads from bash the command that Enter runs, however it was put together', async () => {
  const shell = await openShell(admin, ids.asset, { columns: 60, rows: 20 });
  const long = `echo ${'0123456789'.repeat(15)}`;
  host.run('touch /home/deploy/unique-name');
  await shell.type('echo onx\x7fe\r');
  await shell.type('ls uniq\t\r');
  await shell.type(`${UP}${UP}\r`);
  await shell.type(`echo ac${LEFT}b\r`);
  await shell.type(`${long}\r`);
  await shell.type(`${UP}\r`);
  await shell.type('\x12uniq\r');
  await shell.type('echo dropped', 'dropped');
  await shell.type('\x03');
  await shell.type('\r');
  await shell.type('echo a$((1+1))\recho b$((1+2))\r', /b3[^]*\$ $/);
  await shell.type('\x1b[200~echo c\recho d\x1b[201~\r', /\n\r?d\r\n[^]*\$ $/);
  await shell.type('sudo id -u\r', 'password for');
  expect(await shell.type('host-secret-1\r')).toMatch(/\b0\r\n/);
  await shell.type('read -sp Word: word\r', /\n\r?Word:/);
  await shell.type('not-for-the-log\r', /\$ $/);
  shell.close();
  expect(await inputsOf(shell.id)).toEqual([
    'echo one',
    'ls unique-name',
    'echo one',
    'echo abc',
    long,
    long,
    'ls unique-name',
    'echo a$((1+1))',
    'echo b$((1+2))',
    'echo c\necho d',
    'sudo id -u',
    'read -sp Word: word',
  ]);
  const cast = await eventually(() => admin.get(`/gatehouse/terminal/sessions/${shell.id}/recording/`));
  expect(cast).toContain('password for');
  expect(cast).not.toMatch(/host-secret|not-for-the-log/);
});

test('a denied command does not run, whether typed, completed, recalled, pasted, split or unseen', async () => {
  host.run(`cd /home/deploy; mkdir kept; echo 'rmdir kept' > .bash_history; chown deploy kept .bash_history`);
  const shell = await openShell(admin, ids.asset);
  const isDenied = async (keys: string) => expect(await shell.type(keys, /Not run[^]*\$ $/)).toContain('careful');
  await isDenied(`${UP}\r`);
  await isDenied(`${UP}\x0f`);
  await isDenied('true; rmdir kept\n');
  await isDenied('rmdi\t kept\r');
  await isDenied(`dir kept\x01rm\r`);
  await isDenied('\x1b[200~true\rrmdir kept\x1b[201~\r');
  shell.send({ type: 'input', data: '\x1b[200~rmdir kept\x1b[2' });
  await isDenied('01~\r');
  await shell.type('rm\\\r', '> ');
  await isDenied('dir kept\r');
  await isDenied('sleep 0.5\rrmdir kept\r');
  await shell.type('tput smcup\r');
  await isDenied('rmdir kept\r');
  await shell.type('tput rmcup; stty -echo\r');
  await isDenied('rmdir kept\r');
  expect(host.run('ls -d /home/deploy/kept')).toBe('/home/deploy/kept');
  expect((await inputsOf(shell.id)).at(-1)).toBe('(hidden input)');
});

test('a flood of output waits for the browser, and all of it arrives', async () => {
  const shell = await openShell(admin, ids.asset);
  await shell.type('seq 1000000; touch flooded\r', '\n30000');
  await new Promise((resolve) => setTimeout(resolve, 500));
  expect(host.run('ls /home/deploy')).not.toContain('flooded');
  shell.send({ type: 'drawn', length: 1e9 });
  await eventually(() => {
    shell.send({ type: 'drawn', length: 1e9 });
    expect(host.run('ls /home/deploy')).toContain('flooded');
    expect(
      shell.frames
        .slice(-20)
        .map(({ data }) => data)
        .join(''),
    ).toContain('\n1000000');
  });
  expect(shell.text().match(/\d\r\n/g).length).toBeGreaterThanOrEqual(1_000_000);
});

test('switches from another system user, with or without a password, and never leaves the first one’s shell open', async () => {
  const root = await addSystemUser('root', { password: ROOT_PASSWORD });
  for (const [index, su_from] of [ids.deploy, root].entries()) {
    const systemUser = await addSystemUser(`via-${index}`, {
      username: 'other',
      password: 'other-secret-2',
      su_enabled: true,
      su_from,
    });
    await grant(ids.asset, systemUser);
    const shell = await openShell(admin, ids.asset, { systemUser });
    expect(await shell.type('echo I am $(whoami)\r')).toContain('I am other');
    shell.send({ type: 'input', data: 'exit\r' });
    await shell.frame('ended');
    expect(shell.text()).not.toMatch(/secret|Password/);
  }
  const wrong = await addSystemUser('wrong-su', { username: 'other', su_enabled: true, su_from: ids.deploy });
  await grant(ids.asset, wrong);
  const refused = await openSocket(admin, `assets/${ids.asset}/shell/`, { systemUser: wrong });
  await refused.frame('ended');
  expect(refused.text()).toContain('Authentication failure');
});

test('reaches a host through a gateway', async () => {
  const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
  await admin.post('/assets/gateways/', {
    name: 'door',
    ip: '127.0.0.1',
    port: host.port,
    username: 'root',
    password: ROOT_PASSWORD,
    domain,
  });
  const { id } = await admin.post('/assets/assets/', newAsset('far', { ...host.asset, domain }));
  await grant(id, ids.deploy);
  expect(await (await openShell(admin, id)).type('whoami\r')).toMatch(/\n\r?deploy\r\n/);
  expect(host.run('grep -c "Accepted password for root" /var/log/sshd.log')).not.toBe('0');
  expect((await (await openFiles(admin, id)).list('/')).status).toBe(200);
});

test('terminal and files fail clearly on a wrong password, a dead port and a hanging host', async () => {
  const silent = await startSilentHost();
  const wrong = await addSystemUser('wrong', { username: 'deploy', password: 'not-the-password' });
  const cases = [
    [host.port, wrong, /deploy/],
    [await freePort(), ids.deploy, /refused/i],
    [silent.port, ids.deploy, /10 s/],
  ] as const;
  await Promise.all(
    cases.map(async ([port, systemUser, cause]) => {
      const { id } = await admin.post(
        '/assets/assets/',
        newAsset(`port-${port}`, { ip: '127.0.0.1', protocols: [`ssh/${port}`] }),
      );
      await grant(id, systemUser);
      const sockets = await Promise.all(
        ['shell', 'files'].map((kind) => openSocket(admin, `assets/${id}/${kind}/`, {})),
      );
      for (const socket of sockets) expect((await socket.frame('ended')).message).toMatch(cause);
    }),
  );
  await silent.stop();
});

test('a replaced file keeps its owner, group and mode', async () => {
  host.run('echo old > /tmp/shared.env; chown other:other /tmp/shared.env; chmod 666 /tmp/shared.env');
  const root = await addSystemUser('keeper', {
    username: 'root',
    password: ROOT_PASSWORD,
    priority: 90,
    sftp_root: 'tmp',
  });
  await grant(ids.asset, root);
  const files = await openFiles(admin, ids.asset, { systemUser: root });
  expect((await files.upload('/shared.env', 'new', '&replace=1')).status).toBe(204);
  expect(host.run('stat -c "%U %G %a" /tmp/shared.env; cat /tmp/shared.env')).toBe('other other 666\nnew');
});

test('files keep their bytes and their names, and no path or link leads out of the root', async () => {
  host.run(`cd /home/deploy; echo outside > /tmp/outside; mkdir /home/deploy-2; chown deploy /tmp/outside /home/deploy-2
    ln -s /tmp out; ln -s /tmp/outside leak; ln -s /home/deploy-2 sibling; ln -s /tmp/planted dangling; mkfifo pipe`);
  const files = await openFiles(admin, ids.asset);
  const name = `it's "$(touch pwned)" \`id\`; 文件`;
  const content = randomBytes(3_000_000).toString('hex');
  expect((await files.post('folder', { path: '/box' })).status).toBe(204);
  expect((await files.upload(`/box/${name}`, content)).status).toBe(204);
  expect(host.run('sha256sum < "/home/deploy/box/$1"', name)).toContain(
    createHash('sha256').update(content).digest('hex'),
  );
  expect((await files.download(`/box/${name}`)).body === content).toBe(true);
  expect((await files.list('/box')).body).toMatchObject([{ name, kind: 'file', size: content.length }]);
  expect((await files.post('remove', { path: '/box' })).body.code).toBe('not_empty');
  expect((await files.post('rename', { path: `/box/${name}`, to: '/box/plain' })).status).toBe(204);
  host.run('chmod 700 /home/deploy/box/plain');
  expect((await files.upload('/box/plain', '', '&replace=1')).status).toBe(204);
  expect(host.run('stat -c "%a %s" /home/deploy/box/*')).toBe('700 0');

  const escapes = await Promise.all([
    ...['/out', '/sibling'].map(files.list),
    ...['/leak', '/out/outside'].map(files.download),
    files.upload('/out/planted', 'x'),
    files.post('folder', { path: '/out/planted' }),
    files.post('rename', { path: '/box/plain', to: '/out/planted' }),
    files.post('remove', { path: '/out/outside' }),
    files.post('remove', { path: '/..' }),
  ]);
  expect(escapes.map(({ status }) => status)).toEqual(escapes.map(() => 403));
  expect((await files.download('../../tmp/outside')).status).toBe(404);
  expect((await files.download('/pipe')).status).toBe(400);
  for (const link of ['/leak', '/dangling']) expect((await files.upload(link, 'x', '&replace=1')).status).toBe(204);
  expect(host.run('cat /tmp/outside; find /tmp /home -name planted -o -name pwned -o -name ".upload-*"')).toBe(
    'outside',
  );
  for (const path of ['/box/plain', '/box']) expect((await files.post('remove', { path })).status).toBe(204);
  expect(await admin.get('/audits/ftp-logs/?operate=Rmdir&is_success=true')).toMatchObject([
    { filename: '/home/deploy/box' },
  ]);
});

test('keys reach a GBK host in its own character set, and one that the set lacks as a question mark', async () => {
  await admin.post('/assets/platforms/', { name: 'GBK', base: 'Linux', charset: 'gbk' });
  const asset = await admin.post('/assets/assets/', newAsset('gbk', { ...host.asset, platform: 'GBK' }));
  await grant(asset.id, ids.deploy);
  const shell = await openShell(admin, asset.id);
  await shell.type('echo ready; od -An -tx1\r', /\n\r?ready/);
  expect(await shell.type('中文😀\r\x04', /0a\r\n/)).toMatch(/中文[^]* d6 d0 ce c4 3f 0a/);
  shell.close();
});
