import ssh2 from 'ssh2';
import { storeSettings } from '@server/domains/settings/values';
import { runJob } from '@testing/jobs';
import { type OpenSsh, ROOT_PASSWORD, startOpenSsh } from '@testing/openSsh';
import { createTestServer, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';

const PLANS = '/xpack/change-auth-plan';
const MINUTE = 60_000;

let host: OpenSsh;
let server: TestServer;
let admin: TestServer['admin'];
let root: any;
let web: any;

beforeEach(async () => {
  host = await startOpenSsh();
  server = await createTestServer();
  ({ admin } = server);
  server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false }));
  root = await addSystemUser('root', { type: 'admin', password: ROOT_PASSWORD });
  web = await addAsset('web');
});

afterEach(async () => {
  await server.close();
  await host.stop();
});

/** With the API's own defaults, which is to push. */
const addSystemUser = (name: string, extra = {}) =>
  admin.post('/assets/system-users/', newSystemUser(name, { auto_push: undefined, ...extra }));
const addAsset = (name: string, extra = {}) =>
  admin.post('/assets/assets/', newAsset(name, { ...host.asset, admin_user: root.id, ...extra }));
const link = (asset, user) =>
  admin.post('/assets/system-users-assets-relations/', { asset: asset.id, systemuser: user.id });
const linkOf = async (asset, user) => (await admin.get(`/assets/accounts/?asset=${asset.id}&systemuser=${user.id}`))[0];
const shown = async (asset, user) =>
  (await admin.get(`/assets/account-secrets/${(await linkOf(asset, user)).id}/`)).password;
const task = (user, action: string) => runJob(admin, `/assets/system-users/${user.id}/tasks/`, { action });
const takeOver = async (asset, user) =>
  runJob(admin, '/gatehouse/accounts/take-over/', { accounts: [(await linkOf(asset, user)).id] });
const pushes = async () => (await admin.get('/gatehouse/jobs/?search=Push')).length;
const whoAmI = async (username: string, user) =>
  runJob(await server.signIn(username), '/ops/command-executions/', {
    hosts: [web.id],
    run_as: user.id,
    command: 'whoami',
  });

async function rotate(username: string, ...assets: any[]) {
  const values = { username, assets: assets.map(({ id }) => id), password_strategy: 'random_all', is_periodic: false };
  const plan = await admin.post(`${PLANS}/plan/`, { name: String(Math.random()), ...values });
  expect(await runJob(admin, `${PLANS}/plan-execution/`, { plan: plan.id })).toContain('Failed: 0');
}

/** Asks the host itself. */
function accepts(username: string, password: string): Promise<boolean> {
  return new Promise((resolve) => {
    const client = new ssh2.Client();
    client.on('error', () => resolve(false));
    client.on('ready', () => {
      client.end();
      resolve(true);
    });
    client.connect({ host: '127.0.0.1', port: host.port, username, password });
  });
}

test('a rotated root outlives its link, its system user and its asset', async () => {
  await rotate('root', web);
  const rotated = await shown(web, root);
  expect([await accepts('root', rotated), await accepts('root', ROOT_PASSWORD)]).toEqual([true, false]);
  await admin.delete(`/assets/system-users-assets-relations/${(await linkOf(web, root)).id}/`);
  await link(web, root);
  expect(await task(root, 'test')).toContain('✓ web');

  await admin.delete(`/assets/system-users/${root.id}/`);
  await admin.delete(`/assets/assets/${web.id}/`);
  const [{ id }] = await admin.get('/gatehouse/retired-accounts/');
  expect((await admin.get(`/gatehouse/retired-accounts/${id}/secrets/`)).versions).toMatchObject([
    { state: 'current', secret: rotated, origin: 'plan' },
    { state: 'earlier', secret: ROOT_PASSWORD, date_replaced: expect.any(String) },
  ]);
  root = await addSystemUser('root', { type: 'admin', password: ROOT_PASSWORD });
  await addAsset('again');
  expect(await task(root, 'test')).toContain('✓ again');
});

test('two assets for one machine both sign in, whichever is rotated, also at once and after a move', async () => {
  const twin = await addAsset('twin');
  await rotate('root', web);
  expect(await task(root, 'test')).toContain('Succeeded: 2. Failed: 0');
  await rotate('root', web, twin);
  await admin.patch(`/assets/assets/${twin.id}/`, { ip: 'localhost' });
  expect(await task(root, 'test')).toContain('Succeeded: 2. Failed: 0');

  // Somebody resets it at the console, and tells the system user.
  host.run('echo root:By-hand-1 | chpasswd');
  await admin.patch(`/assets/system-users/${root.id}/`, { password: 'By-hand-1' });
  expect(await task(root, 'test')).toContain('Failed: 0');
  expect(await shown(web, root)).toBe('By-hand-1');
});

test.each([true, false])(
  'a later grant uses the rotated secret, and nothing is pushed over it (made: %s)',
  async (isMade) => {
    if (!isMade) host.addUser('appsvc', 'Old-1');
    await rotate('appsvc', web);
    const hash = host.run('getent shadow appsvc');
    const appsvc = await addSystemUser('appsvc', { password: 'Old-1' });
    const user = await admin.post('/users/users/', newUser('mia'));
    await admin.post('/perms/asset-permissions/', {
      name: 'p',
      users: [user.id],
      assets: [web.id],
      system_users: [appsvc.id],
    });
    expect(await whoAmI('mia', appsvc)).toContain('  appsvc\n');
    await server.tick();
    await admin.patch(`/assets/system-users/${appsvc.id}/`, { password: 'Edited-1' });
    await server.tick();
    expect((await linkOf(web, appsvc)).push_state).toBe(isMade ? 'pushed' : 'foreign');
    expect(host.run('getent shadow appsvc')).toBe(hash);
    expect(await whoAmI('mia', appsvc)).toContain('  appsvc\n');
  },
);

test('an account that Gatehouse did not make is left alone until it is taken over', async () => {
  host.addUser('appowner', 'Owners-1');
  const state = () => host.run('getent shadow appowner; getent passwd appowner; ls /etc/sudoers.d');
  const before = state();
  const appowner = await addSystemUser('appowner', { password: 'Mistyped-1', shell: '/bin/sh' });
  await link(web, appowner);
  await server.tick();
  expect(await linkOf(web, appowner)).toMatchObject({ push_state: 'foreign', push_foreign: ['appowner'] });
  server.advanceClock(10 * MINUTE);
  await server.tick();
  expect(await pushes()).toBe(1);
  expect(await task(appowner, 'push')).toContain('appowner already exists on this host');
  expect(state()).toBe(before);

  expect(await takeOver(web, appowner)).toContain('✓ web');
  await admin.patch(`/assets/system-users/${appowner.id}/`, { password: 'Next-1' });
  expect(await task(appowner, 'test')).toContain('✓ web');
  await server.tick();
  expect([await accepts('appowner', 'Next-1'), await shown(web, appowner)]).toEqual([true, 'Next-1']);
  expect((await admin.get('/audits/operate-logs/?resource=appowner@web'))[0].changes.provenance.new).toBe('Taken over');

  // Another machine takes the address, and has an account of that name.
  const fingerprint = host.replaceHostKey();
  await task(root, 'test');
  await admin.post(`/gatehouse/host-keys/${(await admin.get('/gatehouse/host-keys/'))[0].id}/accept/`, { fingerprint });
  const [{ id }] = await admin.get('/ops/tasks/?search=Push');
  await admin.get(`/ops/tasks/${id}/run/`);
  await server.services.background.settled();
  expect((await linkOf(web, appowner)).push_state).toBe('foreign');
});

test('a failed push is tried again, with growing spaces', async () => {
  host.run('cp /etc/pam.d/chpasswd /etc/chpasswd.saved; echo "password required pam_deny.so" >/etc/pam.d/chpasswd');
  const deploy = await addSystemUser('deploy');
  await link(web, deploy);
  const counts = [];
  for (let minute = 0; minute < 8; minute += 1) {
    await server.tick();
    counts.push(await pushes());
    server.advanceClock(MINUTE);
  }
  expect(counts).toEqual([1, 2, 2, 3, 3, 3, 3, 4]);
  expect(await linkOf(web, deploy)).toMatchObject({
    push_state: 'failed',
    push_reason: expect.stringContaining('reported an error'),
    date_push_retry: expect.any(String),
  });
  host.run('mv /etc/chpasswd.saved /etc/pam.d/chpasswd');
  for (const minutes of [8, 60]) {
    server.advanceClock(minutes * MINUTE);
    await server.tick();
  }
  expect([await pushes(), await accepts('deploy', 'host-secret-1')]).toEqual([5, true]);
});

test('a dynamic username is pushed for whoever joins a group or gets a grant, and signs in after a rotation', async () => {
  const dynamic = await addSystemUser('dynamic', { username_same_with_user: true });
  const group = await admin.post('/users/groups/', { name: 'ops' });
  const grant = (name: string, members: object) =>
    admin.post('/perms/asset-permissions/', { name, system_users: [dynamic.id], ...members });
  await grant('group', { user_groups: [group.id], nodes: web.nodes });
  await server.tick();
  expect(await pushes()).toBe(0);

  host.addUser('local', 'Local-1');
  for (const name of ['mia', 'local']) await admin.post('/users/users/', newUser(name, { groups: [group.id] }));
  await server.tick();
  const hash = host.run('getent shadow mia');
  await grant('direct', { users: [(await admin.post('/users/users/', newUser('noor'))).id], assets: [web.id] });
  await server.tick();
  await server.tick();
  expect([await pushes(), host.run('getent shadow mia')]).toEqual([2, hash]);
  expect(await whoAmI('noor', dynamic)).toContain('  noor\n');
  expect([await accepts('local', 'Local-1'), (await linkOf(web, dynamic)).push_foreign]).toEqual([true, ['local']]);

  host.addUser('late', 'Late-1');
  await admin.post('/users/users/', newUser('late', { groups: [group.id] }));
  await takeOver(web, dynamic);
  expect([await accepts('local', 'host-secret-1'), await accepts('late', 'Late-1')]).toEqual([true, true]);

  await rotate('mia', web);
  expect(await whoAmI('mia', dynamic)).toContain('  mia\n');
  await rotate('root', web);
  await admin.post('/users/users/', newUser('root', { groups: [group.id] }));
  expect(await whoAmI('root', dynamic)).toContain('did not accept the password or key of root');
});

test('a gateway signs in with the secret of its account, also when the asset for it is gone', async () => {
  const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
  host.addUser('jump', 'Jump-1');
  const door = { name: 'door', ip: '127.0.0.1', port: host.port, username: 'jump', password: 'Jump-1', domain };
  const gateway = await admin.post('/assets/gateways/', door);
  const inside = await addAsset('inside', { domain });
  await rotate('jump', inside);
  await admin.delete(`/assets/assets/${inside.id}/`);
  expect(await admin.get('/gatehouse/retired-accounts/?username=jump')).toEqual([]);
  for (const ip of ['127.0.0.1', 'localhost']) {
    await admin.patch(`/assets/gateways/${gateway.id}/`, { ip });
    expect(await admin.post(`/assets/gateways/${gateway.id}/test-connective/`, {})).toBe('ok');
  }
});
