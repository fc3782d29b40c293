import { CLEARING } from '@contract/api/metadata';
import { createTestServer, newUser, type TestServer } from '@testing/server';
import { generateKeyPair } from '../../adapters/sshKeys';
import { keysOf } from '../../domains/identity/publicKeys';
import { CATEGORIES } from '../../domains/settings/categories';
import { settingsOf } from '../../domains/settings/values';

let server: TestServer;
beforeAll(async () => (server = await createTestServer()));

const path = (category: string) => `/settings/setting/?category=${category}`;
const stored = (table, id: string): any => server.asSystem((context) => context.unscoped().records(table).get(id));

const SECRET_SETTINGS = Object.entries(CATEGORIES).flatMap(([category, fields]) =>
  Object.keys(fields).flatMap((name) => (fields[name].secret ? [[name, category]] : [])),
);

test.each(SECRET_SETTINGS)('%s is kept by null, and cleared on purpose', async (name, category) => {
  const values = [];
  for (const value of ['hidden', null, CLEARING]) {
    await server.admin.patch(path(category), { [name]: value });
    values.push(server.asSystem(settingsOf)[name]?.reveal());
  }
  expect(values).toEqual(['hidden', 'hidden', undefined]);
});

test('nothing is left half cleared', async () => {
  const refused = async (category: string, values: object) =>
    Object.keys((await server.admin.send('PATCH', path(category), values)).body);
  expect(await refused('basic', { ANNOUNCEMENT: { SUBJECT: 'Tonight', CONTENT: '' } })).toEqual(['ANNOUNCEMENT']);
  expect(await refused('email', { EMAIL_HOST: '127.0.0.1', EMAIL_HOST_USER: '', EMAIL_HOST_PASSWORD: 'x' })).toEqual([
    'EMAIL_HOST_USER',
  ]);
  expect(await refused('ldap', { AUTH_LDAP: true, AUTH_LDAP_SERVER_URI: '' })).toContain('AUTH_LDAP_SERVER_URI');
});

test("a gateway's key goes with all that follows from it, and its password stays", async () => {
  const domain = await server.admin.post('/assets/domains/', { name: 'edge' });
  const secrets = { password: 'kept', private_key: generateKeyPair('jump').private };
  const { id } = await server.admin.post('/assets/gateways/', {
    name: 'jump',
    ip: '127.0.0.1',
    domain: domain.id,
    ...secrets,
  });
  await server.admin.patch(`/assets/gateways/${id}/`, { private_key: CLEARING });
  const { private_key, public_key, key_fingerprint, password } = stored('gateways', id);
  expect([private_key, public_key, key_fingerprint, password.reveal()]).toEqual([null, null, '', 'kept']);
});

test("a user's public key is cleared by an admin, or by its owner", async () => {
  const public_key = generateKeyPair('key').public;
  const user = await server.admin.post('/users/users/', newUser('keyed', { public_key }));
  const keyCount = (id: string) => server.asSystem((context) => keysOf(context, id).length);
  expect(keyCount(user.id)).toBe(1);
  await server.admin.patch(`/users/users/${user.id}/`, { public_key: CLEARING });
  expect(keyCount(user.id)).toBe(0);
  const own = await server.admin.patch('/users/profile/', { public_key });
  expect(keyCount(own.id)).toBe(1);
  await server.admin.patch('/users/profile/', { public_key: CLEARING });
  expect(keyCount(own.id)).toBe(0);
});

test("a remote app's password is cleared", async () => {
  const asset = await server.admin.post('/assets/assets/', { hostname: 'desk', ip: '192.0.2.1', platform: 'Windows' });
  const attrs = { asset: asset.id, chrome_password: 'hidden' };
  const { id } = await server.admin.post('/applications/applications/', {
    name: 'web',
    category: 'remote_app',
    type: 'chrome',
    attrs,
  });
  await server.admin.patch(`/applications/applications/${id}/`, { attrs: { chrome_username: 'me' } });
  expect(stored('applications', id).attrs_password.reveal()).toBe('hidden');
  await server.admin.patch(`/applications/applications/${id}/`, { attrs: { chrome_password: CLEARING } });
  expect(stored('applications', id).attrs_password).toBeNull();
});

test('a system user that signs in automatically can lose its key, but not its last secret', async () => {
  const secrets = { password: 'kept', private_key: generateKeyPair('ops').private };
  const { id } = await server.admin.post('/assets/system-users/', {
    name: 'ops',
    username: 'ops',
    auto_push: false,
    ...secrets,
  });
  const path = `/assets/system-users/${id}/`;
  expect(await server.admin.patch(path, { private_key: CLEARING })).toMatchObject({ ssh_key_fingerprint: '' });
  expect((await server.admin.send('PATCH', path, { password: CLEARING })).status).toBe(400);
  expect(stored('systemUsers', id).password.reveal()).toBe('kept');
});
