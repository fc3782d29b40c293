import { once } from 'node:events';
import { connect } from 'node:net';
import { generateKeyPair } from '@server/adapters/sshKeys';
import { runJob } from '@testing/jobs';
import { type OpenSsh, startOpenSsh } from '@testing/openSsh';
import { startRelay } from '@testing/ports';
import { createTestServer, eventually, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { openFiles, openShell } from '@testing/terminal';

const KEY = generateKeyPair('test');

let host: OpenSsh;
let server: TestServer;
let admin: TestServer['admin'];
let root: string;
let relay: Awaited<ReturnType<typeof startRelay>>;
let gateway: any;

beforeAll(async () => {
  host = await startOpenSsh();
  host.run('mkdir -m 700 /root/.ssh; echo "$1" >/root/.ssh/authorized_keys', KEY.public);
  host.addUser('jump', 'Jump-1');
});
afterAll(() => host.stop());

beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
  relay = await startRelay(host.port);
  const values = { type: 'admin', password: '', private_key: KEY.private };
  root = (await admin.post('/assets/system-users/', newSystemUser('root', values))).id;
  const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
  const door = { name: 'door', ip: '127.0.0.1', port: relay.port, username: 'jump', password: 'Jump-1', domain };
  gateway = await admin.post('/assets/gateways/', door);
});
afterEach(async () => {
  await server.close();
  relay.stop();
});

const addAsset = (name: string, domain = gateway.domain) =>
  admin.post('/assets/assets/', newAsset(name, { ...host.asset, admin_user: root, domain }));
const check = (asset) => runJob(admin, `/assets/assets/${asset.id}/tasks/`, { action: 'test' });

async function grantedAsset() {
  const asset = await addAsset('far');
  const users = [(await admin.get('/users/profile/')).id];
  await admin.post('/perms/asset-permissions/', { name: 'all', users, assets: [asset.id], system_users: [root] });
  return asset;
}

test('three jobs at once reach all their hosts on one stock sshd, through one connection to the gateway', async () => {
  expect(host.run('/usr/sbin/sshd -T | grep ^maxstartups')).toBe('maxstartups 10:30:100');
  const assets = [];
  for (let index = 0; index < 20; index += 1) assets.push(await addAsset(`far-${index}`));
  const run = () => runJob(admin, `/assets/nodes/${assets[0].nodes[0]}/tasks/`, { action: 'test' });
  for (const log of await Promise.all([run(), run(), run()])) expect(log.match(/✓/g)).toHaveLength(20);
  expect(relay.total()).toBe(1);
  await eventually(() => expect(relay.open.size).toBe(0));
});

test('a host whose sshd others keep full is tried again', async () => {
  const asset = await addAsset('busy', null);
  const turnedAway = () => Number(host.run('grep -c "past MaxStartups" /var/log/sshd.log || true'));
  const before = turnedAway();
  host.run('echo MaxStartups 1 >>/etc/ssh/sshd_config');
  host.replaceHostKey();
  const other = connect(host.port, '127.0.0.1');
  await once(other, 'data');
  const log = check(asset);
  await eventually(() => expect(turnedAway()).toBeGreaterThan(before));
  other.destroy();
  expect(await log).toContain('✓ busy');
  host.run('sed -i /MaxStartups/d /etc/ssh/sshd_config');
  host.replaceHostKey();
});

test('terminals and files share one connection and jobs another, but nothing new uses them after an edit', async () => {
  const asset = await grantedAsset();
  const shell = await openShell(admin, asset.id);
  const files = await openFiles(admin, asset.id);
  expect(relay.total()).toBe(1);
  expect(await check(asset)).toContain('✓');
  files.close();
  expect(relay.total()).toBe(2);

  await admin.patch(`/assets/gateways/${gateway.id}/`, { password: 'No-longer-right' });
  expect(await check(asset)).toMatch(/gateway door cannot be used.*did not accept the password/);
  expect(await shell.type('echo still $((1+1))\r')).toContain('still 2');
  shell.close();
  await eventually(() => expect(relay.open.size).toBe(0));
});

test('a connection that breaks, or falls silent, is replaced', async () => {
  const asset = await grantedAsset();
  const first = await openShell(admin, asset.id);
  for (const socket of relay.open) socket.destroy();
  await first.frame('ended');
  await openShell(admin, asset.id);
  for (const socket of relay.open) socket.unpipe().resume();
  expect(await check(asset)).toContain('✓');
  expect(relay.total()).toBe(3);
});

test('a gateway that does not forward is blamed, and not the host', async () => {
  host.run('chage -d 0 jump');
  expect(await check(await addAsset('far'))).toMatch(/gateway refuses to forward.*expired/);
});
