import { utils } from 'ssh2';
import { createTestServer, newUser, type TestServer } from '@testing/server';

const USERS = '/users/users/';
const newKey = (bits: number) => utils.generateKeyPairSync('rsa', { bits }).public;
const outsider = (name: string, values = {}) => newUser(name, { source: 'ldap', password: undefined, ...values });

let server: TestServer;
beforeEach(async () => (server = await createTestServer()));
afterEach(() => server.close());

/** What the server holds about a user, with their own name taken out. */
async function traceOf({ id, username }) {
  const { admin } = server;
  const { org_roles, groups } = await admin.get(`${USERS}${id}/`);
  const memberships = await admin.get(`/orgs/org-member-relation/?user_id=${id}`);
  const entries = await admin.get(`/audits/operate-logs/?search=${username}`);
  const passwords = await admin.get(`/audits/password-change-logs/?user=${id}`);
  const trace = {
    passwordEntries: passwords.length,
    org_roles,
    groups,
    memberships: memberships.map(({ org, role, user_display }) => [org, role, user_display]),
    entries: entries.map(({ action, resource_type, resource }) => [action, resource_type, resource]),
  };
  return JSON.parse(JSON.stringify(trace).replaceAll(username, 'NAME'));
}

test('a user of a bulk write gets the roles, groups and log entries of one who is made alone', async () => {
  const group = await server.admin.post('/users/groups/', { name: 'team' });
  const kinds = [
    {},
    { groups: [group.id] },
    { org_roles: ['Auditor', 'User', 'User'] },
    { org_roles: ['Admin', 'User'], groups: [group.id] },
  ];
  const together = await server.admin.post(
    USERS,
    kinds.map((values, index) => newUser(`bulk${index}`, values)),
  );
  expect(together[3]).toMatchObject({ org_roles: ['Admin', 'User'], groups: [group.id] });
  for (const [index, values] of kinds.entries()) {
    const alone = await traceOf(await server.admin.post(USERS, newUser(`lone${index}`, values)));
    expect(alone.passwordEntries).toBe(1);
    expect(alone.entries).toHaveLength(1 + alone.org_roles.length);
    expect(await traceOf(together[index])).toEqual(alone);
  }
  expect((await server.admin.get(`${USERS}?limit=1`)).count).toBe(9);
});

test('a bulk write names each user who clashes with an earlier one or has a weak key, and keeps nobody', async () => {
  const { status, body } = await server.admin.send('POST', USERS, [
    outsider('ann', { email: 'shared@example.com', public_key: newKey(2048) }),
    ...Array.from({ length: 300 }, (_, index) => outsider(`user${index}`)),
    outsider('ANN'),
    outsider('ben', { email: 'Shared@example.com' }),
    outsider('cy', { public_key: newKey(1024) }),
    outsider('di'),
  ]);
  expect(status).toBe(400);
  expect(body.slice(301).map(Object.keys)).toEqual([['username'], ['email'], ['public_key'], []]);
  expect((await server.admin.get(`${USERS}?limit=1`)).count).toBe(1);
});

test('a key that comes with a bulk write is stored, and a weak one is refused on every way to the main key', async () => {
  await server.admin.post(USERS, [newUser('ann'), newUser('ben', { public_key: newKey(2048) })]);
  const ben = await server.signIn('ben');
  const { id, public_key_hash_md5 } = await ben.get('/users/profile/');
  expect(public_key_hash_md5).not.toBe('');
  const weak = { public_key: newKey(1024) };
  const refusal = { status: 400, body: { public_key: [expect.stringContaining('too weak')] } };
  expect(await ben.send('PATCH', '/users/profile/', weak)).toMatchObject(refusal);
  expect(await ben.send('PUT', '/users/profile/public-key/', weak)).toMatchObject(refusal);
  expect(await server.admin.send('PATCH', `${USERS}${id}/`, weak)).toMatchObject(refusal);
  expect(await ben.get('/users/profile/')).toMatchObject({ public_key_hash_md5 });
});
