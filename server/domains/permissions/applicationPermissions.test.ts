import { createTestServer, newSystemUser, type TestServer } from '@testing/server';
import { MOST_NEW_ACCOUNTS } from './applicationPermissions';

const RULES = '/perms/application-permissions/';
const KIND = { category: 'db', type: 'mysql' };

let server: TestServer;
beforeEach(async () => {
  server = await createTestServer();
});
afterEach(() => server.close());

async function many(path: string, length: number, make) {
  const made = await server.admin.post(
    path,
    Array.from({ length }, (_, index) => make(index)),
  );
  return made.map(({ id }) => id);
}

const addApplications = (length: number) =>
  many('/applications/applications/', length, (index) => ({
    name: `db-${index}`,
    ...KIND,
    attrs: { host: '192.0.2.1', port: 3306, database: 'shop' },
  }));
const addSystemUsers = (length: number) =>
  many('/assets/system-users/', length, (index) => newSystemUser(`login-${index}`, { protocol: 'mysql' }));
const accounts = async () =>
  (await server.admin.get('/applications/accounts/')).map(({ username, app_display }) => `${username}@${app_display}`);

test('a member that joins a grant gets its accounts, and those of the others are left as they are', async () => {
  const { admin } = server;
  const [first, second] = await addApplications(2);
  const [one, two] = await addSystemUsers(2);
  const rule = await admin.post(RULES, { name: 'rule', ...KIND, applications: [first], system_users: [one] });
  expect(await accounts()).toEqual(['login-0@db-0']);
  await admin.delete(`/applications/accounts/${(await admin.get('/applications/accounts/'))[0].id}/`);
  const join = (members: string, link: object) =>
    admin.post(`/perms/application-permissions-${members}-relations/`, [{ applicationpermission: rule.id, ...link }]);
  await join('applications', { application: second });
  expect(await accounts()).toEqual(['login-0@db-1']);
  await join('system-users', { systemuser: two });
  expect(await accounts()).toEqual(['login-0@db-1', 'login-1@db-0', 'login-1@db-1']);
});

test('a grant that would make too many accounts at once is refused whole, with the limit', async () => {
  const applications = await addApplications(MOST_NEW_ACCOUNTS / 100 + 1);
  const system_users = await addSystemUsers(100);
  const { status, body } = await server.admin.send('POST', RULES, { name: 'all', ...KIND, applications, system_users });
  expect([status, body]).toEqual([400, { system_users: [expect.stringMatching(/more than 10,?000 new/)] }]);
  expect([await server.admin.get(RULES), await accounts()]).toEqual([[], []]);
});
