import { once } from 'node:events';
import { type AddressInfo, connect as dial, createServer } from 'node:net';
import { storeSettings } from '@server/domains/settings/values';
import { asSystem } from '@server/engine/work/system';
import { createServices } from '@server/installation';
import { openDataFolder } from '@server/storage/dataFolder';
import { startMariaDb, startPostgreSql } from '@testing/databases';
import { logOf, runJob } from '@testing/jobs';
import { type OpenSsh, ROOT_PASSWORD, startOpenSsh } from '@testing/openSsh';
import { freePort, startSilentHost } from '@testing/ports';
import { createTestServer, eventually, newAsset, newSystemUser } from '@testing/server';
import { connect, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const PLANS = '/xpack/change-auth-plan';
const AWKWARD = `a'b"c\\' ; -- $(x) %? \\`;

let host: OpenSsh;
let databases: Record<string, Awaited<ReturnType<typeof startMariaDb | typeof startPostgreSql>>>;

beforeAll(async () => {
  host = await startOpenSsh();
  databases = { mariadb: await startMariaDb(), postgresql: await startPostgreSql() };
});

afterAll(() => Promise.all([host, ...Object.values(databases)].map((each) => each.stop())));

const showSecrets = (context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false });

async function addAppPlan(
  api,
  type: string,
  username: string,
  ports: Record<string, number>,
  values: object,
  domain = null,
) {
  const apps = [];
  for (const [name, port] of Object.entries(ports)) {
    const attrs = { host: '127.0.0.1', port, database: 'postgres' };
    apps.push(
      (
        await api.post('/applications/applications/', {
          name: `${username} ${name}`,
          category: 'db',
          type,
          attrs,
          domain,
        })
      ).id,
    );
  }
  const user = await api.post('/assets/system-users/', newSystemUser(username, { protocol: type }));
  const plan = { name: username, type, apps, system_users: [user.id], is_periodic: false, ...values };
  return { plan: (await api.post(`${PLANS}/app-plan/`, plan)).id };
}

const storedPassword = async (api, username: string) =>
  (
    await api.get(
      `/applications/account-secrets/${(await api.get(`/applications/accounts/?username=${username}`))[0].id}/`,
    )
  ).password;

// MariaDB also stands in for a MySQL application, as the two share their protocol.
test.concurrent.each(['mariadb', 'mysql', 'postgresql'])(
  '%s: changes a password, and names what goes wrong',
  async (type) => {
    const database = databases[type] ?? databases.mariadb;
    const server = await createTestServer();
    const silent = await startSilentHost();
    const { admin } = server;
    const user = `${type}_app`;
    const stranger = `${type}_stranger`;
    server.asSystem(showSecrets);
    const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
    await admin.post('/assets/gateways/', {
      name: 'door',
      ip: '127.0.0.1',
      port: host.port,
      username: 'jump',
      password: 'Jump-1',
      domain,
    });
    host.run('id jump || { useradd jump; echo jump:Jump-1 | chpasswd; }');
    await database.addUser(user, 'host-secret-1');
    await database.addUser(stranger, 'Another-1');

    const run = await addAppPlan(admin, type, user, { main: database.port }, { password: AWKWARD }, domain);
    expect(await runJob(admin, `${PLANS}/app-plan-execution/`, run)).toContain('✓');
    expect(await storedPassword(admin, user)).toBe(AWKWARD);
    expect([await database.accepts(user, AWKWARD), await database.accepts(user, 'host-secret-1')]).toEqual([
      true,
      false,
    ]);
    await admin.patch(`${PLANS}/app-plan/${run.plan}/`, {
      password_strategy: 'random_all',
      password_rules: { length: 8, symbol_set: '#' },
    });
    await runJob(admin, `${PLANS}/app-plan-execution/`, run);
    const drawn = await storedPassword(admin, user);
    expect(drawn).toMatch(/^(?=.*#)[\w#]{8}$/);
    expect(await database.accepts(user, drawn)).toBe(true);

    const ports = { denied: database.port, dead: await freePort(), hanging: silent.port };
    const log = await runJob(
      admin,
      `${PLANS}/app-plan-execution/`,
      await addAppPlan(admin, type, stranger, ports, { password: 'Next-1' }),
    );
    expect(log).toMatch(/denied.* did not accept the password/);
    expect(log).toMatch(/dead.* refused the connection/);
    expect(log).toMatch(/hanging.* did not answer within 10 seconds/);
    await Promise.all([server.close(), silent.stop()]);
  },
);

test('a gateway covers a database without TLS only on its own loopback', async () => {
  const server = await createTestServer();
  const { admin } = server;
  // The gateway alone resolves the name, and Gatehouse cannot know that it leads to loopback.
  server.services.dialOnly = ['*'];
  host.run('echo 127.0.0.1 db.example.test >>/etc/hosts');
  const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
  const door = { name: 'door', ip: '127.0.0.1', port: host.port, username: 'root', password: ROOT_PASSWORD, domain };
  await admin.post('/assets/gateways/', door);
  const { port } = databases.mariadb;
  await databases.mariadb.addUser('beyond', 'host-secret-1');
  const run = await addAppPlan(admin, 'mariadb', 'beyond', { main: port }, { password: 'Next-1' }, domain);
  const [app] = await admin.get('/applications/applications/');
  await admin.patch(`/applications/applications/${app.id}/`, { attrs: { host: 'db.example.test', port } });
  expect(await runJob(admin, `${PLANS}/app-plan-execution/`, run)).toContain(`db.example.test:${port} offers no TLS`);
  expect(databases.mariadb.log()).not.toContain('beyond@');
  await server.close();
});

describe('a server that is killed in the middle of a change', () => {
  const folder = temporaryFolder();
  let gatehouse: Awaited<ReturnType<typeof startGatehouse>>;
  let api: Awaited<ReturnType<typeof connect>>;
  const start = async () => {
    gatehouse = await startGatehouse(['--data', folder]);
    api = await connect(gatehouse.url);
  };
  const hasEnded = async (task: string) => (await api.get(`/gatehouse/jobs/?id=${task}`))[0].date_finished !== null;

  beforeAll(async () => {
    await start();
    await gatehouse.stop();
    const services = createServices(openDataFolder(folder, undefined));
    asSystem(services, showSecrets);
    services.database.close();
    await start();
  });
  afterAll(() => gatehouse.stop());

  test('can still sign in to the host, even as the admin user whose own password it was changing', async () => {
    // PAM halts at the numbered gate until it is told whether to go on.
    host.run(
      `printf '%s\\n' "$1" >/etc/gate; chmod +x /etc/gate
      gate='requisite pam_exec.so quiet /etc/gate'
      sed -i "1i auth $gate\\naccount $gate" /etc/pam.d/sshd
      sed -i "1i password $gate" /etc/pam.d/chpasswd; echo "password $gate" >>/etc/pam.d/chpasswd`,
      `#!/bin/sh
      [ -e /run/halt-at ] || exit 0
      echo >>/run/gates
      [ "$(wc -l </run/gates)" = "$(cat /run/halt-at)" ] || exit 0
      rm /run/halt-at; touch /run/halted
      until [ -s /run/go ]; do sleep 0.02; done
      exit "$(cat /run/go)"`,
    );
    const root = await api.post(
      '/assets/system-users/',
      newSystemUser('root', { type: 'admin', password: ROOT_PASSWORD }),
    );
    const asset = await api.post('/assets/assets/', newAsset('host', { ...host.asset, admin_user: root.id }));
    const [account] = await api.get('/assets/accounts/');
    const plan = (
      await api.post(`${PLANS}/plan/`, {
        name: 'root',
        username: 'root',
        assets: [asset.id],
        password_strategy: 'random_all',
      })
    ).id;
    const password = async () => (await api.get(`/assets/account-secrets/${account.id}/`)).password;
    const hash = () => host.run('getent shadow root');

    const steps = [
      ['signing in', 1, 0, false],
      ['signed in', 2, 0, false],
      ['the change never happens', 3, 1, false],
      ['the change happens after the kill', 3, 0, true],
      ['changed, and not yet told', 4, 0, true],
      ['verifying', 5, 0, true],
      ['verified, and not yet told', 6, 0, true],
    ] as const;
    for (const [step, gate, verdict, isChanged] of steps) {
      const before = { password: await password(), hash: hash() };
      host.run('rm -f /run/gates /run/halted /run/go; echo $1 >/run/halt-at', String(gate));
      const { task } = await api.post(`${PLANS}/plan-execution/`, { plan });
      await eventually(() => host.run('test -e /run/halted'));
      await gatehouse.stop('SIGKILL');
      host.run(`echo $1 >/run/go; while pgrep -x 'chpasswd|gate'; do sleep 0.02; done`, String(verdict));
      await start();
      expect(await logOf(api, task)).toContain('Cut short');
      expect([step, await runJob(api, `/assets/assets/${asset.id}/tasks/`, { action: 'test' })]).toEqual([
        step,
        expect.stringContaining('✓ host'),
      ]);
      expect([step, hash() !== before.hash, (await password()) !== before.password]).toEqual([
        step,
        isChanged,
        isChanged,
      ]);
    }
    const [subtask] = await api.get(`${PLANS}/plan-execution-subtask/`);
    expect(subtask).toMatchObject({ is_success: false, reason: expect.stringContaining('Both secrets are kept') });
    expect(await runJob(api, `${PLANS}/plan-execution/`, { plan })).toContain('✓');
  }, 180_000);

  test.each(['mariadb', 'postgresql'])(
    'can still sign in to %s, whichever of its messages was the last',
    async (type) => {
      const database = databases[type];
      const user = `${type}_crashed`;
      await database.addUser(user, 'host-secret-1');
      let left = Infinity;
      let killed = undefined as Promise<void>;
      // The last message still reaches the database, and its answer reaches nobody.
      const relay = createServer((near) => {
        const far = dial(database.port, '127.0.0.1').on('error', () => undefined);
        near.on('error', () => undefined).on('close', () => far.end());
        near.on('data', (chunk) => {
          if ((left -= 1) === 0) killed = gatehouse.stop('SIGKILL');
          far.write(chunk);
        });
        far.on('data', (chunk) => near.write(chunk)).on('close', () => near.destroy());
      }).listen(0, '127.0.0.1');
      await once(relay, 'listening');
      const ports = { relayed: (relay.address() as AddressInfo).port };
      const run = await addAppPlan(api, type, user, ports, { password_strategy: 'random_all' });

      let kills = 0;
      let staleAfterKill = 0;
      for (; ; kills += 1) {
        [left, killed] = [kills + 1, undefined];
        const answer = await api.post(`${PLANS}/app-plan-execution/`, run).catch(() => undefined);
        await eventually(async () => expect(killed ?? (await hasEnded(answer.task))).toBeTruthy());
        left = Infinity;
        if (!killed) break;
        await killed;
        await start();
        if (!(await database.accepts(user, await storedPassword(api, user)))) staleAfterKill += 1;
        expect(await runJob(api, `${PLANS}/app-plan-execution/`, run)).toContain('✓');
        expect(await database.accepts(user, await storedPassword(api, user))).toBe(true);
      }
      // Some kills came after the database had changed, where only the secret that was stored ahead could help.
      expect(staleAfterKill).toBeGreaterThan(0);
      expect(kills).toBeGreaterThan(staleAfterKill);
      relay.close();
    },
    180_000,
  );
});
