import { generateKeyPair } from '@server/adapters/sshKeys';
import { storeSettings } from '@server/domains/settings/values';
import { logOf, runJob } from '@testing/jobs';
import { type OpenSsh, ROOT_PASSWORD, startOpenSsh } from '@testing/openSsh';
import { freePort, startSilentHost } from '@testing/ports';
import { createTestServer, eventually, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';

const AWKWARD = `a'b"c $(touch /tmp/ran) \`touch /tmp/ran\` \\ ;密`;
const PLANS = '/xpack/change-auth-plan';

let host: OpenSsh;
let server: TestServer;
let admin: TestServer['admin'];
let root: any;

beforeAll(async () => {
  [host, server] = [await startOpenSsh(), await createTestServer()];
  ({ admin } = server);
  server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false }));
  root = await addSystemUser('root', { type: 'admin', password: ROOT_PASSWORD });
});

afterAll(async () => {
  await server.close();
  await host.stop();
});

const addSystemUser = (name: string, extra = {}) => admin.post('/assets/system-users/', newSystemUser(name, extra));
const addAsset = (name: string, extra = {}) =>
  admin.post('/assets/assets/', newAsset(name, { ...host.asset, admin_user: root.id, ...extra }));
const link = (asset, user) =>
  admin.post('/assets/accounts/', { asset: asset.id, systemuser: user.id, username: user.username });
const assetTask = (asset, action: string) => runJob(admin, `/assets/assets/${asset.id}/tasks/`, { action });
const userTask = (user, action: string) => runJob(admin, `/assets/system-users/${user.id}/tasks/`, { action });
const secretOf = async (asset, username: string) =>
  admin.get(
    `/assets/account-secrets/${(await admin.get(`/assets/accounts/?asset=${asset.id}&username=${username}`))[0].id}/`,
  );

async function grant(username: string, assets: any[], systemUser) {
  const user = await admin.post('/users/users/', newUser(username));
  const members = { users: [user.id], assets: assets.map(({ id }) => id), system_users: [systemUser.id] };
  await admin.post('/perms/asset-permissions/', { name: username, ...members });
  return server.signIn(username);
}

async function runPlan(values: object) {
  const plan = await admin.post(`${PLANS}/plan/`, { name: String(Math.random()), is_periodic: false, ...values });
  return runJob(admin, `${PLANS}/plan-execution/`, { plan: plan.id });
}

test('tests a host and reads its hardware, directly and through a gateway', async () => {
  const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
  host.addUser('jump', 'Jump-1');
  const door = { ip: '127.0.0.1', username: 'jump', password: 'Jump-1', domain };
  const dead = await admin.post('/assets/gateways/', { ...door, name: 'a dead one', port: await freePort() });
  const gateway = await admin.post('/assets/gateways/', { ...door, name: 'door', port: host.port });
  for (const asset of [await addAsset('near'), await addAsset('far', { domain })]) {
    expect(await assetTask(asset, 'test')).toContain(`✓ ${asset.hostname}`);
    await assetTask(asset, 'refresh');
    expect(await admin.get(`/assets/assets/${asset.id}/`)).toMatchObject({
      connectivity: 'ok',
      os_arch: host.run('uname -m'),
      os: host.run('. /etc/os-release; echo $NAME'),
      cpu_vcpus: Number(host.run('getconf _NPROCESSORS_ONLN')),
      memory: expect.stringMatching(/^[\d.]+ [MGT]$/),
    });
  }
  expect(host.run('grep -c "Accepted password for jump" /var/log/sshd.log')).toBe('2');
  expect(await admin.post(`/assets/gateways/${gateway.id}/test-connective/`, { port: host.port })).toBe('ok');
  expect(await admin.send('POST', `/assets/gateways/${dead.id}/test-connective/`, {})).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining('refused the connection') },
  });

  // The gateway is also the asset `near`, so changing its account must not shut the way to `far`.
  const near = (await admin.get('/assets/assets/?hostname=near'))[0];
  const far = (await admin.get('/assets/assets/?hostname=far'))[0];
  expect(await runPlan({ username: 'jump', assets: [near.id], password_strategy: 'random_all' })).toContain('✓');
  expect(await assetTask(far, 'test')).toContain('✓ far');
});

test('pushes a system user whose values stay text, and gathers it', async () => {
  const asset = await addAsset('pushed');
  const values = { password: AWKWARD, home: `/home/it's $(touch ran)`, system_groups: 'ops, audit', shell: '/bin/sh' };
  const user = await addSystemUser('web.app', { ...values, sudo: '/usr/bin/id\n/bin/true', auto_push: true });
  await link(asset, user);
  expect(await userTask(user, 'test')).toContain('did not accept the password or key of web.app');
  await server.tick();
  expect(await userTask(user, 'test')).toContain('✓ pushed');
  expect(host.run('getent passwd web.app | cut -d: -f6,7; id -Gn web.app')).toBe(
    `${values.home}:/bin/sh\nweb.app ops audit`,
  );
  expect(host.run('su web.app -c "sudo -n id -u"; find /tmp /root /home -name ran')).toBe('0');
  await server.tick();
  const [task] = await admin.get('/ops/tasks/?search=Push');
  expect(task.summary).toEqual({ total: 1, success: 1, failed: 0 });

  await admin.patch(`/assets/system-users/${user.id}/`, { sudo: 'not a rule (', auto_push: false });
  expect(await userTask(user, 'push')).toMatch(/reported an error.*not a rule/);
  expect(host.run('visudo -cq; ls /etc/sudoers.d')).toBe('gatehouse-web-46app');
  await admin.patch(`/assets/system-users/${user.id}/`, { password: 'x\nroot:stolen' });
  expect(await userTask(user, 'push')).toContain('line break');
  const impostor = await addSystemUser('impostor', { username: 'root' });
  await link(asset, impostor);
  expect(await userTask(impostor, 'push')).toContain('leaves it alone');

  const nodes = [(await admin.post(`/assets/nodes/${asset.nodes[0]}/children/`, { value: 'gathered' })).id];
  await admin.patch(`/assets/assets/${asset.id}/`, { nodes });
  const gathering = await admin.post('/xpack/gathered-user/tasks/', { name: 'users', nodes, is_periodic: false });
  const gather = async () => {
    await runJob(admin, '/xpack/gathered-user/task-executions/', { task: gathering.id });
    return Object.fromEntries(
      (await admin.get(`/assets/gathered-users/?asset_id=${asset.id}`)).map((row) => [row.username, row]),
    );
  };
  host.addUser('leaver', 'Leaver-1');
  const login = '[7] [00001] [ts/0] [leaver] [pts/0] [192.0.2.7] [192.0.2.7] [2024-03-01T10:00:00,000000+00:00]';
  host.run('echo "$1" | utmpdump -r >/var/log/wtmp', login);
  const found = await gather();
  expect(found.leaver).toMatchObject({
    present: true,
    ip_last_login: '192.0.2.7',
    date_last_login: expect.stringContaining('2024/03/01'),
  });
  expect(found.daemon).toBeUndefined();
  host.run('userdel leaver');
  expect(await gather()).toMatchObject({ leaver: { present: false }, 'web.app': { present: true } });
});

test('pushes a dynamic system user’s key to each holder, through an privileged user who needs sudo', async () => {
  host.addUser('ops1', 'Ops-1', 'sudo');
  host.addUser('plain', 'Plain-1');
  const asset = await addAsset('sudoed', {
    admin_user: (await addSystemUser('ops1', { type: 'admin', password: 'Ops-1' })).id,
  });
  const dynamic = await addSystemUser('dynamic', {
    username_same_with_user: true,
    password: '',
    auto_generate_key: true,
  });
  const mia = await grant('mia', [asset], dynamic);
  await grant('daemon', [asset], dynamic);
  expect(await userTask(dynamic, 'push')).toContain('daemon is the privileged user or a system account');
  expect(
    await runJob(mia, '/ops/command-executions/', { hosts: [asset.id], run_as: dynamic.id, command: 'whoami' }),
  ).toContain('  mia\n');
  await admin.patch(`/assets/assets/${asset.id}/`, {
    admin_user: (await addSystemUser('plain', { password: 'Plain-1' })).id,
  });
  expect(await userTask(dynamic, 'push')).toContain('plain is not root on this host');
});

test('a batch command streams, reports each host, and ends on the host when it is stopped', async () => {
  const assets = [await addAsset('batch-1'), await addAsset(`batch "2" $(id)`)];
  const runner = await grant('runner', assets, root);
  const body = (command: string) => ({ hosts: assets.map(({ id }) => id), run_as: root.id, command });
  const log = await runJob(
    runner,
    '/ops/command-executions/',
    body(`cat; printf 'out 密\\033[2J\\n'; echo err >&2; exit 3`),
  );
  expect(log).toMatch(/\nbatch "2" \$\(id\)\n( {2}(out 密|err)\n){2}✗ batch "2" \$\(id\): exit status 3\n/);
  expect((await admin.get('/audits/command-execution-logs/?user__username=runner'))[0]).toMatchObject({
    is_finished: true,
    is_success: false,
    result: { 'batch-1': { stderr: 'err\n', rc: 3 } },
  });

  const { id } = await runner.post('/ops/command-executions/', body('echo started; sleep 613; touch /tmp/went-on'));
  const socket = await runner.connect('/ws/ops/tasks/log/');
  socket.send({ task: id });
  await eventually(() =>
    expect(
      socket.frames
        .map(({ message }) => message)
        .join('')
        .match(/ {2}started/g),
    ).toHaveLength(2),
  );
  await runner.post(`/gatehouse/jobs/${id}/stop/`);
  await eventually(() => expect(socket.frames.at(-1).state).toBe('stopped'));
  await eventually(() => expect(host.run('pgrep -x sleep || true; ls /tmp')).toBe(''));
  socket.close();
});

test('a plan creates the account, sets its password and replaces its keys', async () => {
  const asset = await addAsset('planned');
  const base = { username: 'app', assets: [asset.id] };
  expect(await runPlan({ ...base, password: AWKWARD })).toContain('✓ planned · app');
  const account = await secretOf(asset, 'app');
  expect(account).toMatchObject({ password: AWKWARD, systemuser_display: 'app-managed(app)' });
  expect(await runJob(admin, `/assets/accounts/${account.id}/verify/`, { action: 'test' })).toContain('✓');

  const keys = ['foreign', 'first', 'second', 'third'].map(generateKeyPair);
  const setKey = async (index: number, ssh_key_strategy: string) => {
    const values = { is_password: false, is_ssh_key: true, private_key: keys[index].private, ssh_key_strategy };
    expect(await runPlan({ ...base, ...values })).toContain('✓');
    const file = host.run('cat /home/app/.ssh/authorized_keys');
    return keys.flatMap((key, place) => (file.includes(key.public.split(' ')[1]) ? place : []));
  };
  host.run(`su app -c 'mkdir -m 700 ~/.ssh; printf %s "$0" >~/.ssh/authorized_keys' "$1"`, keys[0].public);
  expect(await setKey(1, 'add')).toEqual([0, 1]);
  expect(await setKey(2, 'set_jms')).toEqual([0, 2]);
  expect(await setKey(3, 'set')).toEqual([3]);
  expect(await secretOf(asset, 'app')).toMatchObject({ password: AWKWARD, private_key: keys[3].private });

  // The account's owner must not be able to have root write to somebody else's file.
  host.run('mkdir -p /root/.ssh; touch /root/.ssh/authorized_keys; ln -sf /root/.ssh/authorized_keys /home/app/.ssh/');
  expect(await runPlan({ ...base, is_password: false, is_ssh_key: true, private_key: keys[1].private })).toContain(
    'Permission denied',
  );
  expect(host.run('cat /root/.ssh/authorized_keys; ls /tmp')).toBe('');
});

test('a refused change keeps the old password and can be retried, and an unverifiable one is stored', async () => {
  const asset = await addAsset('stubborn');
  host.addUser('kept', 'host-secret-1');
  await link(asset, await addSystemUser('kept'));
  host.run('cp /etc/pam.d/chpasswd /etc/chpasswd.saved; echo "password required pam_deny.so" >/etc/pam.d/chpasswd');
  expect(await runPlan({ username: 'kept', assets: [asset.id], password_strategy: 'random_one' })).toContain(
    'The host reported an error',
  );
  expect((await secretOf(asset, 'kept')).password).toBe('host-secret-1');
  host.run('mv /etc/chpasswd.saved /etc/pam.d/chpasswd');
  const [subtask] = await admin.get(`${PLANS}/plan-execution-subtask/?search=stubborn`);
  const retry = async () => logOf(admin, (await admin.put(`${PLANS}/plan-execution-subtask/${subtask.id}/`)).task);
  expect(await retry()).toContain('✓');
  expect((await secretOf(asset, 'kept')).password).toHaveLength(30);
  expect((await admin.get(`${PLANS}/plan-execution/`))[0].result_summary).toEqual({ succeed: 1, failed: 0, total: 1 });

  host.run('sed -i "1i auth requisite pam_succeed_if.so user != kept" /etc/pam.d/sshd');
  expect(await runPlan({ username: 'kept', assets: [asset.id], password: 'Console-only-1' })).toContain(
    'was changed and is stored',
  );
  expect((await secretOf(asset, 'kept')).password).toBe('Console-only-1');
});

test('every kind of job names a wrong password, a dead port and a hanging host', async () => {
  const silent = await startSilentHost();
  const wrong = await addSystemUser('wrong', { username: 'root', type: 'admin', password: 'Not-the-password' });
  const nodes = [
    (await admin.post(`/assets/nodes/${(await addAsset('anchor')).nodes[0]}/children/`, { value: 'broken' })).id,
  ];
  const ports = { denied: host.port, dead: await freePort(), hanging: silent.port };
  const assets = [];
  for (const [name, port] of Object.entries(ports))
    assets.push(await addAsset(name, { nodes, admin_user: wrong.id, protocols: [`ssh/${port}`] }));
  const user = await addSystemUser('unlucky');
  const runner = await grant('unlucky', assets, user);
  const gathering = await admin.post('/xpack/gathered-user/tasks/', { name: 'broken', nodes, is_periodic: false });
  const logs = await Promise.all([
    ...['test', 'refresh'].map((action) => runJob(admin, `/assets/nodes/${nodes[0]}/tasks/`, { action })),
    ...['test', 'push'].map((action) => userTask(user, action)),
    runJob(admin, '/xpack/gathered-user/task-executions/', { task: gathering.id }),
    runPlan({ username: 'unlucky', nodes, password_strategy: 'random_all' }),
    runJob(runner, '/ops/command-executions/', { hosts: assets.map(({ id }) => id), run_as: user.id, command: 'id' }),
  ]);
  for (const log of logs) {
    expect(log).toMatch(/✗ denied.* did not accept the password or key/);
    expect(log).toMatch(/✗ dead.* refused the connection/);
    expect(log).toMatch(/✗ hanging.* did not answer within 10 seconds/);
    expect(log).not.toContain('Not-the-password');
  }
  expect((await admin.get(`/assets/assets/?node_id=${nodes[0]}`)).map(({ connectivity }) => connectivity)).toEqual(
    Array(3).fill('failed'),
  );
  await silent.stop();
});

test('a changed host key refuses until an admin accepts that very key', async () => {
  const asset = await addAsset('reinstalled');
  const fingerprint = host.replaceHostKey();
  const attempts = () => host.run('grep -c password /var/log/sshd.log');
  const before = attempts();
  expect(await assetTask(asset, 'test')).toContain('has changed, so nothing was sent');
  expect(attempts()).toBe(before);
  const [key] = await admin.get('/gatehouse/host-keys/?is_changed=true');
  expect(key).toMatchObject({ fingerprint: host.fingerprint, offered_fingerprint: fingerprint });
  const accept = (given: string) =>
    admin.send('POST', `/gatehouse/host-keys/${key.id}/accept/`, { fingerprint: given });
  expect((await accept('SHA256:another')).status).toBe(409);
  expect((await accept(fingerprint)).status).toBe(200);
  expect(await assetTask(asset, 'test')).toContain('✓');
});
