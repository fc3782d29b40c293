import { createTestServer, newAsset, type TestServer } from '@testing/server';

let server: TestServer;
beforeEach(async () => (server = await createTestServer()));

const hostnames = async (query = '') =>
  (await server.admin.get(`/assets/assets/?${query}`)).map(({ hostname }) => hostname);

test('a negated filter gives exactly the rows that the filter leaves out, also those with a null', async () => {
  const { admin } = server;
  const domain = await admin.post('/assets/domains/', { name: 'dmz' });
  await admin.post('/assets/assets/', [
    newAsset('cache', { is_active: false }),
    newAsset('db', { domain: domain.id }),
    newAsset('web'),
  ]);
  expect(await hostnames(`domain_id__not=${domain.id}`)).toEqual(['cache', 'web']);
  expect(await hostnames('is_active__not=true')).toEqual(['cache']);
  expect(await hostnames('hostname__not=WEB&is_active=true')).toEqual(['db']);
  expect(await hostnames('search__not=web+cache')).toEqual(['db']);
  expect(await hostnames('hostname__not=')).toHaveLength(3);
  expect((await admin.send('GET', '/assets/assets/?colour__not=red')).status).toBe(400);
  expect((await admin.send('GET', '/assets/assets/?is_active__not=perhaps')).status).toBe(400);
  expect((await admin.send('DELETE', '/assets/assets/?ids__not=none')).status).toBe(400);
  const other = await admin.post('/orgs/orgs/', { name: 'Other' });
  expect(await admin.in(other.id).get('/assets/assets/?hostname__not=web')).toEqual([]);
});
