import { type OpenSsh, startOpenSsh } from '@testing/openSsh';
import { createTestServer, type TestServer } from '@testing/server';

const PATH = '/gatehouse/hosts/';
const PASSWORD = 'Of-the-test-host-1';
const PASSPHRASE = 'open sesame';

let host: OpenSsh;
let server: TestServer;
let users: string[];

beforeAll(async () => {
  [host, server] = await Promise.all([startOpenSsh(), createTestServer()]);
  users = [(await server.admin.get('/users/profile/')).id];
  for (const name of ['deploy', 'keysonly']) host.addUser(name, PASSWORD);
  host.run(
    `cd /root; printf %s "$1" >phrase
    ssh-keygen -q -t ed25519 -N '' -f plain
    ssh-keygen -q -t ed25519 -N "$1" -f sealed
    ssh-keygen -q -t rsa -b 2048 -m PEM -N "$1" -f pem
    puttygen plain -o plain.ppk
    puttygen plain -P --new-passphrase phrase --ppk-param passes=2 -o sealed.ppk
    install -d -o keysonly /home/keysonly/.ssh
    cat *.pub >/home/keysonly/.ssh/authorized_keys
    printf '%s\\n' 'Match User keysonly' 'PasswordAuthentication no' >>/etc/ssh/sshd_config`,
    PASSPHRASE,
  );
  host.fingerprint = host.replaceHostKey();
});
afterAll(() => Promise.all([server.close(), host.stop()]));

const file = (name: string) => host.run('cat "/root/$1"', name);

async function add(login: string, secret: object) {
  const date_expired = new Date(Date.now() + 86_400_000);
  const body = { address: `${login}@127.0.0.1:${host.port}`, users, date_expired, ...secret };
  const check = await server.admin.send('POST', `${PATH}check/`, body);
  if (check.status !== 200) return check.body;
  expect(check.body.fingerprint).toBe(host.fingerprint);
  return (await server.admin.send('POST', PATH, { ...body, fingerprint: host.fingerprint })).body;
}

test('a wrong password, and an account that takes keys only, are told apart and leave nothing', async () => {
  expect((await add('deploy', { password: 'wrong' })).password[0]).toMatch(/did not accept this password/);
  expect((await add('keysonly', { password: PASSWORD })).password[0]).toMatch(/Sign in with a private key/);
  for (const path of ['/assets/assets/', '/gatehouse/host-keys/']) expect(await server.admin.get(path)).toEqual([]);
});

test.each([
  ['plain', undefined],
  ['sealed', PASSPHRASE],
  ['pem', PASSPHRASE],
  ['plain.ppk', undefined],
  ['sealed.ppk', PASSPHRASE],
])('the key %s, with Windows line ends, is stored so that it signs in again', async (name, passphrase) => {
  const private_key = file(name).replaceAll('\n', '\r\n');
  if (passphrase) expect((await add('keysonly', { private_key })).passphrase[0]).toMatch(/Enter its passphrase/);
  const { asset, system_user, can_connect } = await add('keysonly', { private_key, passphrase });
  expect(can_connect).toBe(true);
  const [account] = await server.admin.get(`/assets/accounts/?asset=${asset.id}&systemuser=${system_user.id}`);
  server.asSystem((context) => context.records('accounts').set(account, { connectivity: 'unknown' }));
  await server.admin.post(`/assets/accounts/${account.id}/verify/`, { action: 'test' });
  await server.services.background.settled();
  expect(await server.admin.get(`/assets/accounts/${account.id}/`)).toMatchObject({ connectivity: 'ok' });
});
