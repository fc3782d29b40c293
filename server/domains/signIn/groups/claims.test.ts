import { startIdentityProvider } from '@testing/identityProvider';
import { browserOn, createTestServer, type TestServer } from '@testing/server';

const MAPPINGS = '/gatehouse/group-mappings/';

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let server: TestServer;
let group: string;

beforeAll(async () => {
  provider = await startIdentityProvider('http://localhost');
});
afterAll(() => provider.close());
beforeEach(async () => {
  server = await createTestServer();
  await server.admin.patch('/settings/setting/?category=oidc', provider.settings);
  group = (await server.admin.post('/users/groups/', { name: 'Operators' })).id;
});

async function isMemberAfter(claims: object) {
  await provider.set({ people: { ada: { preferred_username: 'ada', email: 'ada@example.test', ...claims } } });
  const browser = browserOn(server);
  const { headers } = await browser.send('GET', '/core/auth/openid/login/');
  await browser.send('GET', await provider.signIn(String(headers.location), 'ada'));
  expect((await browser.send('GET', '/users/profile/')).body.username).toBe('ada');
  return (await server.admin.get(`/users/groups/${group}/`)).users.length === 1;
}

test('membership follows the claim, and a missing or unusable one removes nobody', async () => {
  await server.admin.post(MAPPINGS, { source: 'openid', outside_group: 'ops', group });
  const steps: [object, boolean][] = [
    [{ groups: ['Ops', 'devops'] }, false],
    [{ groups: ['dev', 'ops'] }, true],
    [{}, true],
    [{ groups: '' }, true],
    [{ groups: [{ name: 'dev' }] }, true],
    [{ groups: ['dev'] }, false],
    [{ groups: 'ops' }, true],
    [{ groups: [] }, false],
  ];
  for (const [claims, isMember] of steps) expect([claims, await isMemberAfter(claims)]).toEqual([claims, isMember]);
});

test('the dry run goes by the last sign-in, and a claim may lie inside another', async () => {
  await isMemberAfter({ groups: ['ops'] });
  const draft = { source: 'openid', outside_group: 'ops', group };
  const dryRun = (body: object) => server.admin.post('/gatehouse/directory/groups/', body);
  expect((await dryRun(draft)).changes).toMatchObject([{ change: 'joins', user: 'ada(ada)', group: 'Operators' }]);
  const nested = { ...draft, claim: 'realm_access.roles' };
  expect(await dryRun(nested)).toMatchObject({ changes: [], warnings: [expect.stringContaining('realm_access')] });
  await server.admin.post(MAPPINGS, nested);
  expect(await isMemberAfter({ realm_access: { roles: ['ops'] } })).toBe(true);
});
