import { type Caller, createTestServer, newAsset, newUser, type TestServer } from '@testing/server';
import { generateKeyPair } from '../../adapters/sshKeys';

let server: TestServer;
let admin: Caller;
let manager: Caller;
let north;
beforeEach(async () => {
  server = await createTestServer();
  north = await server.admin.post('/orgs/orgs/', { name: 'North' });
  admin = server.admin.in(north.id);
  await admin.post('/users/users/', newUser('manager', { org_roles: ['Admin'] }));
  manager = (await server.signIn('manager')).in(north.id);
});

describe('a write never grants more than its caller holds', () => {
  test('an organisation admin cannot give a system role, and is not offered one', async () => {
    expect((await manager.send('POST', '/users/users/', newUser('pat', { role: 'Admin' }))).body).toHaveProperty(
      'role',
    );
    const { id } = await manager.get('/users/profile/');
    expect((await manager.send('PATCH', '/users/users/', [{ id, role: 'Auditor' }])).status).toBe(400);
    expect(
      (await manager.send('OPTIONS', '/users/users/')).body.actions.POST.role.choices.map(({ value }) => value),
    ).toEqual(['User']);
  });

  test('a profile edit changes neither roles nor groups nor expiry', async () => {
    await admin.post('/users/users/', newUser('pat'));
    const group = await admin.post('/users/groups/', { name: 'ops' });
    const pat = (await server.signIn('pat')).in(north.id);
    const before = await pat.get('/users/profile/');
    const after = await pat.patch('/users/profile/', {
      role: 'Admin',
      org_roles: ['Admin'],
      groups: [group.id],
      date_expired: '2999-01-01T00:00:00Z',
      password: 'Changed-1',
      wecom_id: 'x',
      wechat: 'pat1',
    });
    expect(after).toEqual({ ...before, wechat: 'pat1' });
  });

  test('an organisation admin manages the sign-in of their own people, and cannot list others', async () => {
    const { id } = await manager.post('/users/users/', newUser('pat'));
    await manager.patch(`/users/users/${id}/`, { password: 'Replaced-pass-1' });
    expect((await (await server.signIn('pat', 'Replaced-pass-1')).get('/users/profile/')).id).toBe(id);
    expect((await manager.send('GET', '/users/users/?all=true')).status).toBe(403);
    expect(await admin.get('/users/users/?all=true')).toHaveLength(3);
  });
});

test('admins cannot lock themselves out', async () => {
  const path = `/users/users/${(await server.admin.get('/users/profile/')).id}/`;
  expect((await server.admin.patch(path, { is_active: false })).is_active).toBe(true);
  expect((await server.admin.send('PATCH', path, { role: 'User' })).status).toBe(400);
  expect((await server.admin.send('DELETE', path)).status).toBe(403);
});

test('without mail, a user cannot be created to wait for one', async () => {
  expect(
    (await admin.send('POST', '/users/users/', newUser('pat', { password_strategy: 'email' }))).body,
  ).toHaveProperty('password_strategy');
});

test('leaving an organisation ends access there, and a change of role does not', async () => {
  const user = await admin.post('/users/users/', newUser('pat'));
  const group = await admin.post('/users/groups/', { name: 'ops', users: [user.id] });
  const [direct, inherited] = await admin.post('/assets/assets/', [newAsset('a'), newAsset('b')]);
  await admin.post('/perms/asset-permissions/', [
    { name: 'direct', users: [user.id], assets: [direct.id] },
    { name: 'group', user_groups: [group.id], assets: [inherited.id] },
  ]);
  const pat = await server.signIn('pat');
  await admin.patch(`/users/users/${user.id}/`, { org_roles: ['Auditor'] });
  expect(await pat.get('/perms/users/assets/')).toHaveLength(2);
  await manager.post(`/users/users/${user.id}/remove/`);
  expect(await pat.get('/perms/users/assets/')).toEqual([]);
});

test('bulk removal without a selection removes nobody', async () => {
  await admin.post('/users/users/', newUser('pat'));
  expect((await admin.send('POST', '/users/users/remove/')).status).toBe(400);
  expect(await admin.get('/users/users/')).toHaveLength(2);
});

test('an organisation is deleted only when it is empty, and the refusal says what is left', async () => {
  const label = await admin.post('/assets/labels/', { name: 'env', value: 'prod' });
  const remove = (caller = server.admin) => caller.send('DELETE', `/orgs/orgs/${north.id}/`);
  expect((await remove()).body.detail).toBe('The organisation is not empty. Remove these first: User, Label.');
  expect(await admin.get('/assets/nodes/')).toHaveLength(1);
  await admin.delete(`/assets/labels/${label.id}/`);
  await server.admin.patch(`/orgs/orgs/${north.id}/`, { admins: [] });
  expect([(await remove(admin)).status, (await remove()).status]).toEqual([403, 204]);
});

test('an SSH key is checked, and only its comment and fingerprint come back', async () => {
  const pair = generateKeyPair('laptop');
  for (const public_key of ['ssh-rsa nonsense', pair.private, ''])
    expect((await manager.send('PUT', '/users/profile/public-key/', { public_key })).status).toBe(400);
  expect(await manager.put('/users/profile/public-key/', { public_key: pair.public })).toEqual({
    public_key_comment: 'laptop',
    public_key_hash_md5: expect.stringMatching(/^(\w\w:){15}\w\w$/),
  });
  expect((await manager.get('/core/auth/profile/pubkey/generate/')) as string).toContain('OPENSSH PRIVATE KEY');
  expect((await manager.get('/users/profile/public-key/')).public_key_comment).toBe('manager@gatehouse');
});
