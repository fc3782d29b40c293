import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { foldName, sortKey } from '@contract/text/names';
import { createTestServer, newAsset, newUser, PASSWORD, type TestServer } from '@testing/server';
import { createServices, install } from '../../installation';
import { DATABASE_FILE, openDataFolder } from '../../storage/dataFolder';
import { sql } from '../../storage/sql';
import { INDEXED_CHARACTERS } from './derivedTables';
import { KEY_RULES } from './nameKeys';
import { asSystem } from '../work/system';

const namesIn = (rows: any[], field = 'hostname') => rows.map((row) => row[field]);

describe('through the API', () => {
  let server: TestServer;
  beforeEach(async () => (server = await createTestServer()));
  afterEach(() => jest.restoreAllMocks());

  test('names and addresses sort by number in lists, trees, suggestions and granted assets', async () => {
    const { admin } = server;
    const hostnames = ['web-2', 'WEB-9', 'web-10', 'web-11', 'web-100'];
    const addresses = ['192.0.2.9', '192.0.2.10', '192.0.2.100', '2001:db8::f', '2001:db8::10'];
    const racks = ['rack-9', 'rack-10'];
    const made = await admin.post(
      '/assets/assets/',
      [4, 2, 0, 3, 1].map((at) => newAsset(hostnames[at], { ip: addresses[at], nodes_display: racks.toReversed() })),
    );
    const pat = await admin.post('/users/users/', newUser('pat'));
    await admin.post('/perms/asset-permissions/', { name: 'all', users: [pat.id], nodes: made[0].nodes });
    const own = await server.signIn('pat');

    for (const list of [
      await admin.get('/assets/assets/'),
      (await admin.get(`/assets/assets/?node_id=${made[0].nodes[0]}&limit=15`)).results,
      await admin.get('/assets/assets/suggestions/?search=web'),
      await own.get('/perms/users/assets/'),
    ])
      expect(namesIn(list)).toEqual(hostnames);
    expect(namesIn(await admin.get('/assets/assets/?order=ip'), 'ip')).toEqual(addresses);
    expect(namesIn(await own.get('/perms/users/assets/?order=-ip'), 'ip')).toEqual(addresses.toReversed());
    const tree = await admin.get('/assets/nodes/children/tree/');
    expect(namesIn(tree, 'name')).toEqual(['Default (5)', 'rack-9 (5)', 'rack-10 (5)']);
    const leaves = await admin.get(`/assets/nodes/children/tree/?assets=1&key=${tree[1].id}`);
    expect(namesIn(leaves, 'name')).toEqual(hostnames);

    await admin.patch(`/assets/assets/${made[0].id}/`, { hostname: 'web-1' });
    const { results } = await admin.get(`/assets/assets/?node_id=${made[0].nodes[0]}&limit=2`);
    expect(namesIn(results)).toEqual(['web-1', 'web-2']);
  });

  test('a column without an index sorts by number too', async () => {
    const filenames = ['dump.9', 'dump.10', 'dump.100'];
    server.asSystem((context) => [1, 2, 0].map((at) => context.records('ftpLogs').insert({ filename: filenames[at] })));
    expect(namesIn(await server.admin.get('/audits/ftp-logs/?order=filename'), 'filename')).toEqual(filenames);
  });

  test('first pages, deep pages, exports and look-ups by name follow an index', async () => {
    const { admin } = server;
    const { database } = server.services;
    const numbers = Array.from({ length: 2600 }, (_, index) => index);
    const hostname = (number: number) => `web-${number}`;
    const ip = (number: number) => `10.0.${number >> 8}.${number & 255}`;
    server.asSystem((context) => {
      const platform = context.records('platforms').first({ name: 'Linux' }).id;
      for (const number of numbers.toReversed()) {
        context.records('assets').insert({ hostname: hostname(number), ip: ip(number), platform });
        context
          .records('users')
          .insert({ name: `P ${number}`, username: `p${number}`, email: `${number}@example.test` });
      }
    });
    const reads = [
      jest.spyOn(database, 'all'),
      jest.spyOn(database, 'lists'),
      jest.spyOn(server.services.readers, 'batches'),
    ];
    /** How SQLite goes about the statements of a request that hold some text. */
    const plansOf = async (path: string, part: string) => {
      for (const read of reads) read.mockClear();
      const body = await admin.get(path);
      const queries = reads.flatMap(({ mock }) => mock.calls.map(([query]) => query as any));
      const chosen = queries.filter((query) => query.text.includes(part));
      const steps = chosen.flatMap((query) => database.all(sql`explain query plan ${query}`));
      return { body, plan: namesIn(steps, 'detail').join('\n') };
    };

    for (const [field, valueOf] of Object.entries({ hostname, ip })) {
      const index = `INDEX assets_keys_by_org_id_${field}_key`;
      for (const offset of [0, 1100, 2500]) {
        const { body, plan } = await plansOf(`/assets/assets/?order=${field}&limit=15&offset=${offset}`, 'as position');
        expect(namesIn(body.results, field)).toEqual(numbers.slice(offset, offset + 15).map(valueOf));
        expect(plan).toContain(`COVERING ${index}`);
        expect(plan).not.toContain('TEMP B-TREE');
      }
      const { body, plan } = await plansOf(`/assets/assets/?order=-${field}&format=csv`, '_key" desc');
      expect(body.match(/web-\d+/g)).toEqual(numbers.map(hostname).reverse());
      expect(plan).toContain(index);
      expect(plan).not.toContain('TEMP B-TREE');
    }
    const sorted = await plansOf('/users/users/?oid=root&order=username&limit=15', 'as position');
    expect(sorted.plan).toContain('INDEX users_keys_by_username_key');
    expect(sorted.plan).not.toContain('TEMP B-TREE');
    const found = await plansOf('/users/users/?oid=root&username=Ｐ77&limit=15', 'as position');
    expect(namesIn(found.body.results, 'username')).toEqual(['p77']);
    expect(found.plan).toContain('users_keys_by_username_key (username_key>? AND username_key<?)');
  });

  test('the text index finds each character that is left to it by its folded form', () => {
    const { database } = server.services;
    const isIndexed = new RegExp(`[${INDEXED_CHARACTERS}]`, 'u');
    const characters = Array.from({ length: 0xd800 }, (_, code) => String.fromCharCode(code)).filter(
      (character) => isIndexed.test(character) && foldName(character) !== character,
    );
    expect(characters.length).toBeGreaterThan(150);
    database.runScript('create virtual table trial using fts5(text, tokenize=trigram)');
    for (const character of characters) database.run(sql`insert into trial values (${`<${character}>`})`);
    const isFound = (character: string) =>
      database.all(sql`select 1 from trial(${`"<${foldName(character)}>"`}) where text = ${`<${character}>`}`).length >
      0;
    expect(characters.filter((character) => !isFound(character))).toEqual([]);
  });
});

describe('beside a program that has none of our functions', () => {
  let folder: string;
  let services: ReturnType<typeof createServices>;
  let plain: Sqlite.Database;
  const groups = () => asSystem(services, (context) => namesIn(context.records('groups').all(), 'name'));
  const copyAs = (name: string) =>
    plain.exec(`create temp table copy as select * from groups limit 1; update copy set id = '${name}', name = '${name}';
      insert into groups select * from copy; drop table copy`);

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
    services = createServices(openDataFolder(folder));
    asSystem(services, (context) => {
      install(context, PASSWORD);
      context.records('groups').erase(sql`1`);
      for (const name of ['team-9', 'team-10']) context.records('groups').create({ name });
    });
    plain = new Sqlite(join(folder, DATABASE_FILE));
  });
  afterEach(() => {
    plain.close();
    services.database.close();
    rmSync(folder, { recursive: true });
  });

  test('it can check and write the file, and the running server puts what it wrote in order', () => {
    plain.exec("update groups set name = 'team-100' where name = 'team-9'");
    copyAs('TEAM-20');
    plain.exec("update users set name = 'Straße'; reindex");
    expect(plain.pragma('integrity_check', { simple: true })).toBe('ok');
    expect(groups()).toEqual(['team-10', 'TEAM-20', 'team-100']);
  });

  test("the server's own plain statements keep the order too, and leave none of its functions in the file", () => {
    services.database.runScript("update groups set name = 'team-100' where name = 'team-9'");
    expect(groups()).toEqual(['team-10', 'team-100']);
    expect(plain.prepare("select name from sqlite_schema where sql like '%sort_key%'").all()).toEqual([]);
  });

  test('the keys of a table that was loaded without its triggers are all worked out again', () => {
    services.database.close();
    plain.exec('drop trigger groups_keys_insert');
    copyAs('team-100');
    services = createServices(openDataFolder(folder));
    expect(groups()).toEqual(['team-9', 'team-10', 'team-100']);
  });
});

test('a change to the keys comes with a new number in KEY_RULES, or stored ones would keep the old order', () => {
  expect([KEY_RULES.split(',')[0], sortKey('/Éß-09 [::1]')]).toEqual([
    'rules 1',
    `\x02ess-19 [:${'a'.repeat(31)}b]\x01/Éß-09 [::1]`,
  ]);
});
