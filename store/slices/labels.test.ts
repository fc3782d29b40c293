// The shortest whole example of a slice test. To test another resource, copy this file and change the names.
// `server` is a real embedded server that this file has to itself.
import { server, type StartedStore, startStore } from '@testing/console';
import { resourceApi } from '../resourceApi';

let app: StartedStore;
beforeEach(async () => {
  app = await startStore();
});

test('metadata says which fields a form needs', async () => {
  const { actions } = await app.store.dispatch(resourceApi('labels').metadata.initiate({})).unwrap();
  expect(actions.POST.name).toMatchObject({ type: 'string', required: true, max_length: 128 });
});

test('a list on screen follows each write', async () => {
  const rows = await app.watch('labels', { name: 'env' });
  const label = await app.send(resourceApi('labels').create, { body: { name: 'env', value: 'prod' } });
  expect(await rows()).toMatchObject([{ value: 'prod' }]);

  await app.send(resourceApi('labels').save, { id: String(label.id), original: label, changes: { value: 'staging' } });
  expect(await rows()).toMatchObject([{ value: 'staging' }]);

  await app.send(resourceApi('labels').remove, { id: String(label.id) });
  expect(await rows()).toEqual([]);
});

test("a refusal carries the server's field errors", async () => {
  await server.admin.post('/assets/labels/', { name: 'tier', value: 'web' });
  await expect(app.send(resourceApi('labels').create, { body: { name: 'tier', value: 'web' } })).rejects.toEqual({
    status: 400,
    body: { value: ['This is already in use.'] },
  });
});

test('a write to a related resource refreshes the list too', async () => {
  const label = await app.send(resourceApi('labels').create, { body: { name: 'team', value: 'ops' } });
  const rows = await app.watch('labels', { name: 'team' });
  await app.send(resourceApi('assets').create, {
    body: { hostname: 'web', ip: '192.0.2.1', platform: 'Linux', labels: [label.id] },
  });
  expect(await rows()).toMatchObject([{ asset_count: 1 }]);
});
