import { errorText } from '@contract/api/errors';
import { createTestServer, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { addKeyHolder } from '@testing/sshClient';
import { listenOn } from '@testing/sshListener';
import { callerFor } from '../identity/signIns';
import { isSshPortOf, resolveTarget } from './targets';

let server: TestServer;
let ann: Awaited<ReturnType<typeof addKeyHolder>>;
const ids: Record<string, string> = {};

async function grant(api, name: string, hosts: object[], logins: object[], extra = {}) {
  const assets = await api.post('/assets/assets/', hosts);
  const systemUsers = await api.post('/assets/system-users/', logins);
  for (const { id, hostname, name: own } of [...assets, ...systemUsers]) ids[`${name}/${hostname ?? own}`] = id;
  const members = { assets: assets.map(({ id }) => id), system_users: systemUsers.map(({ id }) => id) };
  await api.post('/perms/asset-permissions/', { name, users: [ann.id], ...members, ...extra });
}

beforeAll(async () => {
  server = await createTestServer();
  const { admin } = server;
  ann = await addKeyHolder(server, 'ann');
  await grant(
    admin,
    'a',
    [newAsset('Web-01', { ip: '192.0.2.11', protocols: ['ssh/2200'] }), newAsset('twin', { ip: '192.0.2.12' })],
    [newSystemUser('Deployer', { username: 'deploy' }), newSystemUser('own', { username_same_with_user: true })],
  );
  await grant(
    admin,
    'b',
    [newAsset('数据库 \x9b1', { ip: '2001:db8::1' })],
    [newSystemUser('by-key', { username: 'root' }), newSystemUser('by-su', { username: 'root' })],
  );
  await grant(admin, 'c', [newAsset('switch', { ip: '192.0.2.13' })], [{ name: 'typed', login_mode: 'manual' }]);
  const past = { date_start: '2020-01-01T00:00:00Z', date_expired: '2020-01-02T00:00:00Z' };
  await grant(admin, 'd', [newAsset('former', { ip: '192.0.2.14' })], [newSystemUser('old')], past);
  await admin.post('/assets/assets/', [
    newAsset('secret', { protocols: ['ssh/2201'] }),
    ...Array.from({ length: 30 }, (_, index) => newAsset(`behind-${index}`, { ip: '192.0.2.11' })),
  ]);
  const other = admin.in((await admin.post('/orgs/orgs/', { name: 'Lab' })).id);
  await other.post('/users/users/invite/', [{ user: ann.id, role: 'User' }]);
  await grant(other, 'e', [newAsset('twin')], [newSystemUser('deploy')]);
});
afterAll(() => server.close());

const asAnn = (work) =>
  server.asSystem((context) => work(context.as(callerFor(context.lookup('users', ann.id), context))));

function resolve(account: string, host: string) {
  try {
    return asAnn((context) => resolveTarget(context, { account, host }));
  } catch (error) {
    return error.body.detail ?? errorText(error.body);
  }
}

test('a host goes by its hostname in any case, its address or its id, and an account by username, name or id', () => {
  const target = { assetId: ids['a/Web-01'], systemUserId: ids['a/Deployer'] };
  for (const host of ['Web-01', 'web-01', '192.0.2.11', target.assetId.toUpperCase()])
    for (const account of ['deploy', 'deployer', target.systemUserId]) expect(resolve(account, host)).toEqual(target);
  expect(resolve('ann', 'web-01').systemUserId).toBe(ids['a/own']);
});

test('only a system user without a username takes the one that is typed', () => {
  expect(resolve('cisco', 'switch')).toMatchObject({ systemUserId: ids['c/typed'], username: 'cisco' });
  expect(resolve('typed', 'switch').username).toBeUndefined();
  expect(resolve('root', 'web-01')).toMatch(
    /no account root on web-01\. You can use:\n {2}deploy@Web-01 .*\n {2}ann@Web-01 /,
  );
});

test.each([
  ['deploy', 'twin'],
  ['root', '2001:DB8::1'],
])('%s@%s is ambiguous, and each choice that is listed works', (account, host) => {
  const [heading, ...lines] = resolve(account, host).split('\n');
  expect(heading).toMatch(/fits more than one/);
  expect(lines.join('')).not.toMatch(/\p{Cc}/u);
  const targets = lines.map((line) => resolve(...(/^ {2}(\S+)@(\S+) /.exec(line).slice(1) as [string, string])));
  expect(targets).toMatchObject([{ assetId: expect.any(String) }, { assetId: expect.any(String) }]);
  expect(targets[0]).not.toEqual(targets[1]);
});

test('a host without a grant is as absent as one that does not exist', async () => {
  const [{ id }] = await server.admin.get('/assets/assets/?hostname=secret');
  for (const host of ['secret', id, 'nowhere', '', '%'])
    expect(resolve('deploy', host)).toBe('You have no access to this asset, or it does not exist.');
  expect(resolve('old', 'former')).toMatch(/has expired/);
  const isJump = (host: string, port: number) => asAnn((context) => isSshPortOf(context, host, port));
  expect([isJump('web-01', 2200), isJump('web-01', 5432), isJump('secret', 2201)]).toEqual([true, false, false]);
});

test('the commands to copy name the listener as the caller reaches it', async () => {
  const ask = (host: string, asset = ids['a/twin']) =>
    ann.api.with({ host }).send('GET', `/gatehouse/ssh/assets/${asset}/commands/`);
  expect((await ask('localhost')).status).toBe(501);
  const { port, fingerprint } = await listenOn(server);
  const commands = [
    { system_user: 'Deployer', command: `ssh -p ${port} ann@deploy@${ids['a/twin']}@localhost` },
    { system_user: 'own', command: `ssh -p ${port} ann@ann@${ids['a/twin']}@localhost` },
  ];
  expect((await ask('localhost:8080')).body).toEqual({ fingerprint, commands });
  expect((await ask('localhost', ids['d/former'])).status).toBe(403);
  expect((await ask('console.example.test')).body.detail).toMatch(/only from its own machine/);
  const set = (TERMINAL_SSH_ADDR: string) =>
    server.admin.send('PATCH', '/settings/setting/?category=terminal', { TERMINAL_SSH_ADDR });
  for (const bad of ['a b', 'x:0', 'x\nProxyCommand y', 'ssh://x']) expect((await set(bad)).status).toBe(400);
  await set('[2001:db8::2]:22');
  ann.change({ username: "o'brien" });
  const [{ command }] = (await ask('console.example.test', ids['a/Web-01'])).body.commands;
  expect(command).toBe(`ssh -p 22 ${ann.id}@deploy@Web-01@2001:db8::2`);
});
