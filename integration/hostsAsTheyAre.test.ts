import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { runJob } from '@testing/jobs';
import { type OpenSsh, ROOT_PASSWORD, startOpenSsh } from '@testing/openSsh';
import { createTestServer, eventually, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { startListener } from '@testing/sshListener';
import { openFiles, openShell, openSocket } from '@testing/terminal';

jest.setTimeout(60_000);

let host: OpenSsh, server: TestServer, admin: TestServer['admin'];
let count = 0;

beforeAll(async () => {
  host = await startOpenSsh();
  host.run('sed -i "1i Include /etc/ssh/more" /etc/ssh/sshd_config; rm -f /etc/default/locale');
  host.addUser('deploy', 'host-secret-1');
  host.addUser('inner', 'inner-secret-2');
  host.run('install -d -o deploy /home/deploy/.ssh');
});
afterAll(() => host.stop());
beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
});
afterEach(() => server.close());

function configureSshd(...lines: string[]) {
  host.run(`printf '%s\\n' "$@" >/etc/ssh/more`, ...lines);
  host.replaceHostKey();
}

const addSystemUser = (extra = {}) =>
  admin.post(
    '/assets/system-users/',
    newSystemUser(`user-${(count += 1)}`, { username: 'deploy', auto_push: false, sftp_root: 'home', ...extra }),
  );

/** An asset of its own for a new system user, granted to the admin. */
async function granted(account = {}, assetFields = {}) {
  const user = await addSystemUser(account);
  const asset = await admin.post('/assets/assets/', newAsset(`host-${count}`, { ...host.asset, ...assetFields }));
  const users = [(await admin.get('/users/profile/')).id];
  const members = { users, assets: [asset.id], system_users: [user.id] };
  await admin.post('/perms/asset-permissions/', { name: user.name, ...members, actions: ['all'] });
  return { id: asset.id, user };
}

const failureOf = async (id: string) =>
  (await (await openSocket(admin, `assets/${id}/shell/`, {})).frame('ended')).message;
const testAccount = (user) => runJob(admin, `/assets/system-users/${user.id}/tasks/`, { action: 'test' });

/** Makes a key with PuTTY's own tool, and lets it in. */
function puttyKey(type: string, passphrase: string, options = '') {
  return host.run(
    `cd /root; printf %s "$1" >phrase
    puttygen -q -t ${type} -C 'a: 密钥' --new-passphrase phrase ${options} -o key.ppk
    puttygen -L key.ppk >>/home/deploy/.ssh/authorized_keys; cat key.ppk`,
    passphrase,
  );
}

describe('private keys', () => {
  function pkcs8Key(type: string, options: object, passphrase: string) {
    const { privateKey, publicKey } = generateKeyPairSync(type as 'ed25519', options);
    const prefix = Buffer.from('AAAAC3NzaC1lZDI1NTE5AAAAIA==', 'base64');
    const line =
      type === 'ed25519'
        ? `ssh-ed25519 ${Buffer.concat([prefix, Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url')]).toString('base64')}`
        : execFileSync('sh', ['-c', 'cat | ssh-keygen -i -m PKCS8 -f /dev/stdin'], {
            input: publicKey.export({ type: 'spki', format: 'pem' }),
          }).toString();
    host.run('echo "$1" >>/home/deploy/.ssh/authorized_keys', line);
    const sealing = passphrase ? { cipher: 'aes-256-cbc', passphrase } : {};
    return privateKey.export({ type: 'pkcs8', format: 'pem', ...sealing }).toString();
  }
  const PHRASE = 'Phrase 口令-1';

  beforeAll(() => configureSshd('PasswordAuthentication no'));

  test.each([
    ['PKCS#8 RSA', '', () => pkcs8Key('rsa', { modulusLength: 2048 }, '')],
    ['PKCS#8 Ed25519', '', () => pkcs8Key('ed25519', {}, '')],
    ['encrypted PKCS#8 ECDSA', PHRASE, () => pkcs8Key('ec', { namedCurve: 'P-384' }, PHRASE)],
    ['PuTTY 3 ECDSA', '', () => puttyKey('ecdsa', '')],
    ['encrypted PuTTY 3 Ed25519', PHRASE, () => puttyKey('ed25519', PHRASE).replaceAll('\n', '\r\n')],
    ['encrypted PuTTY 3 RSA', PHRASE, () => puttyKey('rsa', PHRASE, '--ppk-param kdf=argon2i,parallelism=2')],
    ['encrypted PuTTY 2 Ed25519', PHRASE, () => puttyKey('ed25519', PHRASE, '--ppk-param version=2')],
  ])('%s signs in', async (_, password, makeKey) => {
    const private_key = makeKey();
    if (password) {
      const wrong = newSystemUser('wrong', { private_key, password: 'Another-1' });
      const { body } = await admin.send('POST', '/assets/system-users/', wrong);
      expect(body.private_key[0]).toContain('passphrase');
    }
    const shell = await openShell(admin, (await granted({ private_key, password })).id);
    expect(shell.text()).toContain('deploy@');
  });

  test('a gateway, an account and a plan take them too', async () => {
    const key = puttyKey('ed25519', '');
    const root = await addSystemUser({ type: 'admin', username: 'root' });
    const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
    const gateway = { name: 'way', ip: '127.0.0.1', port: host.port, username: 'deploy', domain, private_key: key };
    await admin.post('/assets/gateways/', gateway);
    const { id, user } = await granted({}, { domain, admin_user: root.id });
    const [account] = await admin.get(`/assets/accounts/?asset=${id}&systemuser=${user.id}`);
    await admin.patch(`/assets/accounts/${account.id}/`, { private_key: key });
    await openShell(admin, id);

    configureSshd('');
    server.asSystem((context) => context.records('hostKeys').erase({}));
    await admin.patch(`/assets/system-users/${root.id}/`, { password: ROOT_PASSWORD });
    const change = { is_periodic: false, is_password: false, is_ssh_key: true, private_key: key, assets: [id] };
    const plan = await admin.post('/xpack/change-auth-plan/plan/', { name: 'keys', username: 'inner', ...change });
    expect(await runJob(admin, '/xpack/change-auth-plan/plan-execution/', { plan: plan.id })).toContain('✓');
    expect(host.run('cat /home/inner/.ssh/authorized_keys')).toContain(
      host.run('puttygen -L /root/key.ppk').split(' ')[1],
    );
  });
});

test.each([
  ['diffie-hellman-group14-sha1', ['KexAlgorithms diffie-hellman-group14-sha1', 'Ciphers aes128-cbc']],
  ['3des-cbc', ['Ciphers 3des-cbc']],
  ['hmac-md5', ['Ciphers aes128-ctr', 'MACs hmac-md5']],
])('a host that offers only %s is named as such, and its platform can allow that', async (name, lines) => {
  host.run(`[ -e /etc/ssh/rsa ] || ssh-keygen -q -t rsa -b 2048 -N '' -f /etc/ssh/rsa`);
  configureSshd('HostKey /etc/ssh/rsa', 'HostKeyAlgorithms ssh-rsa', ...lines);
  const { id, user } = await granted();
  expect(await failureOf(id)).toMatch(new RegExp(`allowed for it: ${name}\\. .* platform`));
  await admin.post('/assets/platforms/', { name: 'Switch', base: 'Other', meta: { old_algorithms: 'true' } });
  await admin.patch(`/assets/assets/${id}/`, { platform: 'Switch' });
  await openShell(admin, id);
  expect(await testAccount(user)).toContain('✓');
});

describe('a host that asks for a one-time code', () => {
  /** The first code for the key of RFC 4226's examples. */
  const CODE = '755224';
  const resetCodes = () => host.run('echo HOTP deploy - 3132333435363738393031323334353637383930 >/etc/users.oath');
  const OATH = 'auth required pam_oath.so usersfile=/etc/users.oath';
  const usePam = (...lines: string[]) =>
    host.run(`(printf '%s\\n' "$@"; grep -v common-auth /etc/pam.d/stock) >/etc/pam.d/sshd`, ...lines);

  async function answer(id: string, kind: string, text: string) {
    resetCodes();
    const socket = await openSocket(admin, `assets/${id}/${kind}/`, {});
    const question = await socket.frame('question');
    expect(question).toMatchObject({ text: expect.stringMatching(/^\(host-\d+\) One-time password/), isSecret: true });
    socket.send({ type: 'answer', text });
    return socket;
  }

  beforeAll(() => host.run('cp /etc/pam.d/sshd /etc/pam.d/stock'));
  afterAll(() => host.run('cp /etc/pam.d/stock /etc/pam.d/sshd'));

  test.each([
    ['after', ['@include common-auth', OATH]],
    ['before', [OATH, '@include common-auth']],
  ])('%s the password asks the user of the terminal and of the file manager', async (_, lines) => {
    usePam(...lines);
    configureSshd('KbdInteractiveAuthentication yes');
    const { id, user } = await granted();
    await (await answer(id, 'shell', CODE)).shows('deploy@');
    await (await answer(id, 'files', CODE)).frame('ready');
    expect((await (await answer(id, 'shell', '000000')).frame('ended')).message).toContain('your answer');
    expect(await testAccount(user)).toContain('only a person can answer: One-time password');
  });

  test('asks the user of ssh, who can then type Chinese under a locale that the host lacks, and gets no sz', async () => {
    usePam('@include common-auth', OATH);
    configureSshd('KbdInteractiveAuthentication yes');
    resetCodes();
    const { id } = await granted();
    const listener = await startListener(server);
    try {
      await listener.addKey(admin);
      const args = ['-tt', '-o', 'SetEnv LANG=zh_CN.UTF-8', `admin@deploy@${id}@gatehouse`];
      const client = listener.beginSsh(args);
      const type = async (keys: string, wanted: RegExp) => {
        client.type(keys);
        await eventually(() => expect(client.output.stdout).toMatch(wanted));
      };
      await type('', /One-time password/);
      await type(`${CODE}\r`, /\$ $/);
      await type('echo 你好 | od -An -tx1\r', /e4 bd a0 e5 a5 bd 0a[^]*\$ $/);
      await type('sz .profile\r', /file manager[^]*\$ $/);
      client.type('exit 7\r');
      expect(await client.done).toMatchObject({ code: 7, stdout: expect.not.stringContaining(CODE) });
    } finally {
      listener.stop();
    }
  });

  test('after a key asks too, and those who have not answered yet keep nobody out', async () => {
    usePam(OATH);
    configureSshd('KbdInteractiveAuthentication yes', 'AuthenticationMethods publickey,keyboard-interactive');
    const { id } = await granted({ private_key: puttyKey('ed25519', '') });
    resetCodes();
    const slow = await Promise.all([1, 2, 3, 4, 5].map(() => openSocket(admin, `assets/${id}/shell/`, {})));
    await Promise.all(slow.map((socket) => socket.frame('question')));
    await (await answer(id, 'shell', CODE)).shows('deploy@');
  });
});

describe('a stock host', () => {
  beforeAll(() => configureSshd(''));

  test.each(['directly', 'after a switch'])('with no default locale takes Chinese %s', async (way) => {
    const switched = { username: 'inner', password: 'inner-secret-2', su_enabled: true };
    const account = way === 'directly' ? {} : { ...switched, su_from: (await addSystemUser()).id };
    const shell = await openShell(admin, (await granted(account)).id);
    expect(await shell.type('echo 你好吗\x7f | od -An -tx1\r', /0a\r\n/)).toContain('e4 bd a0 e5 a5 bd 0a');
  });

  test.each(['sz secret.txt', 'rz'])('%s is refused in words, and the shell goes on', async (command) => {
    host.run('echo the-content >/home/deploy/secret.txt');
    const shell = await openShell(admin, (await granted()).id);
    expect(await shell.type(`${command}\r`, /file manager[^]*\$ $/)).not.toMatch(/the-content|\*\*|\x18/);
    await shell.type('echo $((6*7))\r', /\n\r?42\r\n/);
    const commands = await admin.get(`/terminal/commands/?session_id=${shell.id}&order=timestamp`);
    expect(commands.map(({ input }) => input)).toEqual([command, 'echo $((6*7))']);
  });

  test('inside tmux refuses sz too, and takes a text about it for none', async () => {
    const shell = await openShell(admin, (await granted()).id);
    expect(await shell.type(`printf '**B%014d\\n' 0\r`)).not.toContain('file manager');
    await shell.type(`tmux new 'echo in-$((6*7)); read go; sz .profile; echo after-$go; cat'\r`, 'in-42');
    await shell.type('it\r', /file manager[^]*after-it/);
  });

  test('on a GBK platform lists, opens and makes names in GBK', async () => {
    host.run(`cd /home/deploy; folder=$(printf '\\304\\277\\302\\274'); install -d -o deploy $folder
      echo inside >$folder/$(printf '\\326\\320\\316\\304').txt; echo odd >$folder/$(printf 'x\\377')`);
    await admin.post('/assets/platforms/', { name: 'GBK', base: 'Linux', charset: 'gbk' });
    const files = await openFiles(admin, (await granted({}, { platform: 'GBK' })).id);
    const names = (await files.list('/目录')).body.map(({ name }) => name).sort();
    expect(names).toEqual([expect.stringMatching(/^x.$/), '中文.txt']);
    expect((await files.download('/目录/中文.txt')).body).toBe('inside\n');
    expect((await files.download(`/目录/${names[0]}`)).body).toBe('odd\n');
    expect((await files.upload('/目录/中文.txt', 'replaced', '&replace=1')).status).toBe(204);
    expect((await files.post('rename', { path: '/目录/中文.txt', to: '/目录/文' })).status).toBe(204);
    expect(host.run(`cat /home/deploy/*/$(printf '\\316\\304')`)).toBe('replaced');
  });
});
