import { createTestServer, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';
import { sql } from '../../storage/sql';
import { MOST_CHANGES } from './bulk';

const ASSETS = '/assets/assets/';
const times = (length: number, make) => Array.from({ length }, (_, index) => make(index));

let server: TestServer;
let root: string;
let systemUsers: string[];
beforeEach(async () => {
  server = await createTestServer();
  root = (await server.admin.get('/assets/nodes/'))[0].id;
  const made = await server.admin.post('/assets/system-users/', [newSystemUser('one'), newSystemUser('two')]);
  systemUsers = made.map(({ id }) => id);
  await server.admin.post('/perms/asset-permissions/', { name: 'all', nodes: [root], system_users: systemUsers });
});
afterEach(() => {
  jest.restoreAllMocks();
  return server.close();
});

const countOf = async (path: string) => (await server.admin.get(`${path}limit=1`)).count;

test('a long bulk write answers with every record in order, and each is linked, logged and found', async () => {
  const names = times(600, (index) => `host-${599 - index}`);
  const made = await server.admin.post(
    ASSETS,
    names.map((name) => newAsset(name)),
  );
  expect(made.map(({ hostname }) => hostname)).toEqual(names);
  expect(made[0]).toEqual(await server.admin.get(`${ASSETS}${made[0].id}/`));
  const links = await server.admin.get('/assets/accounts/');
  expect(new Set(links.map(({ id }) => id)).size).toBe(1200);
  expect(links[0].id).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
  expect(await countOf('/audits/operate-logs/?search=host-59&')).toBe(11);

  await server.admin.patch(
    ASSETS,
    made.map(({ id, hostname }) => ({ id, hostname: hostname.replace('host', 'box') })),
  );
  expect([await countOf(`${ASSETS}?search=host-59&`), await countOf(`${ASSETS}?search=box-59&`)]).toEqual([0, 11]);
  const { database } = server.services;
  expect(database.all(sql`select * from assets_text_queue`)).toEqual([]);
  database.runScript("insert into assets_text (assets_text, rank) values ('integrity-check', 1)");
});

test('what another program writes is found before the text index has it', async () => {
  await server.admin.post(
    ASSETS,
    times(20, (index) => newAsset(`host-${index}`)),
  );
  server.services.database.runScript("update assets set ip = 'far.example.test' where hostname = 'host-7'");
  expect(await server.admin.get(`${ASSETS}?search=far.exam`)).toMatchObject([{ hostname: 'host-7' }]);
});

test('a later item sees what an earlier one changed', async () => {
  const node = await server.admin.post('/assets/nodes/', { value: 'old' });
  const child = await server.admin.post(`/assets/nodes/${node.id}/children/`, { value: 'child' });
  const rows = [
    { values: newAsset('refused', { nodes_display: ['new/rack'], protocols: ['ssh/22'], id: 'no id' }) },
    { values: newAsset('first', { nodes_display: ['new/rack'] }) },
    { values: newAsset('FIRST', { nodes_display: ['other/rack'] }) },
    { values: newAsset('second', { nodes_display: ['other/rack'] }) },
  ];
  const { results } = await server.admin.post('/gatehouse/import/', { resource: 'assets', rows });
  expect(results.map(({ status }) => status)).toEqual([400, 201, 400, 201]);
  expect((await server.admin.get(`${ASSETS}${results[3].id}/`)).nodes_display).toEqual(['/Default/other/rack']);
  const renamed = await server.admin.patch('/assets/nodes/', [
    { id: node.id, value: 'renamed' },
    { id: child.id, value: 'kid' },
  ]);
  expect(renamed[1].full_value).toBe('/Default/renamed/kid');
});

test('new records of one bulk write clash with each other as with stored ones, however far apart', async () => {
  await server.admin.post(ASSETS, newAsset('stored'));
  const id = '0b5f6c1e-7d2a-4c3b-9e8f-1a2b3c4d5e6f';
  const { status, body } = await server.admin.send('POST', ASSETS, [
    ...times(300, (index) => newAsset(`host-${index}`)),
    newAsset('straße', { id }),
    newAsset('STRASSE'),
    newAsset('other', { id: id.toUpperCase() }),
    newAsset('ｈｏｓｔ-0'),
    newAsset('Stored'),
    newAsset('host-00'),
    newAsset('other'),
  ]);
  expect(status).toBe(400);
  expect(body.slice(300).map(Object.keys)).toEqual([[], ['hostname'], ['id'], ['hostname'], ['hostname'], [], []]);
  expect(await countOf(`${ASSETS}?`)).toBe(1);
});

test('each past name is kept once, also when one bulk write gives it up twice', async () => {
  const [one, two] = await server.admin.post(ASSETS, [newAsset('first'), newAsset('other')]);
  await server.admin.patch(
    ASSETS,
    ['second', 'first', 'second', 'first'].map((hostname) => ({ id: one.id, hostname })),
  );
  await server.admin.delete(`${ASSETS}?ids=${one.id},${two.id}`);
  expect(server.services.database.lists(sql`select record, name from past_names order by id`)).toEqual([
    [one.id, 'first'],
    [one.id, 'second'],
    [two.id, 'other'],
  ]);
});

test('a bulk write that proves too large is refused whole, and says how many would fit', async () => {
  let changed = 0;
  jest.spyOn(server.services.database, 'changedRows', 'get').mockImplementation(() => (changed += MOST_CHANGES / 4));
  expect(
    await server.admin.send(
      'POST',
      ASSETS,
      times(10, (index) => newAsset(`host-${index}`)),
    ),
  ).toMatchObject({ status: 413, body: { detail: expect.stringContaining('at most 4 of these') } });
  expect(await countOf(`${ASSETS}?`)).toBe(0);
});

test("a bulk write's passwords are hashed ahead of its transaction, each with a salt of its own", async () => {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would give a copy of the module
  const inTransaction = jest.spyOn(require('@node-rs/argon2'), 'hashSync');
  await server.admin.post('/users/users/', [newUser('ann'), newUser('ben', { org_roles: ['Admin'] })]);
  expect(inTransaction).not.toHaveBeenCalled();
  const hashes = server.services.database.all(sql`select distinct password_hashes from users`);
  expect(hashes).toHaveLength(3);
  await server.signIn('ben');
  const weak = await server.admin.send('POST', '/users/users/', [newUser('cy', { password: 'Password123456!' })]);
  expect(weak.body).toEqual([{ password: [expect.stringContaining('guess')] }]);
  await server.admin.post('/users/users/', newUser('di'));
  expect(inTransaction).toHaveBeenCalledTimes(1);
});

/** Searching by these alone may go through every asset or person of the organisation. */
const BROAD =
  /^SCAN (?!CONSTANT|\w+ VIRTUAL TABLE|\(subquery)|^SEARCH .*\((org_id|systemuser|platform|admin_user|domain|usergroup|org)=\?\)/;
const SMALL_TABLES = /^\w+ (settings|platforms|organisations|system_users|system_user_nodes|\w+_queue)\b/;

test('no statement that a bulk write repeats for each record goes through a large table', async () => {
  const { admin, services } = server;
  const { database } = services;
  const spies = (['all', 'lists', 'column', 'run'] as const).map((method) => jest.spyOn(database, method));
  const MANY = 30;
  const rack = await admin.post('/assets/nodes/', { value: 'rack' });
  const label = await admin.post('/assets/labels/', { name: 'site', value: 'one' });
  const extra = { labels: [label.id], admin_user: systemUsers[0] };
  const assets = await admin.post(
    ASSETS,
    times(MANY, (index) => newAsset(`host-${index}`, extra)),
  );
  const ids = assets.map(({ id }) => id);
  await admin.patch(
    ASSETS,
    ids.map((id, index) => ({ id, hostname: `box-${index}`, ip: `192.0.2.${index}` })),
  );
  await admin.put(`/assets/nodes/${rack.id}/assets/replace/`, { assets: ids });
  const rows = times(MANY, (index) => ({ values: newAsset(`new-${index}`, { nodes_display: [`site/${index}`] }) }));
  await admin.post('/gatehouse/import/', { resource: 'assets', rows });
  const group = await admin.post('/users/groups/', { name: 'team' });
  const outsider = { source: 'ldap', password: undefined, groups: [group.id] };
  const users = await admin.post(
    '/users/users/',
    times(MANY, (index) => newUser(`person-${index}`, outsider)),
  );
  await admin.patch(
    '/users/users/',
    users.map(({ id }) => ({ id, is_active: false })),
  );
  const members = (index) => ({ users: [users[index].id], assets: [ids[index]], system_users: systemUsers });
  await admin.post(
    '/perms/asset-permissions/',
    times(MANY, (index) => ({ name: `rule-${index}`, ...members(index) })),
  );
  await admin.delete(`${ASSETS}?ids=${ids.join()}`);
  await admin.delete(`/users/users/?ids=${users.map(({ id }) => id).join()}`);

  const statements = spies.flatMap(({ mock }) => mock.calls.map(([statement]) => statement));
  const repeated = [...new Map(statements.map((each) => [each.text, each])).values()].filter(
    ({ text }) => statements.filter((other) => other.text === text).length >= MANY,
  );
  expect(repeated.length).toBeGreaterThan(20);
  const broad = repeated.flatMap((statement) =>
    database
      .all<{ detail: string }>(sql`explain query plan ${statement}`)
      .filter(({ detail }) => BROAD.test(detail) && !SMALL_TABLES.test(detail))
      .map(({ detail }) => `${detail}: ${statement.text}`),
  );
  expect(broad).toEqual([]);
});
