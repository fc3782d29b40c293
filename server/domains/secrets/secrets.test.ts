import { createTestServer, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { Secret } from '../../storage/vault';
import { loginFor, passwordsOf } from '../hosts/logins';
import { storeSettings } from '../settings/values';
import { claimOfAssetLink } from './claims';
import { addUnconfirmed, ensureAccount } from './store';

const RETIRED = '/gatehouse/retired-accounts/';

let server: TestServer;
let admin: TestServer['admin'];
let web: any;
let deploy: any;

const needMfa = (SECURITY_VIEW_AUTH_NEED_MFA: boolean) =>
  server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA }));
const addAsset = (name: string, extra = {}) => admin.post('/assets/assets/', newAsset(name, extra));
const addSystemUser = (name: string, extra = {}) => admin.post('/assets/system-users/', newSystemUser(name, extra));
const link = async (asset, user) =>
  (await admin.post('/assets/system-users-assets-relations/', { asset: asset.id, systemuser: user.id })).id;
const type = (id: string, password: string) => admin.patch(`/assets/accounts/${id}/`, { password });
const shown = async (id: string) => (await admin.get(`/assets/account-secrets/${id}/`)).password;
const history = async (path: string) =>
  (await admin.get(`${path}/secrets/`)).versions.map(({ state, secret }) => `${state} ${secret}`);
const retired = async () => (await admin.get(RETIRED)).map(({ name, address }) => `${name} ${address}`);
const loginOf = (asset, user, person?: string): any =>
  server.asSystem((context) =>
    loginFor(context, context.records('assets').get(asset.id), context.records('systemUsers').get(user.id), person),
  );
const tried = (asset, user, person?: string) =>
  passwordsOf(loginOf(asset, user, person)).map((password) => password.reveal());

beforeEach(async () => {
  server = await createTestServer();
  ({ admin } = server);
  needMfa(false);
  web = await addAsset('web');
  deploy = await addSystemUser('deploy', { password: 'shared-1' });
});

afterEach(() => server.close());

test('every link to one username on one machine has one secret, and no other link has it', async () => {
  await type(await link(web, deploy), 'own-1');
  const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
  const twin = await addSystemUser('twin', { username: 'deploy', password: 'shared-2' });
  expect(await shown(await link(await addAsset('alias'), twin))).toBe('own-1');
  for (const [name, extra] of Object.entries({ a: { ip: '192.0.2.2' }, p: { protocols: ['ssh/2222'] }, d: { domain } }))
    expect(await shown(await link(await addAsset(name, extra), deploy))).toBe('shared-1');
  expect(await shown(await link(web, await addSystemUser('upper', { username: 'Deploy' })))).toBe('host-secret-1');
  expect((await admin.get('/assets/account-secrets/?hostname=alias'))[0]).toMatchObject({
    password: 'own-1',
    version: 2,
  });

  admin = admin.in((await admin.post('/orgs/orgs/', { name: 'Elsewhere' })).id);
  expect(await shown(await link(await addAsset('web'), await addSystemUser('deploy')))).toBe('host-secret-1');
});

test.each([
  ['the link', (id) => `/assets/accounts/${id}/`],
  ['the system user', () => `/assets/system-users/${deploy.id}/`],
  ['the asset', () => `/assets/assets/${web.id}/`],
])('deleting %s retires the account, and a new link brings it back', async (_, pathOf) => {
  const id = await link(web, deploy);
  await type(id, 'own-1');
  expect(await retired()).toEqual([]);
  await admin.delete(pathOf(id));
  const [account] = await admin.get(RETIRED);
  expect(account).toMatchObject({ name: 'deploy@web', address: '192.0.2.1', port: 22 });
  expect(await history(RETIRED + account.id)).toEqual(['current own-1', 'earlier shared-1']);
  expect(await shown(await link(await addAsset('again'), await addSystemUser('new', { username: 'deploy' })))).toBe(
    'own-1',
  );
  expect(await retired()).toEqual([]);
  expect((await admin.send('DELETE', `${RETIRED}${account.id}/`)).status).toBe(404);
});

test('a history needs the MFA check and is logged, and only destroying it frees the organisation', async () => {
  const home = admin;
  const { id: organisation } = await admin.post('/orgs/orgs/', { name: 'Elsewhere' });
  admin = admin.in(organisation);
  const asset = await addAsset('far');
  const user = await addSystemUser('ops');
  const id = await link(asset, user);
  await type(id, 'own-1');
  const refusal = async (path: string) => {
    needMfa(true);
    const { body } = await admin.send('GET', path);
    needMfa(false);
    return body.code;
  };
  expect(await refusal(`/gatehouse/accounts/${id}/secrets/`)).toBe('mfa_verify_required');
  await admin.delete(`/assets/assets/${asset.id}/`);
  await admin.delete(`/assets/system-users/${user.id}/`);
  const [account] = await admin.get(RETIRED);
  expect(JSON.stringify(account)).not.toContain('own-1');
  expect(await refusal(`${RETIRED}${account.id}/secrets/`)).toBe('mfa_verify_required');
  await history(RETIRED + account.id);
  expect((await home.send('DELETE', `/orgs/orgs/${organisation}/`)).body.detail).toContain('Stored account');

  await admin.delete(`${RETIRED}${account.id}/`);
  const logged = await admin.get('/audits/operate-logs/?resource=ops@far');
  expect(logged.map(({ action }) => action)).toEqual(['delete', 'view']);
  expect(server.asSystem((context) => context.unscoped().records('secretVersions').count())).toBe(0);
  await home.delete(`/orgs/orgs/${organisation}/`);
});

test('secrets follow an edit of the address, the port or the domain, and the deletion of the domain', async () => {
  const id = await link(web, deploy);
  await type(id, 'own-1');
  server.asSystem((context) => {
    const { account } = claimOfAssetLink(context.records('accounts').get(id), context);
    const secret = { kind: 'password', value: Secret.of('cut-short'), passphrase: null, public_key: null } as const;
    addUnconfirmed(context, ensureAccount(context, account), secret);
  });
  const domain = (await admin.post('/assets/domains/', { name: 'behind' })).id;
  for (const change of [{ ip: '192.0.2.2' }, { protocols: ['rdp/3389', 'ssh/2222'] }, { domain }]) {
    await admin.patch(`/assets/assets/${web.id}/`, change);
    expect(tried(web, deploy)).toEqual(['own-1', 'cut-short', 'shared-1']);
  }
  await type(id, 'own-2');
  await admin.delete(`/assets/domains/${domain}/`);
  expect(await shown(id)).toBe('own-2');
  expect(await admin.get(`${RETIRED}?address=192.0.2.1`)).toMatchObject([{ moved_to: '192.0.2.2:22' }]);
  expect((await admin.get(RETIRED)).map(({ domain_name }) => domain_name).sort()).toEqual(['', '', 'behind']);
});

test('an address that is mistyped as another host’s, and put right, costs neither its secret', async () => {
  const other = await addAsset('other', { ip: '192.0.2.2' });
  const mine = await link(web, deploy);
  const theirs = await link(other, deploy);
  await type(theirs, 'theirs-1');
  server.advanceClock(1000);
  await type(mine, 'mine-1');
  await admin.patch(`/assets/assets/${web.id}/`, { ip: '192.0.2.2' });
  expect(await shown(theirs)).toBe('theirs-1');
  await admin.patch(`/assets/assets/${web.id}/`, { ip: '192.0.2.1' });
  expect([await shown(mine), await shown(theirs)]).toEqual(['mine-1', 'theirs-1']);
});

test('editing a system user leaves an account’s own secret alone, and keeps the one that it replaces', async () => {
  const own = await link(web, deploy);
  const plain = await link(await addAsset('plain', { ip: '192.0.2.2' }), deploy);
  await type(own, 'own-1');
  await admin.patch(`/assets/system-users/${deploy.id}/`, { password: 'shared-2' });
  expect(tried(web, deploy)).toEqual(['own-1', 'shared-2']);
  expect(await history(`/gatehouse/accounts/${plain}`)).toEqual(['current shared-2', 'earlier shared-1']);

  await admin.patch(`/assets/system-users/${deploy.id}/`, { username: 'another' });
  expect([await shown(own), await retired()]).toEqual(['shared-2', ['deploy@web 192.0.2.1']]);
  await admin.patch(`/assets/system-users/${deploy.id}/`, { username: 'deploy' });
  expect([await shown(own), await retired()]).toEqual(['own-1', []]);
});

test('a system user’s secret that has signed in outlives it, and never displaces one stored since', async () => {
  const id = await link(web, deploy);
  const begunBefore = loginOf(web, deploy);
  begunBefore.credentials[0].worked();
  await admin.delete(`/assets/accounts/${id}/`);
  expect(await history(RETIRED + (await admin.get(RETIRED))[0].id)).toEqual(['current shared-1']);

  const again = await link(web, deploy);
  await type(again, 'own-1');
  begunBefore.credentials[0].worked();
  expect(await shown(again)).toBe('own-1');
  // The host has refused `own-1`, and taken the last resort.
  loginOf(web, deploy).credentials[1].worked();
  expect([await shown(again), tried(web, deploy)]).toEqual(['shared-1', ['shared-1', 'own-1']]);
});

test('a dynamic username does not open the account of a system user that shares the person’s name', async () => {
  await type(await link(web, deploy), 'own-1');
  const dynamic = await addSystemUser('dynamic', { username_same_with_user: true, password: 'everybody-1' });
  const id = await link(web, dynamic);
  expect(tried(web, dynamic, 'deploy')).toEqual(['everybody-1']);
  await type(id, 'this-host-1');
  expect([tried(web, dynamic, 'mia'), await retired()]).toEqual([['this-host-1', 'everybody-1'], []]);
});

test('a database account is shared by its applications, follows an edit, and is retired with the last', async () => {
  const reader = await addSystemUser('reader', { protocol: 'mysql' });
  const addApp = (name: string, host: string) =>
    admin.post('/applications/applications/', { name, category: 'db', type: 'mysql', attrs: { host, database: name } });
  const linkApp = async (app, extra = {}) =>
    (await admin.post('/applications/accounts/', { app: app.id, systemuser: reader.id, ...extra })).id;
  const passwordOf = async (id: string) => (await admin.get(`/applications/account-secrets/${id}/`)).password;
  const orders = await addApp('orders', 'db.example.test');
  const stock = await addApp('stock', 'DB.example.test');
  await admin.delete(`/applications/accounts/${await linkApp(orders, { password: 'own-1' })}/`);
  expect(await retired()).toEqual(['reader@orders db.example.test']);
  const id = await linkApp(stock);
  expect([await passwordOf(id), await retired()]).toEqual(['own-1', []]);
  await admin.patch(`/applications/applications/${stock.id}/`, { attrs: { port: 3307 } });
  expect(await history(`/gatehouse/application-accounts/${id}`)).toEqual(['current own-1', 'earlier host-secret-1']);
  await admin.delete(`/applications/applications/${stock.id}/`);
  expect(await retired()).toHaveLength(2);
});

test('a system user cannot start signing in automatically without a secret', async () => {
  const { id } = await admin.post('/assets/system-users/', { name: 'typed', username: 'ops', login_mode: 'manual' });
  const path = `/assets/system-users/${id}/`;
  expect((await admin.send('PATCH', path, { login_mode: 'auto' })).body).toHaveProperty('password');
  expect((await admin.send('PUT', path, { name: 'typed', username: 'ops' })).body).toHaveProperty('password');
  await admin.patch(path, { login_mode: 'auto', password: 'given-1' });
  expect((await admin.send('PATCH', path, { protocol: 'k8s' })).body).toHaveProperty('token');
});
