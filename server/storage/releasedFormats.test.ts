import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { factsOf } from '../domains/trail/verifying/evidence';
import { verifyTrail } from '../domains/trail/verifying/verifier';
import { registerApi } from '../http/api';
import { createHttpServer } from '../http/server';
import { asSystem } from '../engine/work/system';
import { createServices } from '../installation';
import { Database } from './database';
import { openDataFolder } from './dataFolder';
import { MIGRATIONS } from './migrations';
import { restoreBackup } from './restore';
import { sql } from './sql';

// Each fixture is a database as a release left it, holding the demo's made-up data. See docs/architecture.md.
const FIXTURES = join(__dirname, '../../testing/formats');
const KEY = '00'.repeat(32);
const PASSWORD = 'Fixture-password-1';

/** How many assets the release that wrote each one listed for the demo's user. */
const GRANTED_ASSETS = { '1.sqlite.gz': 64, '2.sqlite.gz': 69, '3.sqlite.gz': 69, '4.sqlite.gz': 69 };

const TALLIED_LISTS = {
  ftp_logs: 'audits/ftp-logs',
  operation_logs: 'audits/operate-logs',
  sessions: 'terminal/sessions',
};

/** A tally is rebuilt when its layout changes, so what must last is its sum, which is the same for each span. */
function tallySums(database: Database, name: string) {
  const rows = database.all<{ span?: number; total: number }>(sql`select * from ${sql.ref(name)}`);
  const sums = new Map();
  for (const { span, total } of rows) sums.set(span, (sums.get(span) ?? 0) + total);
  return [...new Set(sums.values())];
}

/** A text index may be rebuilt too, so the tables that hold its pages are left out. */
function rowCounts(database: Database) {
  const tables = database.all<{ name: string }>(
    sql`select name from pragma_table_list where type != 'shadow' and name not like 'sqlite%'`,
  );
  return Object.fromEntries(
    tables.map(({ name }) => [
      name,
      name.endsWith('_tally')
        ? tallySums(database, name)
        : database.all(sql`select count(*) as total from ${sql.ref(name)}`)[0].total,
    ]),
  );
}

test('there is a fixture for every data format, but those that only add empty tables', () => {
  const onlyAdds = (migration: string) =>
    migration.split(';').every((statement) => /^\s*(CREATE (TABLE|INDEX|UNIQUE INDEX) (?!.* AS )|$)/is.test(statement));
  const needed = MIGRATIONS.flatMap((migration, index) =>
    index > 0 && onlyAdds(migration) ? [] : `${index + 1}.sqlite.gz`,
  );
  expect(needed.slice(0, 3)).toEqual(['1.sqlite.gz', '2.sqlite.gz', '3.sqlite.gz']);
  expect(readdirSync(FIXTURES)).toEqual(expect.arrayContaining(needed));
});

const DATABASES = readdirSync(FIXTURES).filter((name) => name.endsWith('.gz'));

test.each(DATABASES)('%s opens whole, and its passwords, secrets and grants still work', async (name) => {
  const work = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const source = join(work, 'source');
  const folder = join(work, 'restored');
  const file = join(source, 'gatehouse.sqlite');
  mkdirSync(source);
  writeFileSync(file, gunzipSync(readFileSync(join(FIXTURES, name))));
  const released = new Database(file);
  const before = rowCounts(released);
  // Its rows have become versions of their accounts' secrets.
  delete before.unconfirmed_secrets;
  // Its rows have become outside identities.
  delete before.open_id_accounts;
  // The sample grants count their days from when the fixture was made.
  const writtenAt = Number(released.all(sql`select max(datetime) as time from operation_logs`)[0].time);
  released.close();
  // A backup as that release made it: not encrypted.
  const archive = pack();
  archive.entry({ name: 'gatehouse.sqlite' }, readFileSync(file));
  const head = join(FIXTURES, name.replace('.sqlite.gz', '.head'));
  if (existsSync(head)) archive.entry({ name: 'trail.head' }, readFileSync(head));
  archive.finalize();
  writeFileSync(join(work, 'backup'), gzipSync(await buffer(archive), { level: 1 }));
  const passphrase = () => Promise.reject(new Error('It asked for a passphrase'));
  await restoreBackup(join(work, 'backup'), folder, { givenKey: KEY, passphrase });

  const services = createServices(openDataFolder(folder, KEY), { clock: () => writtenAt });
  try {
    expect(rowCounts(services.database)).toMatchObject(before);
    expect(services.database.all(sql`pragma foreign_key_check`)).toEqual([]);
    const trail = verifyTrail(services.database, factsOf(services), { withRecordings: false, now: writtenAt });
    expect([trail.faults, trail.rows > 100]).toEqual([[], true]);
    const server = createHttpServer();
    await registerApi(server, services);
    const { token } = (
      await server.inject({
        method: 'POST',
        url: '/api/v1/authentication/auth/',
        payload: { username: 'admin', password: PASSWORD },
      })
    ).json();
    const get = async (path: string) =>
      (await server.inject({ url: `/api/v1/${path}`, headers: { authorization: `Bearer ${token}` } })).json();
    for (const [table, path] of Object.entries(TALLIED_LISTS))
      expect(await get(`${path}/?oid=root&limit=1`)).toMatchObject({ count: before[table] ?? 0 });
    const [user] = await get('users/users/?username=user');
    expect(await get('audits/login-logs/?username=Sample User&limit=1')).toMatchObject({
      results: [{ username: 'user', user_id: user.id }],
    });
    expect(await get(`perms/users/${user.id}/assets/`)).toHaveLength(GRANTED_ASSETS[name]);
    expect(await get('assets/assets/?hostname=shop-prod-web-01')).toMatchObject([
      { ip: '192.0.2.10', protocols: ['ssh/22'], nodes_display: ['/Sample Retail/Production/Web'] },
    ]);
    expect(
      asSystem(services, (context) => context.records('systemUsers').first({ name: 'deploy' }).password.reveal()),
    ).toMatch(/^[\w-]{24,32}$/);
  } finally {
    await services.background.stop();
    services.database.close();
    rmSync(work, { recursive: true });
  }
});
