import type { ResourceName } from '@contract/endpoints';
import { resourceApi } from '@store/resourceApi';
import { server, type StartedStore, startStore } from './console';
import { sampleOf } from './samples';

export interface Slices {
  /** Records: a body to create, and parameters where the path needs them. */
  records?: Partial<Record<ResourceName, () => [body: object, parameters?: object]>>;
  /** Rows that are only added and removed. */
  links?: Partial<Record<ResourceName, () => object>>;
  /** Read-only lists: the parameters, and a row that has to be there. */
  views?: Partial<Record<ResourceName, () => [parameters: object, row: object]>>;
  /** Resources that fit none of these, and that the calling file tests itself. */
  own?: ResourceName[];
}

const namesIn = (table: object) => Object.keys(table) as ResourceName[];

/** Each slice is generated, so the same tests fit them all. `declared` is a domain's part of `contract/endpoints`. */
export function testSlices(declared: object, { records = {}, links = {}, views = {}, own = [] }: Slices) {
  let app: StartedStore;
  beforeEach(async () => {
    app = await startStore();
  });

  const withRows = [...[records, links, views].flatMap(namesIn), ...own];
  // A plain resource needs no row: its metadata says what to send.
  const plain = namesIn(declared).filter((resource) => !withRows.includes(resource));

  test('every row is for a resource of its own', () => {
    expect([...withRows, ...plain].sort()).toEqual(namesIn(declared).sort());
  });

  for (const resource of [...namesIn(records), ...plain])
    test(`${resource}: a watched list follows create, save and remove, and saving changes the one field`, async () => {
      const [body, parameters] = (records[resource]?.() ?? [await sampleOf(server.admin, resource, 'new')]) as any;
      const slice = resourceApi(resource);
      const rows = await app.watch(resource, parameters);
      const id = String((await app.send(slice.create, { parameters, body: body as Record<string, any> })).id);
      const listed = async () => (await rows()).find((row) => String(row.id) === id);
      expect(await listed()).toBeDefined();

      const original = await app.send(slice.get, { parameters, id });
      await app.send(slice.save, { parameters, id, original, changes: { comment: 'changed' } });
      expect({ ...(await app.send(slice.get, { parameters, id })), date_updated: original.date_updated }).toEqual({
        ...original,
        comment: 'changed',
      });
      expect((await listed()).comment).toBe('changed');

      await app.send(slice.remove, { parameters, id });
      expect(await listed()).toBeUndefined();
    });

  for (const resource of namesIn(links))
    test(`${resource}: a watched list follows create and bulk remove`, async () => {
      const rows = await app.watch(resource);
      const before = await rows();
      const [{ id }] = await app.send(resourceApi(resource).createMany, {
        body: [links[resource]() as Record<string, any>],
      });
      expect(await rows()).toHaveLength(before.length + 1);
      await app.send(resourceApi(resource).removeMany, { ids: [String(id)] });
      expect(await rows()).toEqual(before);
    });

  for (const resource of namesIn(views))
    test(`${resource}: lists its rows, and its metadata describes each of their fields`, async () => {
      const [parameters, row] = views[resource]() as any;
      const { results } = await app.send(resourceApi(resource).list, { parameters: { ...parameters, limit: 100 } });
      expect(results).toContainEqual(expect.objectContaining(row));
      const { actions } = await app.store.dispatch(resourceApi(resource).metadata.initiate({ parameters })).unwrap();
      expect(Object.keys(actions)).toEqual(['GET']);
      expect(Object.keys(actions.GET)).toEqual(expect.arrayContaining(Object.keys(results[0])));
    });
}
