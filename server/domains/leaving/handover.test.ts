import { addOwnedEstate } from '@testing/campaigns';
import { createTestServer } from '@testing/server';

test("Offboard hands an owner's node and review queue to the successor", async () => {
  const server = await createTestServer();
  const { api, olga, oscar, prod, start } = await addOwnedEstate(server);
  await start();
  const queueOf = async (person) => (await person.api.get('/gatehouse/review-queue/')).map(({ id }) => id);
  const hers = await queueOf(olga);
  const his = await queueOf(oscar);
  expect(hers).toHaveLength(2);

  const { handed_over } = await api.post(`/gatehouse/users/${olga.id}/offboarding/`, { successor: oscar.id });
  expect(handed_over.map(({ kind }) => kind).sort()).toEqual(['node', 'review']);
  expect((await queueOf(oscar)).sort()).toEqual([...hers, ...his].sort());
  expect(await api.get(`/gatehouse/nodes/${prod.id}/owners/`)).toMatchObject({ owners: [oscar.id] });
  await server.close();
});
