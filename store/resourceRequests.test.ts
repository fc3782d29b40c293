import { server, type StartedStore, startStore, tapRequests } from '@testing/console';
import { resourceApi } from './resourceApi';

const assets = { resource: 'assets' } as const;

let app: StartedStore;
let serial = 0;
beforeEach(async () => {
  app = await startStore();
});

const addAssets = (count: number, values = {}) =>
  server.admin.post(
    '/assets/assets/',
    Array.from({ length: count }, () => ({
      hostname: `host-${(serial += 1)}`,
      ip: '192.0.2.1',
      platform: 'Linux',
      ...values,
    })),
  );

describe('saving', () => {
  test("another admin's change to another field is kept", async () => {
    const [original] = await addAssets(1, { is_active: false });
    await server.admin.patch(`/assets/assets/${original.id}/`, { comment: 'theirs' });
    const saved = await app.send(resourceApi('assets').save, {
      id: original.id,
      original,
      changes: { protocols: ['ssh/2222'] },
    });
    expect(saved).toMatchObject({ comment: 'theirs', protocols: ['ssh/2222'], is_active: false });
  });

  test('a change to the same field stops the save, until the user insists', async () => {
    const [original] = await addAssets(1);
    await server.admin.patch(`/assets/assets/${original.id}/`, { comment: 'theirs' });
    const edit = { original, changes: { comment: 'mine' } };
    await expect(app.send(resourceApi('assets').save, { id: original.id, ...edit })).rejects.toEqual({
      status: 'edited',
      body: { comment: 'theirs' },
    });
    expect((await server.admin.get(`/assets/assets/${original.id}/`)).comment).toBe('theirs');
    expect((await app.send(resourceApi('assets').save, { id: original.id, ...edit, overwrite: true })).comment).toBe(
      'mine',
    );
  });

  test('display values, read-only fields and untouched secrets are not sent', async () => {
    const [original] = await addAssets(1);
    const requests = tapRequests();
    await app.send(resourceApi('assets').save, { id: original.id, original, changes: { comment: 'x' } });
    const sent = Object.keys(requests.find(({ method }) => method === 'PUT').body);
    expect(sent).toEqual(expect.arrayContaining(['hostname', 'nodes', 'is_active']));
    expect(sent.filter((name) => ['nodes_display', 'org_id', 'port', 'protocol'].includes(name))).toEqual([]);
  });

  test('a submitted secret does not stay in the store', async () => {
    await app.send(resourceApi('systemUsers').create, {
      body: { name: 'deploy', username: 'deploy', password: 'host-secret-1' },
    });
    expect(JSON.stringify(app.store.getState())).not.toContain('host-secret-1');
  });
});

describe('bulk delete', () => {
  test("each call names at most 50 records, by spm and by ids, and carries none of the list's query", async () => {
    const ids = (await addAssets(120)).map(({ id }) => id);
    const requests = tapRequests();
    await app.send(resourceApi({ ...assets, parameters: { node_id: 'a-node' } }.resource).removeMany, {
      parameters: { ...assets, parameters: { node_id: 'a-node' } }.parameters,
      ids,
    });
    const queries = requests.filter(({ method }) => method === 'DELETE').map(({ url }) => url.searchParams);
    expect(queries.map((query) => [[...query.keys()], query.get('ids').split(',').length])).toEqual(
      [50, 50, 20].map((count) => [['spm', 'ids'], count]),
    );
    expect(await server.admin.get(`/assets/assets/?ids=${ids.join()}`)).toEqual([]);
  });

  test('a failure says how far it got', async () => {
    const ids = (await addAssets(60)).map(({ id }) => id);
    let deletions = 0;
    tapRequests(({ method }) =>
      method === 'DELETE' && (deletions += 1) === 2 ? Promise.resolve(new Response('', { status: 502 })) : undefined,
    );
    await expect(app.send(resourceApi('assets').removeMany, { ids })).rejects.toMatchObject({ status: 502, done: 50 });
  });

  test('an empty selection, and a relation with a missing end, send nothing', async () => {
    const requests = tapRequests();
    jest.spyOn(console, 'error').mockImplementation(() => {});
    await app.send(resourceApi('assets').removeMany, { ids: [] });
    await expect(
      app.send(resourceApi('groupMembers').removeMatching, { match: { user: 'x', usergroup: '' } }),
    ).rejects.toMatchObject({ message: expect.stringContaining('names no record') });
    await expect(app.send(resourceApi('assets').remove, { id: '' })).rejects.toMatchObject({
      message: expect.stringContaining(':id'),
    });
    expect(requests).toEqual([]);
  });
});
