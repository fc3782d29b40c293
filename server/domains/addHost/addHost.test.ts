import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createWebServer } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import ssh2 from 'ssh2';
import { freePort, startRelay } from '@testing/ports';
import { type Caller, createTestServer, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';
import { loadSshpk } from '../../adapters/foreignKeys';
import { generateKeyPair, readPublicKey } from '../../adapters/sshKeys';
import { loginFor, passwordsOf } from '../hosts/logins';

const PATH = '/gatehouse/hosts/';
const DAY = 86_400_000;
const PASSWORD = 'first-host-secret';
const KEY = generateKeyPair('login');

let server: TestServer;
let api: Caller;
let organisation: string;
let ann;
let bob;
let round = 0;
const listeners = [];

beforeAll(async () => (server = await createTestServer()));
afterAll(async () => {
  for (const listener of listeners) listener.close();
  await server.close();
});
beforeEach(async () => {
  round += 1;
  organisation = (await server.admin.post('/orgs/orgs/', { name: `Org ${round}` })).id;
  api = server.admin.in(organisation);
  ann = await api.post('/users/users/', newUser(`ann${round}`));
  bob = await api.post('/users/users/', newUser(`bob${round}`));
});

async function listen(listener) {
  listeners.push(listener.listen(0, '127.0.0.1'));
  await once(listener, 'listening');
  return (listener.address() as AddressInfo).port;
}

/** Takes `deploy` with a password or with `KEY`, and keeps every attempt to sign in. */
async function startHost(password = PASSWORD, methods: any[] = ['password', 'publickey']) {
  const hostKey = generateKeyPair('host');
  const attempts = [];
  const port = await listen(
    new ssh2.Server({ hostKeys: [hostKey.private] }, (client) =>
      client
        .on('error', () => client.end())
        .on('authentication', (attempt: any) => {
          attempts.push(attempt.method);
          const isRight = attempt.key
            ? KEY.public.includes(attempt.key.data.toString('base64'))
            : attempt.password === password;
          if (attempt.username === 'deploy' && methods.includes(attempt.method) && isRight) attempt.accept();
          else attempt.reject(methods);
        }),
    ),
  );
  return { port, attempts, fingerprint: readPublicKey(hostKey.public).sha256 };
}

const newHost = ({ port }: { port: number }, extra = {}) => ({
  address: `deploy@127.0.0.1:${port}`,
  password: PASSWORD,
  users: [ann.id],
  date_expired: new Date(Date.now() + 30 * DAY).toISOString(),
  ...extra,
});

const add = (host, extra = {}) => api.post(PATH, newHost(host, { fingerprint: host.fingerprint, ...extra }));

const TABLES = [
  'assets',
  'systemUsers',
  'accounts',
  'assetPermissions',
  'hostKeys',
  'machineAccounts',
  'operationLogs',
];
const counts = () => server.asSystem((context) => TABLES.map((table) => context.records(table).count()));

/** The objection to a call, which must leave nothing behind. */
async function refused(path: string, body: object) {
  const before = counts();
  const answer = await api.send('POST', path, body);
  expect([answer.status, counts()]).toEqual([400, before]);
  return answer.body;
}

const saying = (text: RegExp) => [expect.stringMatching(text)];

const hostsOf = async (user) => (await api.get(`/perms/users/${user.id}/assets/`)).map(({ id }) => id);

const passwordsTried = (asset, systemUser) =>
  server.asSystem((system) => {
    const context = system.within(organisation);
    const login = loginFor(context, context.lookup('assets', asset.id), context.lookup('systemUsers', systemUser.id));
    return passwordsOf(login).map((password) => password.reveal());
  });

test('the check shows the key, tells the host no login, and stores nothing', async () => {
  const host = await startHost();
  const before = counts();
  expect(await api.post(`${PATH}check/`, newHost(host))).toEqual({
    address: `127.0.0.1:${host.port}`,
    key_type: 'ecdsa-sha2-nistp256',
    fingerprint: host.fingerprint,
    is_pinned: false,
    known_as: null,
    inherited: { count: 0, names: [] },
  });
  expect([host.attempts, counts()]).toEqual([[], before]);
});

test('adding makes the records, pins the key that was shown, and logs it all without the secret', async () => {
  const host = await startHost();
  const body = newHost(host, { fingerprint: host.fingerprint });
  const added = await api.post(PATH, body);
  expect(added).toMatchObject({
    asset: { name: `127.0.0.1-${host.port}`, is_new: true },
    system_user: { name: 'deploy', is_new: true },
    permission: { is_new: true },
    can_connect: false,
  });
  expect(await api.get('/assets/assets/')).toMatchObject([
    { ip: '127.0.0.1', protocols: [`ssh/${host.port}`], platform: 'Linux', admin_user: null, connectivity: 'ok' },
  ]);
  expect(await api.get('/assets/system-users/')).toMatchObject([{ username: 'deploy', auto_push: false }]);
  expect(await api.get('/gatehouse/host-keys/')).toMatchObject([{ port: host.port, fingerprint: host.fingerprint }]);
  const [rule] = await api.get('/perms/asset-permissions/');
  expect(rule).toMatchObject({ users: [ann.id], assets: [added.asset.id], nodes: [], allows_forwarding: false });
  expect(Math.abs(Date.parse(rule.date_expired) - Date.parse(body.date_expired))).toBeLessThan(1000);
  expect([await hostsOf(ann), await hostsOf(bob)]).toEqual([[added.asset.id], []]);
  const log = JSON.stringify(await api.get('/audits/operate-logs/'));
  for (const text of [added.asset.name, 'deploy(deploy)', rule.name, host.fingerprint]) expect(log).toContain(text);
  expect(log + JSON.stringify(added)).not.toContain(PASSWORD);
});

test('the same host again adds nothing, and for somebody else only a permission', async () => {
  const host = await startHost();
  const first = await add(host, { hostname: 'db-01' });
  expect(await api.post(`${PATH}check/`, newHost(host))).toMatchObject({ known_as: 'db-01', is_pinned: true });
  const before = counts();
  const again = await add(host, { address: ` ssh -p ${host.port} deploy@127.0.0.1 ` });
  for (const part of ['asset', 'system_user', 'permission'])
    expect(again[part]).toEqual({ ...first[part], is_new: false });
  expect(counts()).toEqual(before);
  const news = ({ asset, system_user, permission }) => [asset.is_new, system_user.is_new, permission.is_new];
  expect(news(await add(host, { users: [bob.id] }))).toEqual([false, false, true]);
  expect(news(await add(host, { date_expired: new Date(Date.now() + 60 * DAY) }))).toEqual([false, false, true]);
});

test('a second host shares a system user only with the same secret, and never its people', async () => {
  const first = await add(await startHost());
  const twin = await add(await startHost(), { users: [bob.id] });
  const other = await add(await startHost('other-secret'), { users: [bob.id], password: 'other-secret' });
  expect(twin.system_user).toEqual({ ...first.system_user, is_new: false });
  expect(other.system_user).toMatchObject({ name: `deploy-${other.asset.name}`, is_new: true });
  expect(passwordsTried(first.asset, first.system_user)).toEqual([PASSWORD]);
  expect(passwordsTried(other.asset, other.system_user)).toEqual(['other-secret']);
  expect(await hostsOf(ann)).toEqual([first.asset.id]);
  expect((await hostsOf(bob)).sort()).toEqual([twin.asset.id, other.asset.id].sort());
});

test('a permission on the node is named first, gains nothing of the new secret, and starts no push', async () => {
  const host = await startHost();
  const [root] = await api.get('/assets/nodes/');
  const pushed = await api.post('/assets/system-users/', newSystemUser('deploy', { auto_push: true }));
  const rule = { name: 'Everything', users: [bob.id], nodes: [root.id], system_users: [pushed.id] };
  await api.post('/perms/asset-permissions/', rule);
  expect((await api.post(`${PATH}check/`, newHost(host))).inherited).toEqual({ count: 1, names: ['Everything'] });
  const { asset } = await add(host);
  expect(passwordsTried(asset, pushed)).toEqual(['host-secret-1']);
  await server.tick();
  expect(host.attempts).toEqual(['none', 'password']);
  expect(await api.get('/ops/tasks/')).toEqual([]);
});

test.each([
  ['pushes', { auto_push: true }],
  ['is privileged', { type: 'admin' }],
  ['also holds a key', { private_key: KEY.private }],
  ['spells the login otherwise', { username: 'Deploy' }],
])('a system user with the same password is not reused when it %s', async (_, extra) => {
  await api.post('/assets/system-users/', newSystemUser('deploy', { password: PASSWORD, ...extra }));
  expect((await add(await startHost())).system_user.is_new).toBe(true);
});

test('nor when it stands for another account on that host', async () => {
  const host = await startHost();
  const asset = await api.post('/assets/assets/', newAsset('db', { ip: '127.0.0.1', protocols: [`ssh/${host.port}`] }));
  const systemUser = await api.post('/assets/system-users/', newSystemUser('deploy', { password: PASSWORD }));
  await api.post('/assets/accounts/', { asset: asset.id, systemuser: systemUser.id, username: 'root' });
  expect(await add(host)).toMatchObject({ asset: { id: asset.id }, system_user: { is_new: true } });
});

describe('keys', () => {
  const parsed = () => loadSshpk().parsePrivateKey(KEY.private);
  const sealed = () => parsed().toString('openssh', { passphrase: 'open sesame' } as never);
  const withKey = (private_key: string, passphrase?: string) => ({ password: undefined, private_key, passphrase });

  test('one key in any form is one system user, and its passphrase is no password', async () => {
    const host = await startHost(PASSWORD, ['publickey']);
    const { asset, system_user } = await add(host, withKey(sealed(), 'open sesame'));
    expect(passwordsTried(asset, system_user)).toEqual([]);
    for (const key of [`\n ${KEY.private.replaceAll('\n', '\r\n')}`, parsed().toString('pkcs8')])
      expect((await add(host, withKey(key))).system_user.id).toBe(system_user.id);
  });

  test.each([
    ['a public key', () => withKey(KEY.public), { private_key: saying(/is a public key/) }],
    ['one in PEM', () => withKey(parsed().toPublic().toString('pem')), { private_key: saying(/is a public key/) }],
    ['half a key', () => withKey(KEY.private.slice(0, 200)), { private_key: saying(/whole file/) }],
    ['no passphrase', () => withKey(sealed()), { passphrase: saying(/Enter its passphrase/) }],
    [
      'a wrong passphrase',
      () => {
        const { privateKey } = generateKeyPairSync('ed25519');
        const key = privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'right' });
        return withKey(String(key), 'wrong');
      },
      { passphrase: saying(/does not open/) },
    ],
  ])('%s is named before the host is called', async (_, extra, objection) => {
    expect(await refused(`${PATH}check/`, newHost({ port: await freePort() }, extra()))).toEqual(objection);
  });

  test('a key that the host does not know, or does not take at all', async () => {
    const attempt = async (host, key) =>
      refused(PATH, newHost(host, { fingerprint: host.fingerprint, ...withKey(key) }));
    expect(await attempt(await startHost(), generateKeyPair('other').private)).toEqual({
      private_key: saying(/authorized_keys/),
    });
    expect(await attempt(await startHost(PASSWORD, ['password']), KEY.private)).toEqual({
      private_key: saying(/Sign in with a password/),
    });
  });
});

test('a wrong password, and a host that takes keys only, are told apart', async () => {
  const attempt = (host) => refused(PATH, newHost(host, { fingerprint: host.fingerprint }));
  expect(await attempt(await startHost('another'))).toEqual({ password: saying(/did not accept this password/) });
  expect(await attempt(await startHost(PASSWORD, ['publickey']))).toEqual({ password: saying(/with a private key/) });
});

test('a closed port, a web server and a mail server are named as such', async () => {
  const check = (port: number) => refused(`${PATH}check/`, newHost({ port }));
  expect(await check(await freePort())).toEqual({ address: saying(/Nothing listens/) });
  const mail = createServer((socket) =>
    socket
      .on('error', () => {})
      .resume()
      .end('220 mail ready\r\n'),
  );
  for (const other of [createWebServer(), mail])
    expect(await check(await listen(other))).toEqual({ address: saying(/not as an SSH server/) });
});

test('an address outside --dial-only is not called', async () => {
  const relay = await startRelay((await startHost()).port);
  listeners.push({ close: relay.stop });
  const allowed = server.services.dialOnly as string[];
  const before = allowed.splice(0, allowed.length, '127.0.0.2');
  try {
    for (const path of [PATH, `${PATH}check/`])
      expect(await refused(path, newHost(relay, { fingerprint: 'SHA256:x' }))).toEqual({
        address: saying(/--dial-only/),
      });
  } finally {
    allowed.splice(0, 1, ...before);
  }
  expect(relay.total()).toBe(0);
});

test('a host gets no secret under another key than the accepted or the pinned one', async () => {
  const real = await startHost();
  const other = await startHost();
  const relay = await startRelay(other.port);
  listeners.push({ close: relay.stop });
  const attempt = ({ fingerprint }) => refused(PATH, newHost(relay, { fingerprint }));
  expect(await attempt(real)).toEqual({ address: saying(/another key than the one that you accepted/) });
  expect(await refused(PATH, newHost(relay))).toEqual({ fingerprint: saying(/required/) });
  relay.leadTo(real.port);
  await add({ ...real, port: relay.port });
  relay.leadTo(other.port);
  expect(await attempt(other)).toEqual({ address: saying(/is pinned for/) });
  expect(await refused(`${PATH}check/`, newHost(relay))).toEqual({ address: saying(/is pinned for/) });
  expect(other.attempts).toEqual([]);
});

test('a failure at the last record takes the others back', async () => {
  const host = await startHost();
  const { database } = server.services;
  database.runScript(
    `create temp trigger full before insert on asset_permissions begin select raise(abort, 'full'); end`,
  );
  const before = counts();
  const errors = jest.spyOn(console, 'error').mockImplementation(() => {});
  const { status } = await api.send('POST', PATH, newHost(host, { fingerprint: host.fingerprint }));
  errors.mockRestore();
  database.runScript('drop trigger full');
  expect([status, counts()]).toEqual([500, before]);
});

test.each([
  [{ address: '127.0.0.1:70000' }, { address: saying(/1 to 65535/) }],
  [{ address: 'deploy:hunter2@127.0.0.1:70000' }, { address: saying(/^Take the password out[^2]*$/) }],
  [{ username: 'root' }, { username: saying(/names the login deploy/) }],
  [{ username: 'de ploy' }, { username: saying(/only letters/) }],
  [{ password: '' }, { password: saying(/either a password or a private key/) }],
  [{ users: [] }, { users: saying(/at least one/) }],
  [{ date_expired: undefined }, { date_expired: saying(/required/) }],
  [{ date_expired: '2020-01-01T00:00:00Z' }, { date_expired: saying(/future/) }],
])('%j is refused', async (extra, objection) => {
  expect(await refused(`${PATH}check/`, newHost({ port: await freePort() }, extra))).toEqual(objection);
});

test('a name that is taken, a deactivated host and another organisation’s people are refused', async () => {
  const host = await startHost();
  const { asset } = await add(host, { hostname: 'db-01' });
  const check = (place, extra = {}) => refused(`${PATH}check/`, newHost(place, extra));
  expect(await check(await startHost(), { hostname: 'DB-01' })).toEqual({ hostname: saying(/in use/) });
  const stranger = await server.admin.post('/users/users/', newUser('stranger'));
  expect(Object.keys(await check(host, { users: [stranger.id] }))).toEqual(['users']);
  await api.patch(`/assets/assets/${asset.id}/`, { is_active: false });
  expect(await check(host)).toEqual({ address: saying(/db-01, and is deactivated/) });
  expect((await server.admin.in('root').send('POST', `${PATH}check/`, newHost(host))).status).toBe(403);
});
