import { createTestServer, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { sql } from '../../storage/sql';
import { MOST_INHERITED_AT_ONCE } from './inheriting';

const SYSTEM_USERS = 10;
const ASSETS = 900;
const LINKS = SYSTEM_USERS * ASSETS;
const times = (length: number, make) => Array.from({ length }, (_, index) => make(index));

let server: TestServer;
let racks: string[];
beforeEach(async () => {
  server = await createTestServer();
  const { admin } = server;
  const prod = await admin.post('/assets/nodes/', { value: 'prod' });
  racks = [];
  for (const value of ['a', 'b']) racks.push((await admin.post(`/assets/nodes/${prod.id}/children/`, { value })).id);
  const made = await admin.post(
    '/assets/system-users/',
    times(SYSTEM_USERS, (index) => newSystemUser(`login${index}`)),
  );
  await admin.post('/perms/asset-permissions/', {
    name: 'prod',
    nodes: [prod.id],
    system_users: made.map(({ id }) => id),
  });
});
afterEach(() => {
  jest.restoreAllMocks();
  return server.close();
});

const inRacks = () => times(ASSETS, (index) => newAsset(`host-${index}`, { nodes: [racks[index % 2]] }));
const linkCount = () => Number(server.services.database.column(sql`select count(*) from accounts`)[0]);

/** The number of links at each commit, from the one that puts the assets in their racks. */
function watchCommits(): number[] {
  const { database } = server.services;
  const counts = [];
  database.beforeEachCommit('test', () => {
    const [placed] = database.column(sql`select count(*) from node_assets where node in (${sql.join(racks)})`);
    if (Number(placed) >= ASSETS) counts.push(linkCount());
  });
  return counts;
}

test('a large bulk write makes some of its links itself, and is answered once it has them all', async () => {
  const { admin } = server;
  const old = await admin.post('/assets/assets/', newAsset('old', { nodes: [racks[0]] }));
  const unwanted = await admin.get(`/assets/accounts/?asset=${old.id}`);
  await admin.delete(`/assets/accounts/?ids=${unwanted.map(({ id }) => id).join()}`);
  const counts = watchCommits();
  await admin.post('/assets/assets/', [...inRacks(), newAsset('elsewhere')]);
  expect(linkCount()).toBe(LINKS);
  expect(counts[0]).toBeLessThanOrEqual(MOST_INHERITED_AT_ONCE);
  expect(await admin.get(`/assets/accounts/?asset=${old.id}`)).toEqual([]);
});

test('so does a large move', async () => {
  const made = await server.admin.post(
    '/assets/assets/',
    times(ASSETS, (index) => newAsset(`host-${index}`)),
  );
  const counts = watchCommits();
  await server.admin.put(`/assets/nodes/${racks[0]}/assets/replace/`, { assets: made.map(({ id }) => id) });
  expect(linkCount()).toBe(LINKS);
  expect(counts[0]).toBeLessThanOrEqual(MOST_INHERITED_AT_ONCE);
});

test('links that a stop left owing are made in the next minute, once', async () => {
  const stopped = jest.spyOn(server.services.background, 'signal', 'get').mockReturnValue(AbortSignal.abort());
  await server.admin.post('/assets/assets/', inRacks());
  expect(linkCount()).toBeLessThan(LINKS);
  stopped.mockRestore();
  await server.tick();
  expect(linkCount()).toBe(LINKS);
  const [link] = await server.admin.get(`/assets/accounts/?hostname=host-${ASSETS - 1}`);
  await server.admin.delete(`/assets/accounts/${link.id}/`);
  await server.tick();
  expect(linkCount()).toBe(LINKS - 1);
});

test('a large bulk write that is refused leaves no links, and owes none', async () => {
  const answer = await server.admin.send('POST', '/assets/assets/', [...inRacks(), newAsset('HOST-0')]);
  expect(answer.status).toBe(400);
  await server.tick();
  expect(linkCount()).toBe(0);
  expect(server.services.database.all(sql`select * from settings where name like '%OWED'`)).toEqual([]);
});
