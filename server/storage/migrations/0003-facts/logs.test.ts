import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { registerApi } from '../../../http/api';
import { createHttpServer } from '../../../http/server';
import { createServices } from '../../../installation';
import { openDataFolder } from '../../dataFolder';

const HOME = '00000000-0000-0000-0000-000000000002';
const DAY = 24 * 60 * 60 * 1000;

let folder: string;
let old: Sqlite.Database;
let services: ReturnType<typeof createServices>;
let now: number;

const one = (query: string, ...values): any =>
  old
    .prepare(query)
    .pluck()
    .get(...values);

/** Adds a row as format 2 wrote it. The table's first row supplies what is not given. */
function add(table: string, values: object) {
  const row = { ...(old.prepare(`select * from ${table}`).get() as object), id: crypto.randomUUID(), ...values };
  old.prepare(`insert into ${table} values (${Object.keys(row).map(() => '?')})`).run(Object.values(row));
}

function logChange(id: string, action: string, resource: string, datetime: number, changes = {}) {
  const entry = { org_id: HOME, user: 'Administrator(admin)', resource_type: 'users', resource_id: id };
  add('operation_logs', { ...entry, action, resource, datetime, changes: JSON.stringify(changes) });
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const file = join(folder, 'gatehouse.sqlite');
  writeFileSync(file, gunzipSync(readFileSync(join(__dirname, '../../../../testing/formats/2.sqlite.gz'))));
  old = new Sqlite(file);
  now = one('select max(datetime) from operation_logs');
});
afterEach(async () => {
  await services.background.stop();
  services.database.close();
  rmSync(folder, { recursive: true });
});

async function upgrade() {
  old.close();
  services = createServices(openDataFolder(folder, '00'.repeat(32)), { clock: () => now + DAY });
  const server = createHttpServer();
  await registerApi(server, services);
  const payload = { username: 'admin', password: 'Fixture-password-1' };
  const { token } = (await server.inject({ method: 'POST', url: '/api/v1/authentication/auth/', payload })).json();
  return async (path: string, query = {}) =>
    (await server.inject({ url: `/api/v1/${path}/`, query, headers: { authorization: `Bearer ${token}` } })).json();
}

test('every entry reads as before, and has the ids of its user, asset and system user', async () => {
  const logs = {
    sessions: 'terminal/sessions',
    commands: 'terminal/commands',
    ftp_logs: 'audits/ftp-logs',
    operation_logs: 'audits/operate-logs',
    password_change_logs: 'audits/password-change-logs',
  };
  const before = Object.keys(logs).map((table) => old.prepare(`select id, user from ${table} order by id`).all());
  const label = 'Sample DBA 2(shop-dba-2)';
  const counts = ['sessions', 'commands', 'ftp_logs'].map((table) => [
    one(`select count(*) from ${table} where user = ?`, label),
    one(`select count(*) from ${table} where asset = 'shop-prod-db-03'`),
  ]);
  const get = await upgrade();
  for (const [index, path] of Object.values(logs).entries()) {
    const rows = await get(path, { oid: 'root' });
    expect(rows.map(({ id, user }) => ({ id, user })).sort((a, b) => (a.id < b.id ? -1 : 1))).toEqual(before[index]);
    const lacksId = (row) => row.user !== 'Gatehouse' && [row.user_id, row.asset_id, row.system_user_id].includes('');
    expect(rows.filter(lacksId)).toEqual([]);
    if (!counts[index]) continue;
    expect(Math.min(...counts[index])).toBeGreaterThan(0);
    const found = [await get(path, { user: 'shop-dba-2' }), await get(path, { asset: 'shop-prod-db-03' })];
    expect(found.map(({ length }) => length)).toEqual(counts[index]);
  }
});

test('the sign-ins of somebody renamed or deleted come back, and none go to a later user of the name', async () => {
  const [renamed, deleted] = ['shop-dba-1', 'shop-dba-2'].map((name) => ({
    id: one('select id from users where username = ?', name),
    signIns: one('select count(*) from login_logs where username = ?', name),
  }));
  old.prepare("update users set username = 'dana' where id = ?").run(renamed.id);
  logChange(renamed.id, 'update', 'Sample DBA 1(dana)', now + 1000, { username: { old: 'shop-dba-1', new: 'dana' } });
  add('login_logs', { username: 'dana', datetime: now + 2000 });
  old.prepare('delete from users where id = ?').run(deleted.id);
  logChange(deleted.id, 'delete', 'Sample DBA 2(shop-dba-2)', now + 3000);
  add('users', { id: 'later', name: 'Sample DBA 2', username: 'shop-dba-2', email: 'later@example.com' });
  add('organisation_members', { user: 'later', org: HOME, role: 'User' });
  logChange('later', 'create', 'Sample DBA 2(shop-dba-2)', now + 4000);
  add('login_logs', { username: 'shop-dba-2', datetime: now + 5000 });
  add('ftp_logs', { org_id: HOME, user: 'Nobody (we know)(nobody)', asset: 'no-such-host' });
  const get = await upgrade();

  const signIns = async (username: string) => (await get('audits/login-logs', { username })).length;
  expect(deleted.signIns).toBeGreaterThan(0);
  expect(await Promise.all(['shop-dba-1', 'dana', deleted.id, 'shop-dba-2'].map(signIns))).toEqual([
    renamed.signIns + 1,
    renamed.signIns + 1,
    deleted.signIns,
    1,
  ]);
  expect(await get('audits/ftp-logs', { user: 'later' })).toEqual([]);
  expect(await get('audits/ftp-logs', { user: 'nobody', asset: 'no-such-host' })).toMatchObject([
    { user: 'Nobody (we know)(nobody)', user_id: '' },
  ]);
  expect((await get(`gatehouse/users/${renamed.id}/changes`)).map(({ resource }) => resource)).toEqual([
    'Sample DBA 1(dana)',
    'Sample DBA 1(shop-dba-1) – Sample Retail (User)',
  ]);
});

test('a command that was held names its reviewer', async () => {
  const { session, timestamp } = old.prepare('select * from commands').get() as any;
  const manager = one("select id from users where username = 'manager'");
  add('commands', { input: 'reboot', outcome: 'approved', timestamp: timestamp + 10 });
  add('tickets', {
    type: 'command_confirm',
    details: JSON.stringify({ apply_from_session_id: session, apply_run_command: 'reboot' }),
    process_map: JSON.stringify([{ decided: { by: manager, name: 'Sample Manager(manager)', time: timestamp } }]),
  });
  const get = await upgrade();
  expect(await get('terminal/commands', { outcome: 'approved' })).toMatchObject([
    { reviewer_id: manager, outcome_display: expect.stringContaining('Sample Manager(manager)') },
  ]);
});

test.each([
  [200, 0],
  [30, 30],
])('with sessions kept for %i days, use is known from %i days back or for all time', async (kept, days) => {
  add('settings', { name: 'TERMINAL_SESSION_KEEP_DURATION', json: String(kept) });
  const pairs = one(
    `select count(*) from (select user_id, asset_id from sessions where org_id = @home
      union select user, asset from batch_command_logs join batch_command_hosts on commandexecution = batch_command_logs.id
      where batch_command_logs.org_id = @home)`,
    { home: HOME },
  );
  const usage = await (await upgrade())('gatehouse/review/usage');
  expect(usage.pairs).toHaveLength(pairs);
  expect(usage.knownSince && Math.round((Date.now() - usage.knownSince) / DAY)).toBe(days);
});
