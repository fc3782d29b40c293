import { createTestServer, newAsset, newUser, PASSWORD, type TestServer } from '@testing/server';
import { userValues } from '../../engine/records/operationLog';

let server: TestServer;
let admin: TestServer['admin'];
beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
});
afterEach(() => server.close());

const SIGN_INS = '/audits/login-logs/';
const ON_HOSTS = ['/terminal/sessions/', '/terminal/commands/', '/audits/ftp-logs/'];

/** The count of a page has to agree with the rows of the whole list. */
async function count(path: string, query: Record<string, string>, caller = admin) {
  const address = `${path}?${new URLSearchParams(query)}`;
  const page = await caller.get(`${address}&limit=1`);
  expect(await caller.get(address)).toHaveLength(page.count);
  return page.count;
}

async function signIn(username: string, times: number) {
  for (let done = 0; done < times; done += 1) await server.signIn(username);
}

function work(user, asset) {
  const facts = { ...userValues(user), asset: asset.hostname, asset_id: asset.id };
  server.asSystem((context) => {
    for (const log of ['sessions', 'commands', 'ftpLogs']) context.records(log).insert(facts);
  });
}

test('a person is found by username, name, both or id, and never by a mere prefix', async () => {
  const asAdmin = { org_roles: ['Admin'] };
  const people = await admin.post('/users/users/', [
    newUser('dba-2', { name: 'Élodie (DBA)', ...asAdmin }),
    newUser('dba-20', { name: 'Élodie (DBA) junior', ...asAdmin }),
  ]);
  const web = await admin.post('/assets/assets/', newAsset('web'));
  for (const person of people) {
    work(person, web);
    await (await server.signIn(person.username)).post('/users/groups/', { name: person.username });
  }
  const logs = [...ON_HOSTS, '/audits/operate-logs/', '/audits/password-change-logs/'];
  for (const [path, key] of [...logs.map((path) => [path, 'user']), [SIGN_INS, 'username']]) {
    for (const text of ['dba-2', 'DBA-2', 'élodie (dba)', 'Élodie (DBA)(dba-2)', people[0].id])
      expect(await admin.get(`${path}?${new URLSearchParams({ [key]: text })}`)).toMatchObject([
        { user_id: people[0].id, [key]: key === 'user' ? 'Élodie (DBA)(dba-2)' : 'dba-2' },
      ]);
    for (const text of ['dba', 'Élodie', 'Élodie (DBA)(dba', '%']) expect(await count(path, { [key]: text })).toBe(0);
  }
  expect(await count('/terminal/commands/', { user__not: 'dba-2' })).toBe(1);
  expect(await count('/audits/password-change-logs/', { change_by: 'admin' })).toBe(2);
  expect(await count('/terminal/sessions/', { search: '(DBA)(dba-2)' })).toBe(1);
});

test('a host is found by its name, address or both, also after a rename and a deletion', async () => {
  const user = await admin.post('/users/users/', newUser('ann'));
  const [web, other] = await admin.post('/assets/assets/', [
    newAsset('web-1'),
    newAsset('web-10', { ip: '192.0.2.10' }),
  ]);
  work(user, web);
  work(user, other);
  work(user, await admin.patch(`/assets/assets/${web.id}/`, { hostname: 'shop-1' }));
  await admin.delete(`/assets/assets/${web.id}/`);
  for (const path of ON_HOSTS) {
    for (const asset of ['web-1', 'shop-1', '192.0.2.1', 'web-1(192.0.2.1)'])
      expect((await admin.get(`${path}?asset=${asset}`)).map((row) => row.asset).sort()).toEqual(['shop-1', 'web-1']);
    expect(await count(path, { asset: 'web' })).toBe(0);
  }
  expect(await count('/audits/ftp-logs/', { search: 'shop' })).toBe(2);
  for (const key of ['asset', 'resource']) {
    const changes = await admin.get(`/audits/operate-logs/?${key}=web-1`);
    expect(changes.map(({ action }) => action)).toEqual(['delete', 'update', 'create']);
  }
});

test('sign-ins outlast a rename and a deletion, and a later user of the name inherits none', async () => {
  const { id } = await admin.post('/users/users/', newUser('ann'));
  await signIn('ann', 15);
  await server.anonymous.send('POST', '/authentication/auth/', { username: 'ann', password: `${PASSWORD}x` });
  const expectAll = async (...names: string[]) => {
    for (const name of names)
      for (const key of ['username', 'search']) expect(await count(SIGN_INS, { [key]: name })).toBe(16);
    expect(await count('/audits/password-change-logs/', { user: names[0] })).toBe(1);
  };
  await admin.patch(`/users/users/${id}/`, { username: 'bea' });
  await expectAll('ann', 'bea');
  await admin.delete(`/users/users/${id}/`);
  await expectAll('ann', 'bea');

  const elsewhere = admin.in((await admin.post('/orgs/orgs/', { name: 'Elsewhere' })).id);
  const later = await elsewhere.post('/users/users/', newUser('bea', { name: 'Somebody else' }));
  await signIn('bea', 1);
  expect(await count(SIGN_INS, {}, elsewhere)).toBe(1);
  expect(await count(SIGN_INS, { username: 'bea' })).toBe(16);

  await admin.post('/users/users/invite/', [{ user: later.id, role: 'User' }]);
  await signIn('bea', 2);
  expect(await count(SIGN_INS, { username: 'bea' })).toBe(2);
  expect(await count(SIGN_INS, { username: id })).toBe(16);
  expect(await admin.get('/gatehouse/logged-names/?kind=users&search=bea')).toEqual([
    { id: later.id, value: 'bea', label: 'Somebody else(bea)', is_former: false, is_left_out: false },
    { id, value: id, label: 'ann(bea)', is_former: true, is_left_out: true },
  ]);
});

test('an organisation keeps the sign-ins of a member who has left, and gets no later ones', async () => {
  const { id } = await admin.post('/users/users/', newUser('ann'));
  const elsewhere = admin.in((await admin.post('/orgs/orgs/', { name: 'Elsewhere', users: [id] })).id);
  await signIn('ann', 2);
  await admin.post(`/users/users/${id}/remove/`);
  await elsewhere.patch(`/users/users/${id}/`, { username: 'annette' });
  await signIn('annette', 1);
  expect(await count(SIGN_INS, { username: 'ann' })).toBe(2);
  expect(await count(SIGN_INS, { username: 'ann' }, elsewhere)).toBe(3);
  expect(await admin.get('/gatehouse/logged-names/?kind=users&search=an')).toMatchObject([{ label: 'ann(ann)' }]);
});

test('an entry without an id is found by its names, and an unknown name is the root organisation’s alone', async () => {
  server.asSystem((context) => context.records('commands').insert({ user: 'Gone', username: 'gone-1', asset: 'old' }));
  for (const query of [{ user: 'gone-1' }, { user: 'gone' }, { user: 'Gone(gone-1)' }, { asset: 'OLD' }])
    expect(await count('/terminal/commands/', query)).toBe(1);
  await server.anonymous.send('POST', '/authentication/auth/', { username: 'nobody', password: PASSWORD });
  expect(await count(SIGN_INS, { username: 'nobody' }, admin.in('root'))).toBe(1);
  expect(await count(SIGN_INS, { username: 'nobody' })).toBe(0);
});

test('an account’s history has what was done to it anywhere, less other organisations’ groups', async () => {
  const { id } = await admin.post('/users/users/', newUser('ann'));
  const elsewhere = admin.in((await admin.post('/orgs/orgs/', { name: 'Elsewhere', users: [id] })).id);
  const secret = await elsewhere.post('/users/groups/', { name: 'merger' });
  await elsewhere.patch(`/users/users/${id}/`, { name: 'Ann B', groups: [secret.id] });
  await admin.post('/users/groups/', { name: 'ops', users: [id] });
  await admin.post('/users/groups/', { name: 'unrelated' });
  await admin.in('root').patch(`/users/users/${id}/`, { is_active: false });
  const history = await admin.get(`/gatehouse/users/${id}/changes/`);
  expect(history.map(({ action, resource }) => `${action} ${resource}`)).toEqual([
    'update Ann B(ann)',
    'create ops',
    'update Ann B(ann)',
    'create ann(ann) – Default (User)',
    'create ann(ann)',
  ]);
  expect(history[0].changes).toMatchObject({ is_active: { new: 'false' } });
  expect(JSON.stringify(history)).not.toMatch(/merger|Elsewhere/);
});

test('a filter that is given twice is refused, since one of the two would be dropped', async () => {
  expect(await admin.send('GET', '/terminal/commands/?input=rm&input=uptime')).toMatchObject({
    status: 400,
    body: { input: [expect.stringContaining('once')] },
  });
  expect((await admin.send('GET', '/terminal/commands/?input=rm&input=rm')).status).toBe(200);
});
