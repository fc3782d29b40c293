import { createTestServer, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { MOST_LINKS_AT_ONCE } from './owedLinks';

let server: TestServer;
let node: string;
let systemUsers: string[];
beforeEach(async () => {
  server = await createTestServer();
  const place = (hostname: string, path: string) => newAsset(hostname, { nodes_display: [path] });
  const assets = [place('web', 'prod'), place('db', 'prod/data'), place('other', 'test')];
  [node] = (await server.admin.post('/assets/assets/', assets))[0].nodes;
  const made = await server.admin.post('/assets/system-users/', [newSystemUser('one'), newSystemUser('two')]);
  systemUsers = made.map(({ id }) => id);
});
afterEach(() => server.close());

const grant = () =>
  server.admin.post('/perms/asset-permissions/', { name: 'prod', nodes: [node], system_users: systemUsers });
const links = async () =>
  (await server.admin.get('/assets/accounts/')).map(({ hostname, username }) => `${username}@${hostname}`).sort();
const seemHuge = () => server.services.database.runScript(`update subtree_totals set total = ${MOST_LINKS_AT_ONCE}`);
const ALL = ['one@db', 'one@web', 'two@db', 'two@web'];

test('a grant too large to link at once is linked right after it', async () => {
  seemHuge();
  await grant();
  await server.services.background.settled();
  expect(await links()).toEqual(ALL);
});

test('links that a stop left owing are made in the next minute, once, for the system users that are left', async () => {
  seemHuge();
  jest.spyOn(server.services.background, 'alone').mockResolvedValueOnce();
  await grant();
  expect(await links()).toEqual([]);
  await server.admin.delete(`/assets/system-users/${systemUsers[1]}/`);
  await server.tick();
  expect(await links()).toEqual(['one@db', 'one@web']);
  const [first] = await server.admin.get('/assets/accounts/?hostname=db');
  await server.admin.delete(`/assets/accounts/${first.id}/`);
  await server.tick();
  expect(await links()).toEqual(['one@web']);
});

test("an import's refused or rehearsed rows link nothing", async () => {
  await grant();
  const [other] = await server.admin.get('/assets/assets/?hostname=other');
  const rows = [
    { values: newAsset('new', { nodes: [node] }) },
    { id: other.id, values: { hostname: 'web', nodes: [node] } },
  ];
  await server.admin.post('/gatehouse/import/', { resource: 'assets', rows, dry_run: true });
  expect(await links()).toEqual(ALL);
  await server.admin.post('/gatehouse/import/', { resource: 'assets', rows });
  expect(await links()).toEqual([...ALL, 'one@new', 'two@new'].sort());
});

test('a grant that names very many assets and system users leaves their links, and later ones, for afterwards', async () => {
  const { admin } = server;
  const many = async (path: string, length: number, make) =>
    (
      await admin.post(
        path,
        Array.from({ length }, (_, index) => make(`name-${index}`)),
      )
    ).map(({ id }) => id);
  const system_users = await many('/assets/system-users/', 100, newSystemUser);
  const assets = await many('/assets/assets/', MOST_LINKS_AT_ONCE / 100 + 1, newAsset);
  const count = () => server.asSystem((context) => context.unscoped().records('accounts').count());
  const hold = jest.spyOn(server.services.background, 'alone').mockResolvedValue();
  await admin.post('/perms/asset-permissions/', { name: 'named', assets, system_users });
  seemHuge();
  await grant();
  expect(count()).toBe(0);
  hold.mockRestore();
  await server.tick();
  expect(count()).toBe(assets.length * 100 + ALL.length);
});

test('a node whose links take several steps gets them all, and no other node any', async () => {
  const { admin } = server;
  const times = (length: number, make) => Array.from({ length }, (_, index) => make(index));
  await admin.post(
    '/assets/assets/',
    times(200, (index) => newAsset(`host-${index}`, { nodes_display: [index % 2 ? 'prod' : 'test'] })),
  );
  const made = await admin.post(
    '/assets/system-users/',
    times(100, (index) => newSystemUser(`name-${index}`)),
  );
  systemUsers = made.map(({ id }) => id);
  seemHuge();
  await grant();
  await server.services.background.settled();
  const count = async (query: string) => (await admin.get(`/assets/accounts/?limit=1&${query}`)).count;
  expect([await count(''), await count(`node=${node}`)]).toEqual([102 * 100, 102 * 100]);
});

test('a member that joins a grant is linked, and the links of the others are left as they are', async () => {
  const { admin } = server;
  const [db, other, web] = (await admin.get('/assets/assets/')).map(({ id }) => id);
  const [one, two] = systemUsers;
  const rule = await admin.post('/perms/asset-permissions/', { name: 'named', assets: [web], system_users: [one] });
  await admin.delete(`/assets/accounts/${(await admin.get('/assets/accounts/'))[0].id}/`);
  const join = (members: string, link: object) =>
    admin.post(`/perms/asset-permissions-${members}-relations/`, [{ assetpermission: rule.id, ...link }]);
  await admin.patch(`/perms/asset-permissions/${rule.id}/`, { comment: 'no member changes' });
  await join('assets', { asset: other });
  expect(await links()).toEqual(['one@other']);
  await join('nodes', { node: (await admin.get(`/assets/assets/${db}/`)).nodes[0] });
  expect(await links()).toEqual(['one@db', 'one@other']);
  await join('system-users', { systemuser: two });
  expect(await links()).toEqual(['one@db', 'one@other', 'two@db', 'two@other', 'two@web']);
});
