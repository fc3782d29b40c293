import { server, type StartedStore, startStore, tapRequests } from '@testing/console';
import { downloadFile } from './files';
import { operationApi } from './operationApi';
import { announceChange } from './refreshing';
import { resourceApi } from './resourceApi';
import { bindSend } from './send';
import { switchOrganisation } from './startUp';

const groups = resourceApi('groups');

let app: StartedStore;
beforeEach(async () => void (app = await startStore()));

test('neither a submitted secret nor an answer stays in the store', async () => {
  const systemUsers = resourceApi('systemUsers');
  const body = { name: 'tangerine', username: 'root', protocol: 'ssh', password: 'Walnut-secret-1' };
  const id = String((await app.send(systemUsers.create, { body })).id);
  await app.send(systemUsers.get, { id });
  await app.send(systemUsers.list);
  await app.send(operationApi('verifyPassword'), { body: { password: 'Walnut-secret-2' } }).catch(() => {});
  const { queries, mutations } = app.store.getState().api;
  expect([queries, mutations]).toEqual([{}, {}]);
  expect(JSON.stringify(app.store.getState())).not.toMatch(/Walnut|tangerine/);
});

test('a read never shares the answer of one that began earlier', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  const requests = tapRequests((request, send) =>
    requests.length === 1 ? send(request).then((answer) => (arrive(), held.then(() => answer))) : undefined,
  );
  const parameters = { name: 'newcomer' };
  const earlier = app.send(groups.list, { parameters });
  await arrived;
  await server.admin.post('/users/groups/', parameters);
  expect((await app.send(groups.list, { parameters })).count).toBe(1);
  release();
  expect((await earlier).count).toBe(0);
});

test('a write refreshes the lists, unless it defers that', async () => {
  const rows = await app.watch('groups', { search: 'bulk' });
  await app.send(groups.create, { body: { name: 'bulk-1' } });
  expect(await rows()).toHaveLength(1);
  await app.send(groups.create, { body: { name: 'bulk-2' }, defersRefresh: true });
  expect(await rows()).toHaveLength(1);
  announceChange(app.store.dispatch, 'groups');
  expect(await rows()).toHaveLength(2);
});

test('a download that finds the sign-in expired asks for a new one', async () => {
  tapRequests(() => Promise.resolve(Response.json({}, { status: 401 })));
  await expect(app.send(downloadFile, { url: '/api/v1/users/groups/' })).rejects.toMatchObject({ status: 401 });
  expect(app.store.getState().viewer.signIn).toBe('expired');
});

test('work under way is finished in its own organisation when the tab switches to another', async () => {
  const first = await server.admin.post('/orgs/orgs/', { name: 'First' });
  const second = await server.admin.post('/orgs/orgs/', { name: 'Second' });
  const original = await server.admin.in(first.id).post('/users/groups/', { name: 'ours' });
  const send = bindSend(app.store.dispatch, first.id);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  tapRequests((request, pass) => (request.url.includes('/groups/') ? held.then(() => pass(request)) : undefined));
  const saving = send(groups.save, { id: original.id, original, changes: { comment: 'saved' } });
  const reading = send(groups.list);
  await app.store.dispatch(switchOrganisation(second.id));
  release();
  expect(app.store.getState().viewer.current.organisation.id).toBe(second.id);
  expect(await saving).toMatchObject({ comment: 'saved', org_id: first.id });
  expect((await reading).results).toMatchObject([{ name: 'ours' }]);
});
