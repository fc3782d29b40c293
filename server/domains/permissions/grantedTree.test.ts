import { createTestServer, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';

const LEVEL = '/perms/users/nodes/children-with-assets/tree/';

let server: TestServer;
let pat;
let deploy: string;
let keys: Record<string, string>;

beforeAll(async () => {
  server = await createTestServer();
  const { admin } = server;
  const place = (hostname: string, path: string) => newAsset(hostname, { nodes_display: [path] });
  const assets = await admin.post('/assets/assets/', [
    place('web', 'prod'),
    place('db', 'prod/data'),
    place('named', 'test'),
    place('secret', 'test'),
    place('hidden', 'other'),
    ...Array.from({ length: 1001 }, (_, index) => place(`farm-${index}`, 'farm')),
  ]);
  const nodes = await admin.get('/assets/nodes/');
  const idOf = (name: string) => nodes.find(({ value }) => value === name).id;
  keys = Object.fromEntries(nodes.map(({ value, key }) => [value, key]));
  const logins = await admin.post('/assets/system-users/', [newSystemUser('deploy'), newSystemUser('farmer')]);
  deploy = logins[0].id;
  const users = [(await admin.post('/users/users/', newUser('pat'))).id];
  await admin.post('/perms/asset-permissions/', [
    { name: 'prod', users, nodes: [idOf('prod')], assets: [assets[2].id], system_users: [deploy] },
    { name: 'farm', users, nodes: [idOf('farm')], system_users: [logins[1].id] },
  ]);
  pat = await server.signIn('pat');
});
afterAll(() => server.close());

const namesAt = async (query: string) => (await pat.get(`${LEVEL}?${query}`)).map(({ name }) => name);

test('a level holds the granted nodes and assets directly in it, for one system user or all', async () => {
  expect(await namesAt('')).toEqual(['Default (1004)']);
  expect(await namesAt(`key=${keys.Default}`)).toEqual(['farm (1001)', 'prod (2)', 'test (1)']);
  expect(await namesAt(`key=${keys.Default}&system_user=${deploy}`)).toEqual(['prod (2)', 'test (1)']);
  expect(await namesAt(`key=${keys.prod}`)).toEqual(['data (1)', 'web']);
  expect(await namesAt(`key=${keys.test}`)).toEqual(['named']);
  expect(await namesAt(`key=${keys.other}`)).toEqual([]);
  expect(await namesAt(`key=${keys.farm}&system_user=${deploy}`)).toEqual([]);
});

test('all below a node comes at once, unless no command could run on that many', async () => {
  const below = `key=${keys.Default}&below=1`;
  expect(await namesAt(`${below}&system_user=${deploy}`)).toEqual([
    'prod (2)',
    'data (1)',
    'test (1)',
    'db',
    'named',
    'web',
  ]);
  expect(await pat.send('GET', `${LEVEL}?${below}`)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining('holds 1004 hosts') },
  });
});

test('the whole tree has each granted asset under its node, however many they are', async () => {
  const tree = await pat.get('/perms/users/nodes-with-assets/tree/');
  const leaves = tree.filter(({ meta }) => meta.type === 'asset');
  expect(leaves).toHaveLength(1004);
  expect(leaves.find(({ name }) => name === 'db').pId).toBe(keys.data);
});

test('of some assets, it names those that a system user is granted on', async () => {
  const assets = await server.admin.get('/assets/assets/?limit=2000');
  const ids = assets.results.filter(({ hostname }) => !/^farm-(?!0$)/.test(hostname)).map(({ id }) => id);
  expect(await namesAt(`ids=${ids}`)).toEqual(['db', 'farm-0', 'named', 'web']);
  expect(await namesAt(`ids=${ids}&system_user=${deploy}`)).toEqual(['db', 'named', 'web']);
});
