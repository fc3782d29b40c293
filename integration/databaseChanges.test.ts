import dns from 'node:dns';
import tls from 'node:tls';
import { makeCertificate } from '@testing/certificates';
import { startMariaDb, startPostgreSql } from '@testing/databases';
import { runJob } from '@testing/jobs';
import { seemBeyondLoopback } from '@testing/beyondLoopback';
import { startRelay } from '@testing/ports';
import { createTestServer, newSystemUser, type TestServer } from '@testing/server';

const PLANS = '/xpack/change-auth-plan';
const NAME = 'db.example.test';
const FIRST = 'host-secret-1';

let mariadb: Awaited<ReturnType<typeof startMariaDb>>;
let postgresql: Awaited<ReturnType<typeof startPostgreSql>>;
let server: TestServer;
let admin: TestServer['admin'];
let count = 0;

beforeAll(async () => {
  mariadb = await startMariaDb(makeCertificate(NAME));
  postgresql = await startPostgreSql();
});
afterAll(() => Promise.all([mariadb.stop(), postgresql.stop()]));
beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
  const { lookup } = dns;
  jest.spyOn(dns, 'lookup').mockImplementation((_, options, done) => lookup('127.0.0.1', options, done));
});
afterEach(async () => {
  jest.restoreAllMocks();
  await server.close();
});

const databaseOf = (type: string) => (type === 'mariadb' ? mariadb : postgresql);
const pins = () => admin.get('/gatehouse/host-keys/');

/** A new account, and a way to run a plan on it. */
async function newAccount(type: string, port = databaseOf(type).port) {
  const name = `app${(count += 1)}`;
  await databaseOf(type).addUser(name, FIRST);
  const attrs = { host: NAME, port, database: 'postgres' };
  const app = await admin.post('/applications/applications/', { name, category: 'db', type, attrs });
  const user = await admin.post('/assets/system-users/', newSystemUser(name, { protocol: type }));
  const values = { name, type, apps: [app.id], system_users: [user.id], is_periodic: false, password: FIRST };
  const plan = (await admin.post(`${PLANS}/app-plan/`, values)).id;
  const rotate = async (password = `Next-secret-${(count += 1)}`) => {
    await admin.patch(`${PLANS}/app-plan/${plan}/`, { password });
    return runJob(admin, `${PLANS}/app-plan-execution/`, { plan });
  };
  return { name, rotate };
}

describe.each(['mariadb', 'postgresql'])('%s', (type) => {
  test('pins a self-signed certificate, and does not sign in under another until an admin accepts it', async () => {
    const database = databaseOf(type);
    const first = makeCertificate(NAME);
    const second = makeCertificate(NAME);
    await database.useCertificate(first);
    const { name, rotate } = await newAccount(type);
    expect(await rotate()).toContain('✓');
    expect(await pins()).toMatchObject([{ state: 'pinned', fingerprint: first.fingerprint, hosts: [name] }]);

    await database.useCertificate(second);
    const before = database.log().length;
    expect(await rotate()).toMatch(/certificate of db.example.test:\d+ has changed/);
    expect(database.log().slice(before)).not.toContain(name);
    const [pin] = await pins();
    expect(pin).toMatchObject({ state: 'changed', offered_fingerprint: second.fingerprint });
    await admin.post(`/gatehouse/host-keys/${pin.id}/accept/`, { fingerprint: second.fingerprint });
    expect(await rotate()).toContain('✓');
    expect(database.log().slice(before)).toContain(name);
  });

  test('takes renewals by an authority for the host’s own name, and nothing else in their place', async () => {
    const database = databaseOf(type);
    const authority = makeCertificate('authority');
    // Node reads NODE_EXTRA_CA_CERTS only as it starts.
    const secureContext = tls.createSecureContext({ ca: authority.cert });
    const { connect } = tls;
    const handshakes = jest
      .spyOn(tls, 'connect')
      .mockImplementation((options: any, done: any) => connect({ ...options, secureContext }, done));
    const { rotate } = await newAccount(type);
    for (const certificate of [makeCertificate(NAME, authority), makeCertificate(NAME, authority)]) {
      await database.useCertificate(certificate);
      expect(await rotate()).toContain('✓');
      expect(await pins()).toMatchObject([{ state: 'vouched', fingerprint: certificate.fingerprint }]);
    }
    expect(handshakes.mock.lastCall[0]).toMatchObject({ servername: NAME });
    for (const certificate of [makeCertificate(NAME), makeCertificate('localhost', authority)]) {
      await database.useCertificate(certificate);
      expect(await rotate()).toContain('An authority vouched for');
    }
  });

  test('logs the change, but no password', async () => {
    const database = databaseOf(type);
    const { name, rotate } = await newAccount(type);
    const before = database.log().length;
    expect(await rotate('Logged-secret-密')).toContain('✓');
    expect(await database.accepts(name, 'Logged-secret-密')).toBe(true);
    expect(database.log().slice(before)).toMatch(/PASSWORD (= '\*|'SCRAM-SHA-256\$)/);
    expect(database.log().slice(before)).not.toContain('secret');
  });
});

describe('MariaDB', () => {
  test('rotates an expired password, also on a server that is read-only by default', async () => {
    const { name, rotate } = await newAccount('mariadb');
    await mariadb.query(`ALTER USER ${name} PASSWORD EXPIRE`);
    await mariadb.query('SET GLOBAL disconnect_on_expired_password = ON, GLOBAL tx_read_only = ON');
    expect(await mariadb.accepts(name, FIRST)).toBe(false);
    expect(await rotate('Fresh-secret-1')).toContain('✓');
    expect(await mariadb.accepts(name, 'Fresh-secret-1')).toBe(true);
  });

  test('gives a validation plugin the password only while statements are not logged', async () => {
    const { name, rotate } = await newAccount('mariadb');
    await mariadb.query(`ALTER USER ${name} PASSWORD EXPIRE`);
    await mariadb.query("INSTALL SONAME 'simple_password_check'");
    expect(await rotate('Judged-secret-1')).toContain('would write it to its query log');
    await mariadb.query('SET GLOBAL general_log = OFF');
    expect(await rotate("Judged-'\\-1")).toContain('✓');
    expect(mariadb.log()).not.toContain('Judged');
  });
});

describe('PostgreSQL', () => {
  test('rotates a role that is read-only by default', async () => {
    const { name, rotate } = await newAccount('postgresql');
    await postgresql.query(`ALTER ROLE ${name} SET default_transaction_read_only = on`);
    expect(await rotate()).toContain('✓');
  });

  test('prepares a password as psql does, and refuses one that clients read differently', async () => {
    const { name, rotate } = await newAccount('postgresql');
    for (const password of ['全角Ａ！\u00a0Ⅸ\u00ad-1', 'Smile-😀-1', 'שלום-abc']) {
      expect(await rotate(password)).toContain('✓');
      expect(postgresql.psqlAs(name, password)).toBe(name);
    }
    expect(await rotate('Ａ-😀-1')).toContain('The password was not changed');
    expect(postgresql.psqlAs(name, 'שלום-abc')).toBe(name);
  });

  test('rotates an MD5 password where pg_hba.conf says md5', async () => {
    const { name, rotate } = await newAccount('postgresql');
    await postgresql.query(`SET password_encryption = md5; ALTER ROLE ${name} PASSWORD '${FIRST}'`);
    await postgresql.configure({ method: 'md5' });
    expect(await rotate('Modern-secret-1')).toContain('✓');
    expect(postgresql.psqlAs(name, 'Modern-secret-1')).toBe(name);
  });

  test('that asks for a clear password gets none after dropping TLS, nor beyond loopback', async () => {
    const relay = await startRelay(postgresql.port);
    const { rotate } = await newAccount('postgresql', relay.port);
    expect(await rotate()).toContain('✓');
    await postgresql.configure({ method: 'password', ssl: 'off' });
    expect(await rotate()).toContain('offered TLS before and does not now');
    const [pin] = await pins();
    expect(pin).toMatchObject({ state: 'noTls', is_changed: true });
    expect(
      (await admin.send('POST', `/gatehouse/host-keys/${pin.id}/accept/`, { fingerprint: '' })).status,
    ).toBeGreaterThan(399);
    await admin.delete(`/gatehouse/host-keys/${pin.id}/`);

    const elsewhere = seemBeyondLoopback();
    expect(await rotate()).toContain('offers no TLS');
    expect(relay.heard()).not.toContain('secret');
    elsewhere.mockRestore();
    expect(await rotate()).toContain('✓');
    expect(relay.heard()).toContain('secret');
    relay.stop();
  });
});
