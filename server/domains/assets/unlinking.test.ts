import { createTestServer, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { prepareDomains } from '../../engine/work/system';
import { MOST_UNLINKED_AT_ONCE, unlinkAhead } from './unlinking';

const HOSTS = 2501;
const DOOMED = MOST_UNLINKED_AT_ONCE / (HOSTS - 1);

let server: TestServer;
let doomed: string[];

beforeEach(async () => {
  server = await createTestServer();
  const many = (length: number, make) => Array.from({ length }, (_, index) => make(`name-${index}`));
  const [{ nodes }] = await server.admin.post('/assets/assets/', many(HOSTS, newAsset));
  const made = await server.admin.post('/assets/system-users/', many(DOOMED + 1, newSystemUser));
  const system_users = made.map(({ id }) => id);
  await server.admin.post('/perms/asset-permissions/', { name: 'all', nodes, system_users });
  doomed = system_users.slice(1);
});

afterEach(() => server.close());

const links = () => server.asSystem((context) => context.unscoped().records('accounts').count());
const names = async () => (await server.admin.get('/assets/system-users/')).map(({ name }) => name);

test('system users with very many links lose them in turns, and the answer waits for the end', async () => {
  const seen = new Set();
  let answer;
  void server.admin.send('DELETE', `/assets/system-users/?ids=${doomed.join()}`).then((given) => (answer = given));
  // Each step outlasts its turn, however quick the machine is.
  let time = performance.now();
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => (time += 100));
  while (!answer) {
    seen.add(links());
    await new Promise(setImmediate);
  }
  clock.mockRestore();
  expect(seen.size).toBeGreaterThan(10);
  expect([answer.status, links(), await names()]).toEqual([204, HOSTS, ['name-0']]);
});

test('a deletion that a kill cut short is finished at the next start', async () => {
  await unlinkAhead(
    doomed,
    server.asSystem((context) => context.unscoped()),
  );
  expect(await names()).toHaveLength(DOOMED + 1);
  server.asSystem(prepareDomains);
  expect([links(), await names()]).toEqual([HOSTS, ['name-0']]);
});
