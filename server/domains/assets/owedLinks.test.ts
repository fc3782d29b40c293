import { createTestServer, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { MOST_LINKS_AT_ONCE } from './linking';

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
