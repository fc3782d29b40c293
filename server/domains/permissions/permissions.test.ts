import { parseWireTime } from '@contract/time/datetime';
import { seeded } from '@testing/random';
import { createTestServer, newAsset, newSystemUser, newUser } from '@testing/server';

const DAY = 24 * 60 * 60 * 1000;
const inDays = (days: number) => new Date(Date.now() + days * DAY).toISOString();
const idsOf = (records) => records.map(({ id }) => id).sort();

async function arrange() {
  const server = await createTestServer();
  const user = await server.admin.post('/users/users/', newUser('pat'));
  const asset = await server.admin.post('/assets/assets/', newAsset('web'));
  let rules = 0;
  const grant = (values) =>
    server.admin.post('/perms/asset-permissions/', {
      name: `rule ${(rules += 1)}`,
      users: [user.id],
      assets: [asset.id],
      ...values,
    });
  return { server, admin: server.admin, user, asset, grant, pat: await server.signIn('pat') };
}

test.each([1, 2, 3, 4, 5, 6])(
  'in random organisation %i, My Assets and its tree agree with a naive model',
  async (seed) => {
    const { admin, user, asset, pat } = await arrange();
    await admin.delete(`/assets/assets/${asset.id}/`);
    const random = seeded(seed);
    const nodes = await admin.get('/assets/nodes/');
    for (let count = 0; count < 14; count += 1)
      nodes.push(await admin.post(`/assets/nodes/${random.pick<any>(nodes).id}/children/`, { value: `n${count}` }));
    const assets = await admin.post(
      '/assets/assets/',
      Array.from({ length: 25 }, (_, index) =>
        newAsset(`a${index}`, { nodes: idsOf([random.pick(nodes), ...random.some(nodes, 0.03)]) }),
      ),
    );
    const groups = await admin.post(
      '/users/groups/',
      [0, 1, 2].map((index) => ({ name: `g${index}`, users: index === 0 ? [user.id] : [] })),
    );
    const drafts = Array.from({ length: 10 }, (_, index) => {
      const [from, to] = random.pick([
        [-2, 2],
        [-2, 2],
        [-2, -1],
        [1, 2],
      ]);
      const members = {
        users: idsOf(random.some([user])),
        user_groups: idsOf(random.some(groups, 0.4)),
        assets: idsOf(random.some(assets, 0.08)),
        nodes: idsOf(random.some(nodes.slice(1), 0.1)),
      };
      return {
        name: `r${index}`,
        is_active: random.below(5) > 0,
        date_start: inDays(from),
        date_expired: inDays(to),
        isCurrent: from < 0 && to > 0,
        ...members,
      };
    });
    await admin.post('/perms/asset-permissions/', drafts);

    const isUnder = (each, node) => each.nodes_display.some((path) => `${path}/`.startsWith(`${node.full_value}/`));
    const live = drafts.filter(
      (rule) => rule.is_active && rule.isCurrent && (rule.users.length > 0 || rule.user_groups.includes(groups[0].id)),
    );
    const expected = assets.filter((each) =>
      live.some(
        (rule) =>
          rule.assets.includes(each.id) || nodes.some((node) => rule.nodes.includes(node.id) && isUnder(each, node)),
      ),
    );
    expect(idsOf(await pat.get('/perms/users/assets/'))).toEqual(idsOf(expected));
    expect(idsOf(await admin.get(`/perms/users/${user.id}/assets/`))).toEqual(idsOf(expected));
    const tree = await pat.get('/perms/users/nodes-with-assets/tree/');
    for (const node of nodes) {
      const below = expected.filter((each) => isUnder(each, node));
      expect(idsOf(await pat.get(`/perms/users/nodes/${node.id}/assets/`))).toEqual(idsOf(below));
      const covers = (upper, lower) => `${lower.full_value}/`.startsWith(`${upper.full_value}/`);
      const granted = nodes.filter(({ id }) => live.some((rule) => rule.nodes.includes(id)));
      const holdsNamedAsset = below.some(({ id }) => live.some((rule) => rule.assets.includes(id)));
      // A node that merely also holds an asset granted elsewhere stays hidden.
      const isShown = holdsNamedAsset || granted.some((other) => covers(other, node) || covers(node, other));
      if (below.length > 0)
        expect(tree.find(({ id }) => id === node.key)?.name).toBe(
          isShown ? `${node.value} (${below.length})` : undefined,
        );
    }
  },
);

test('of two rules that end in 2 and 9 days, My Assets shows the later', async () => {
  const { pat, grant, server } = await arrange();
  const daysLeft = async () =>
    Math.round(
      (parseWireTime((await pat.get('/perms/users/assets/'))[0].date_access_ends).toMillis() - Date.now()) / DAY,
    );
  await grant({ date_expired: inDays(2) });
  await grant({ date_expired: inDays(9) });
  await grant({ date_start: inDays(12), date_expired: inDays(40) });
  await grant({ date_expired: inDays(90), is_active: false });
  expect(await daysLeft()).toBe(9);
  server.advanceClock(10 * DAY);
  expect(await (await server.signIn('pat')).get('/perms/users/assets/')).toEqual([]);
});

test("an asset's system users speak its protocols, lowest priority number first, with the actions of every rule", async () => {
  const { admin, asset, pat, grant } = await arrange();
  const [late, early, desktop] = await admin.post('/assets/system-users/', [
    newSystemUser('late'),
    newSystemUser('early', { priority: 1 }),
    newSystemUser('desktop', { protocol: 'rdp' }),
  ]);
  await grant({ system_users: idsOf([late, early, desktop]), actions: ['connect'] });
  await grant({ system_users: [late.id], actions: ['upload_file'] });
  expect(
    (await pat.get(`/perms/users/assets/${asset.id}/system-users/`)).map(({ name, actions }) => [name, actions]),
  ).toEqual([
    ['early', ['connect']],
    ['late', ['connect', 'upload_file']],
  ]);
});

test('who holds a rule for an asset counts expired rules too, as a core does', async () => {
  const { admin, asset, grant, pat } = await arrange();
  await grant({ date_start: inDays(-2), date_expired: inDays(-1) });
  expect(await admin.get(`/assets/assets/${asset.id}/perm-users/`)).toMatchObject([{ username: 'pat' }]);
  expect(await pat.get('/perms/users/assets/')).toEqual([]);
});

test('only a granted asset can be a favourite, and it leaves the favourites with the grant', async () => {
  const { admin, asset, pat, grant } = await arrange();
  expect((await pat.send('POST', '/assets/favorite-assets/', { asset: asset.id })).status).toBe(400);
  const rule = await grant({});
  await pat.post('/assets/favorite-assets/', { asset: asset.id });
  expect(await pat.get('/perms/users/nodes/favorite/assets/')).toHaveLength(1);
  await admin.patch(`/perms/asset-permissions/${rule.id}/`, { is_active: false });
  expect(await pat.get('/perms/users/nodes/favorite/assets/')).toEqual([]);
});

test('a rule cannot end before it starts, and a name that fits two users is not guessed', async () => {
  const { admin } = await arrange();
  const refusal = async (values) =>
    Object.keys((await admin.send('POST', '/perms/asset-permissions/', { name: 'rule', ...values })).body);
  await admin.post('/users/users/', newUser('pat2', { name: 'pat' }));
  expect(await refusal({ date_start: inDays(2), date_expired: inDays(1) })).toEqual(['date_expired']);
  expect(await refusal({ users_display: ['pat'] })).toEqual(['users_display']);
});

test('an application of another type cannot be slipped in through the relation', async () => {
  const { admin } = await arrange();
  const cluster = await admin.post('/applications/applications/', {
    name: 'k',
    category: 'cloud',
    type: 'k8s',
    attrs: { cluster: 'https://192.0.2.1' },
  });
  const rule = await admin.post('/perms/application-permissions/', { name: 'rule', category: 'db', type: 'mysql' });
  expect(
    (
      await admin.send('POST', '/perms/application-permissions-applications-relations/', [
        { applicationpermission: rule.id, application: cluster.id },
      ])
    ).status,
  ).toBe(400);
  expect((await admin.get(`/perms/application-permissions/${rule.id}/`)).applications).toEqual([]);
});
