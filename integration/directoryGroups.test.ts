import { Attribute, Change, Client } from 'ldapts';
import { startDirectory, SUFFIX } from '@testing/directoryServer';
import { type Caller, createTestServer, newUser, type TestServer } from '@testing/server';

const MAPPINGS = '/gatehouse/group-mappings/';
const DRY_RUN = '/gatehouse/directory/groups/';

const personDn = (uid: string) => `uid=${uid},ou=staff,${SUFFIX}`;
const groupDn = (cn: string) => `cn=${cn},ou=groups,${SUFFIX}`;

let directory: Awaited<ReturnType<typeof startDirectory>>;
let owner: Client;
let server: TestServer;
let shop: Caller;
let group: string;

const addGroup = (cn: string, ...member: string[]) => owner.add(groupDn(cn), { objectClass: 'groupOfNames', member });
const change = (dn: string, operation: 'add' | 'delete', type: string, ...values: string[]) =>
  owner.modify(dn, new Change({ operation, modification: new Attribute({ type, values }) }));
const map = (outside_group: string) => shop.post(MAPPINGS, { source: 'ldap', outside_group, group });
const members = async () =>
  (await shop.get('/users/users/')).flatMap(({ username, groups }) => (groups.includes(group) ? username : [])).sort();
const signIn = (uid: string) => server.signIn(uid, `directory-${uid}`);
const configure = (values: object) => server.admin.patch('/settings/setting/?category=ldap', values);

async function sync(body = {}): Promise<string> {
  const { task } = await server.admin.post('/gatehouse/directory/sync/', body);
  await server.services.background.settled();
  return (await server.admin.get(`/ops/celery/task/${task}/log/`)).data;
}

beforeEach(async () => {
  const eve = { uid: 'eve', more: { memberOf: `CN=Hidden, OU=groups, ${SUFFIX}` } };
  directory = await startDirectory([...['ann', 'bob', 'cat', 'dan'].map((uid) => ({ uid })), eve]);
  owner = new Client({ url: directory.url });
  await owner.bind(`cn=owner,${SUFFIX}`, 'owner-secret-1');
  await owner.add(`ou=groups,${SUFFIX}`, { objectClass: 'organizationalUnit' });
  await addGroup('ops', personDn('ann'), personDn('bob'));
  server = await createTestServer();
  await configure(directory.settings);
  shop = server.admin.in((await server.admin.post('/orgs/orgs/', { name: 'Shop' })).id);
  group = (await shop.post('/users/groups/', { name: 'Operators' })).id;
});
afterEach(async () => {
  await owner.unbind();
  await directory.stop();
});

test.each(['sync', 'sign-in'])(
  'each kind of group gives its members at a %s, nested and in any spelling',
  async (way) => {
    await addGroup('Zürich\\, (nights)', groupDn('ring'), `UID=Ann, OU=Staff, ${SUFFIX}`);
    await addGroup('ring', groupDn('Zürich\\, (nights)'), groupDn('unique'));
    await owner.add(groupDn('unique'), { objectClass: 'groupOfUniqueNames', uniqueMember: personDn('bob') });
    await owner.add(groupDn('posix'), { objectClass: 'posixGroup', gidNumber: '500', memberUid: 'cat' });
    for (const dn of [`CN=zürich\\2C (nights), ou=groups, ${SUFFIX}`, groupDn('posix'), groupDn('hidden')])
      await map(dn);
    if (way === 'sync') await sync();
    else for (const uid of ['ann', 'bob', 'cat', 'dan', 'eve']) await signIn(uid);
    expect(await members()).toEqual(['ann', 'bob', 'cat', 'eve']);
  },
);

test('the dry run changes nothing, removals follow, and a member added by hand stays', async () => {
  const draft = { source: 'ldap', outside_group: groupDn('ops'), group };
  expect((await shop.post(DRY_RUN, draft)).counts).toEqual({ joins: 2, leaves: 0, stays: 0 });
  expect([await members(), await shop.get(MAPPINGS)]).toEqual([[], []]);
  const { id } = await map(groupDn('ops'));
  await sync();
  const [dan] = await server.admin.get('/users/users/?username=dan');
  await shop.post('/users/users/invite/', [{ user: dan.id, role: 'User' }]);
  await shop.post('/users/users-groups-relations/', [{ user: dan.id, usergroup: group }]);
  await shop.post('/users/users/', newUser('local', { groups: [group] }));
  await change(groupDn('ops'), 'add', 'member', personDn('cat'));
  await change(groupDn('ops'), 'delete', 'member', personDn('ann'), personDn('bob'));
  const { changes } = await shop.post(DRY_RUN, { source: 'ldap' });
  expect(changes.map((each) => `${each.change} ${each.user}`).sort()).toEqual([
    'joins cat(cat)',
    'leaves ann(ann)',
    'leaves bob(bob)',
    'stays dan(dan)',
  ]);
  await signIn('ann');
  expect(await members()).toEqual(['bob', 'dan', 'local']);
  expect(await sync()).toContain('1 added, 1 removed');
  expect(await members()).toEqual(['cat', 'dan', 'local']);
  await shop.delete(`${MAPPINGS}${id}/`);
  expect(await members()).toEqual(['dan', 'local']);
});

test('a failed or empty answer, or a group that is not found, removes nobody', async () => {
  await map(groupDn('ops'));
  await sync();
  await owner.modifyDN(groupDn('ops'), 'cn=renamed');
  expect(await sync()).toContain('does not show the group');
  await signIn('ann');
  expect((await shop.post(DRY_RUN, { source: 'ldap' })).warnings).toHaveLength(1);
  await owner.modifyDN(groupDn('renamed'), 'cn=ops');
  for (const fault of [
    { AUTH_LDAP_SEARCH_FILTER: '(&(uid=%(user)s)(cn=nobody))' },
    { AUTH_LDAP_BIND_PASSWORD: 'wrong' },
  ]) {
    await configure(fault);
    await sync();
    expect((await shop.send('POST', DRY_RUN, { source: 'ldap' })).status).toBe(400);
  }
  expect(await members()).toEqual(['ann', 'bob']);
});

test('the last member of a group and a leaver go, and somebody deactivated is not added', async () => {
  await owner.add(groupDn('posix'), { objectClass: 'posixGroup', gidNumber: '500', memberUid: 'cat' });
  await map(groupDn('posix'));
  await map(groupDn('ops'));
  await sync();
  const idOf = async (username: string) => (await server.admin.get(`/users/users/?username=${username}`))[0].id;
  await server.admin.patch(`/users/users/${await idOf('dan')}/`, { is_active: false });
  await change(groupDn('ops'), 'add', 'member', personDn('dan'));
  await change(groupDn('posix'), 'delete', 'memberUid', 'cat');
  await owner.del(personDn('bob'));
  await sync();
  expect(await members()).toEqual(['ann', 'bob']);
  await sync({ deactivate: [await idOf('bob')] });
  expect(await members()).toEqual(['ann']);
  expect((await shop.send('POST', MAPPINGS, { outside_group: 'ops', group })).body.outside_group[0]).toContain(
    'whole DN',
  );
});

test('groups that cannot be read stop neither a sign-in nor a deactivation', async () => {
  await map(groupDn('ops'));
  await sync();
  // Unless it is asked in pages, it refuses to list more than five.
  for (let index = 0; index < 6; index += 1) await addGroup(`more${index}`, personDn('ann'));
  await configure({ AUTH_LDAP_SEARCH_PAGED_SIZE: 0 });
  await owner.del(personDn('dan'));
  await signIn('ann');
  const [dan] = await server.admin.get('/users/users/?username=dan');
  expect(await sync({ deactivate: [dan.id] })).toContain('could not be read');
  expect(await members()).toEqual(['ann', 'bob']);
  expect(await server.admin.get(`/users/users/${dan.id}/`)).toMatchObject({ is_active: false });
});
