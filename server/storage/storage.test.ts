import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MODELS } from '../domains';
import { createTableScript, schemaOf } from '../engine/models/schema';
import { asSystem } from '../engine/work/system';
import { createServices, install } from '../installation';
import { Database } from './database';
import { openDataFolder } from './dataFolder';
import { migrate } from './migrate';
import { sql } from './sql';
import { Secret } from './vault';

let folder: string;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'gatehouse-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function structureOf(database: Database) {
  const ofModels = sql`from sqlite_schema s where s.type = 'table' and s.name not in ('key_check', 'sqlite_sequence')`;
  return {
    columns: database.all(
      sql`select t.name as "table", c.name, c.type, c."notnull", c.pk from (select s.name ${ofModels}) t, pragma_table_info(t.name) c order by 1, 2`,
    ),
    references: database.all(
      sql`select t.name, k."from", k."table", k.on_delete from (select s.name ${ofModels}) t, pragma_foreign_key_list(t.name) k order by 1, 2`,
    ),
    indexes: database.all(sql`select sql from sqlite_schema where type = 'index' and sql is not null order by name`),
  };
}

test('the migrations arrive at the schema that the models call for; `npm run migration` drafts what is missing', () => {
  const migrated = new Database(':memory:');
  const generated = new Database(':memory:');
  migrate(migrated);
  generated.runScript(schemaOf(MODELS).map(createTableScript).join('\n'));
  expect(structureOf(migrated)).toEqual(structureOf(generated));
});

test('a failing migration leaves the database as it was', () => {
  const database = new Database(':memory:');
  expect(() => migrate(database, ['create table a (x)', 'create table b (x); nonsense'])).toThrow();
  expect(database.formatVersion).toBe(1);
  expect(database.all(sql`select name from sqlite_schema`)).toEqual([{ name: 'a' }]);
});

test('a folder from a newer release is refused', () => {
  const { database } = openDataFolder(folder);
  database.formatVersion += 1;
  database.close();
  expect(() => openDataFolder(folder)).toThrow('a newer Gatehouse wrote it');
});

test('secrets are unreadable on disk, and readable after a restart', () => {
  const first = createServices(openDataFolder(folder));
  asSystem(first, (context) => {
    install(context, 'admin-walnut-gravel-1');
    context
      .records('systemUsers')
      .create({ name: 'deploy', username: 'deploy', password: Secret.of('host-password-1') });
  });
  expect(first.database.all(sql`pragma journal_mode`)).toEqual([{ journal_mode: 'wal' }]);
  for (const name of readdirSync(folder)) {
    expect(readFileSync(join(folder, name), 'latin1')).not.toMatch(/walnut-gravel|host-password-1/);
    expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
  }
  first.database.close();
  const second = createServices(openDataFolder(folder));
  expect(
    asSystem(second, (context) => context.records('systemUsers').first({ name: 'deploy' }).password.reveal()),
  ).toBe('host-password-1');
  expect(
    asSystem(second, (context) => context.records('users').first({ username: 'admin' }).password_hashes[0]),
  ).toMatch(/^\$argon2id\$/);
  second.database.close();
});

test('a wrong or missing key is refused, and no new one takes its place', () => {
  openDataFolder(folder).database.close();
  const key = readFileSync(join(folder, 'secret.key'), 'utf8');
  writeFileSync(join(folder, 'secret.key'), 'ab'.repeat(32));
  expect(() => openDataFolder(folder)).toThrow('not the one that this database was made with');
  rmSync(join(folder, 'secret.key'));
  expect(() => openDataFolder(folder)).toThrow('secret.key is missing');
  openDataFolder(folder, key).database.close();
  expect(readdirSync(folder)).not.toContain('secret.key');
});
