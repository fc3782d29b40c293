import ssh2 from 'ssh2';
import { type Caller, createTestServer, newAsset, newSystemUser, newUser, type TestServer } from '@testing/server';

let server: TestServer;
let admin: Caller;
beforeEach(async () => ({ admin } = server = await createTestServer()));

const nodeAt = (full_value: string) => admin.post('/assets/nodes/', { full_value });
const paths = async () => (await admin.get('/assets/nodes/')).map(({ full_value }) => full_value);

describe('nodes', () => {
  test('renaming and moving carry the subtree along', async () => {
    const leaf = await nodeAt('/Default/a/b/c');
    const asset = await admin.post('/assets/assets/', newAsset('web', { nodes: [leaf.id] }));
    const target = await nodeAt('/Default/z');
    const [moved] = await admin.get('/assets/nodes/?value=b');
    await admin.patch(`/assets/nodes/${moved.id}/`, { value: 'renamed' });
    await admin.put(`/assets/nodes/${target.id}/children/add/`, { nodes: [moved.id] });
    await admin.patch('/orgs/orgs/00000000-0000-0000-0000-000000000002/', { name: 'Main' });
    expect(await paths()).toEqual(['/Main', '/Main/a', '/Main/z', '/Main/z/renamed', '/Main/z/renamed/c']);
    expect(await admin.get(`/assets/assets/?node_id=${target.id}`)).toMatchObject([{ id: asset.id }]);
    expect((await admin.send('PUT', `/assets/nodes/${leaf.id}/children/add/`, { nodes: [target.id] })).status).toBe(
      400,
    );
  });

  test('the first child does not take in the tenth', async () => {
    const children = [];
    for (let number = 1; number <= 10; number += 1) children.push(await nodeAt(`n${number}`));
    await admin.post('/assets/assets/', newAsset('tenth', { nodes: [children[9].id] }));
    expect(children[9].key.startsWith(children[0].key)).toBe(true);
    expect(await admin.get(`/assets/assets/?node_id=${children[0].id}`)).toEqual([]);
    await admin.delete(`/assets/nodes/${children[0].id}/`);
    expect(await paths()).toContain('/Default/n10');
  });

  test('an asset in two nodes counts once, and one that leaves its last node moves to the root', async () => {
    const nodes = [await nodeAt('a'), await nodeAt('b')];
    const { id } = await admin.post('/assets/assets/', newAsset('web', { nodes: nodes.map((node) => node.id) }));
    expect((await admin.get('/assets/nodes/children/tree/')).map(({ name }) => name)).toEqual([
      'Default (1)',
      'a (1)',
      'b (1)',
    ]);
    for (const node of nodes) await admin.put(`/assets/nodes/${node.id}/assets/remove/`, { assets: [id] });
    expect((await admin.get(`/assets/assets/${id}/`)).nodes_display).toEqual(['/Default']);
  });

  test('removing an asset from a node that it would stay under is refused, with the reason', async () => {
    const { id, nodes } = await admin.post('/assets/assets/', newAsset('deep', { nodes_display: ['outer/inner'] }));
    const [outer] = await admin.get('/assets/nodes/?value=outer');
    const [root] = await admin.get('/assets/nodes/?key=1');
    const removeFrom = (node) => admin.send('PUT', `/assets/nodes/${node}/assets/remove/`, { assets: [id] });
    expect(await removeFrom(outer.id)).toMatchObject({
      status: 400,
      body: { assets: [expect.stringContaining('but in /Default/outer/inner')] },
    });
    expect((await removeFrom(nodes[0])).status).toBe(200);
    expect((await removeFrom(nodes[0])).status).toBe(200);
    expect((await removeFrom(root.id)).body).toEqual({ assets: [expect.stringContaining('stay in the root')] });
  });

  test("an asset that enters a node gets the accounts of the node's system users", async () => {
    const parent = await nodeAt('a');
    const child = await nodeAt('a/b');
    await admin.post('/assets/system-users/', newSystemUser('deploy', { nodes: [parent.id] }));
    await admin.post('/assets/assets/', [newAsset('inside', { nodes: [child.id] }), newAsset('outside')]);
    expect(await admin.get('/assets/accounts/')).toMatchObject([{ hostname: 'inside', username: 'deploy' }]);
  });
});

describe('system users', () => {
  test.each([
    [{ username: 'a;b' }, 'username'],
    [{ username: '' }, 'username'],
    [{ password: 'a{{b' }, 'password'],
    [{ private_key: 'nonsense' }, 'private_key'],
    [{ su_enabled: true }, 'su_from'],
    [{ sftp_root: 'relative' }, 'sftp_root'],
    [{ protocol: 'k8s' }, 'token'],
  ])('%j is refused on %s', async (values, field) => {
    expect(
      Object.keys((await admin.send('POST', '/assets/system-users/', newSystemUser('deploy', values))).body),
    ).toEqual([field]);
  });

  test('deleting the user that another switches from turns that switch off', async () => {
    const source = await admin.post('/assets/system-users/', newSystemUser('login'));
    const { id } = await admin.post(
      '/assets/system-users/',
      newSystemUser('root', { su_enabled: true, su_from: source.id }),
    );
    await admin.delete(`/assets/system-users/${source.id}/`);
    expect(await admin.patch(`/assets/system-users/${id}/`, { comment: 'x' })).toMatchObject({
      su_enabled: false,
      su_from: null,
    });
  });

  test('an encrypted key opens with the password, and survives a later change of it', async () => {
    const { private: private_key } = ssh2.utils.generateKeyPairSync('ecdsa', {
      bits: 256,
      passphrase: 'open sesame',
      cipher: 'aes256-ctr',
      rounds: 1,
    });
    expect(
      (await admin.send('POST', '/assets/system-users/', newSystemUser('deploy', { private_key }))).body,
    ).toHaveProperty('private_key');
    const { id, ssh_key_fingerprint } = await admin.post(
      '/assets/system-users/',
      newSystemUser('deploy', { private_key, password: 'open sesame' }),
    );
    expect(await admin.patch(`/assets/system-users/${id}/`, { password: 'another', private_key: '' })).toMatchObject({
      ssh_key_fingerprint,
    });
    expect(server.asSystem((context) => context.records('systemUsers').get(id).key_passphrase.reveal())).toBe(
      'open sesame',
    );
  });
});

test('a platform in use stays, and a port beyond 65535 is refused', async () => {
  const { id } = await admin.post('/assets/platforms/', { name: 'Appliance' });
  await admin.post('/assets/assets/', newAsset('box', { platform: 'Appliance' }));
  expect((await admin.send('DELETE', `/assets/platforms/${id}/`)).body.detail).toBe(
    '1 asset still uses this platform.',
  );
  const domain = (await admin.post('/assets/domains/', { name: 'dmz' })).id;
  expect(
    (await admin.send('POST', '/assets/gateways/', { name: 'edge', ip: '192.0.2.1', port: 70000, domain })).body,
  ).toHaveProperty('port');
});

test("suggestions show a user three fields, and only in the user's own organisations", async () => {
  const other = await admin.post('/orgs/orgs/', { name: 'Other' });
  await admin.in(other.id).post('/assets/assets/', newAsset('db-far'));
  const { id } = await admin.post('/assets/assets/', newAsset('db-near'));
  await admin.post('/users/users/', newUser('pat'));
  const pat = await server.signIn('pat');
  expect(await pat.get('/assets/assets/suggestions/?search=db')).toEqual([
    { id, hostname: 'db-near', protocols: ['ssh/22'] },
  ]);
  expect(await pat.in(other.id).get('/assets/assets/suggestions/?search=db')).toEqual([]);
});

test("a remote app's password is kept across updates, and appears in no answer or log entry", async () => {
  const asset = await admin.post('/assets/assets/', newAsset('win'));
  const app = await admin.post('/applications/applications/?type=chrome', {
    name: 'intranet',
    category: 'remote_app',
    type: 'chrome',
    attrs: { asset: asset.id, chrome_password: 'app-secret-1' },
  });
  const updated = await admin.patch(`/applications/applications/${app.id}/`, { attrs: { chrome_username: 'kiosk' } });
  expect(server.asSystem((context) => context.records('applications').get(app.id).attrs_password.reveal())).toBe(
    'app-secret-1',
  );
  expect(JSON.stringify([app, updated, await admin.get('/audits/operate-logs/')])).not.toContain('app-secret-1');
  await admin.delete(`/assets/assets/${asset.id}/`);
  expect((await admin.get(`/applications/applications/${app.id}/`)).attrs).toMatchObject({
    asset: null,
    asset_info: {},
    chrome_username: 'kiosk',
  });
});
