import { createTestServer, type TestServer } from '@testing/server';
import { MOST_STREAMS } from '../../storage/readers';
import { sql } from '../../storage/sql';

const PATH = '/gatehouse/review/estate/';

let server: TestServer;
beforeAll(async () => {
  server = await createTestServer();
});
afterAll(() => server.http.close());

async function whileExportsHoldEveryStream(work: () => Promise<void>) {
  const readers = server.asSystem(({ services }) => services.readers);
  const streams = Array.from({ length: MOST_STREAMS }, () => readers.batches(sql`select 1 union select 2`, 1));
  for (const stream of streams) await stream.next();
  await work().finally(() => Promise.all(streams.map((stream) => stream.return(undefined))));
}

test('an application, its rule and its people have the shapes that access is decided on', async () => {
  const { admin } = server;
  const { id: user } = await admin.get('/users/profile/');
  const { id: host } = await admin.post('/assets/assets/', { hostname: 'jump', ip: '192.0.2.1', platform: 'Windows' });
  const kind = { category: 'remote_app', type: 'chrome' };
  const name = '浏览器 "1"\\';
  const attrs = { asset: host, path: 'chrome.exe' };
  const { id, org_id } = await admin.post('/applications/applications/?type=chrome', { ...kind, name, attrs });
  const account = { name: 'desk', username: 'desk', protocol: 'rdp', login_mode: 'manual' };
  const { id: systemUser } = await admin.post('/assets/system-users/', account);
  const rule = { ...kind, name: 'apps', users: [user], applications: [id], system_users: [systemUser] };
  await admin.post('/perms/application-permissions/', rule);
  await whileExportsHoldEveryStream(async () => {
    expect(await admin.get(`${PATH}?application=${id}`)).toMatchObject({
      people: [{ id: user, username: 'admin', isActive: true, expires: expect.any(Number) }],
      targets: [{ kind: 'application', id, organisation: org_id, name, isActive: true, protocols: ['rdp'], nodes: [] }],
      grants: [{ kind: 'application', actions: 1, users: [user], targets: [id], systemUsers: [systemUser] }],
      nodes: [],
    });
  });
  expect((await admin.get(`${PATH}?user=${user}`)).people).toMatchObject([{ isLockedOut: false }]);
});

test('a snapshot of many batches comes whole, and nothing of it shows in another organisation', async () => {
  const { admin } = server;
  const names = Array.from({ length: 4100 }, (_, index) => `group-${index}`);
  server.asSystem((context) => names.map((name) => context.records('groups').insert({ name })));
  const { groups, people, targets, grants } = await admin.get(PATH);
  expect(groups.map(({ name }) => name)).toEqual(expect.arrayContaining([names[0], names.at(-1)]));
  expect(new Set(groups.filter(({ name }) => name.startsWith('group-')).map(({ id }) => id)).size).toBe(names.length);
  expect([people.length, targets.length, grants.length]).toEqual([1, 2, 1]);

  const other = admin.in((await admin.post('/orgs/orgs/', { name: 'Other' })).id);
  expect(await other.get(PATH)).toMatchObject({ groups: [], targets: [], grants: [], systemUsers: [] });
  for (const { kind, id } of targets) expect((await other.send('GET', `${PATH}?${kind}=${id}`)).status).toBe(404);
});
