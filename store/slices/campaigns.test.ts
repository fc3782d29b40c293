import { resourceApi } from '@store/resourceApi';
import { operationApi } from '@store/operationApi';
import { addOwnedEstate } from '@testing/campaigns';
import { server, startStore } from '@testing/console';

test('a watched queue follows a decision, and the metadata describes each of its fields', async () => {
  await (await addOwnedEstate(server)).start();
  const app = await startStore();
  const rows = await app.watch('reviewQueue', { decision: 'undecided' });
  const [first, second] = await rows();
  await app.send(operationApi('keepAccess'), { body: { items: [first.id] } });
  expect(await rows()).toEqual([second]);
  const { actions } = await app.store.dispatch(resourceApi('reviewQueue').metadata.initiate({})).unwrap();
  expect(Object.keys(actions.GET)).toEqual(
    expect.arrayContaining(Object.keys(first).filter((name) => !name.endsWith('_display'))),
  );
});
