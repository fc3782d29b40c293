import { pathsOf, accessEntriesOf } from '@contract/access/paths';
import { singleActionsOf } from '@contract/access/grants';
import { bindSend } from '@store/send';
import { PASSWORD, server, startStore } from '@testing/console';
import { seeded } from '@testing/random';
import { readSnapshot } from './queries';

const DAY = 24 * 60 * 60 * 1000;
const SINGLE = ['connect', 'upload_file', 'download_file'];
const inDays = (days: number) => new Date(Date.now() + days * DAY).toISOString();
const times = async <Item>(count: number, make: (index: number) => Promise<Item>) => {
  const made: Item[] = [];
  for (let index = 0; index < count; index += 1) made.push(await make(index));
  return made;
};

let people: any[];
let auditor: any;
beforeAll(async () => {
  people = await times(5, async (index) => {
    const username = `person-${index}`;
    const account = { name: username, username, email: `${username}@example.test`, password_strategy: 'custom' };
    const { id } = await server.admin.post('/users/users/', { ...account, password: PASSWORD });
    return { id, username, caller: await server.signIn(username) };
  });
  auditor = people.pop();
});

/** Builds an organisation through the API, and keeps what it asked for in plain objects that point at each other. */
async function randomOrganisation(seed: number) {
  const { pick, some, below } = seeded(seed * 104_729);
  const { id: organisation } = await server.admin.post('/orgs/orgs/', { name: `Random ${seed}` });
  const admin = server.admin.in(organisation);
  const ids = (items) => items.map(({ id }) => id);
  await admin.post('/users/users/invite/', [
    ...people.map(({ id }) => ({ user: id, role: 'User' })),
    { user: auditor.id, role: 'Auditor' },
  ]);
  const users = await times(people.length, async (index) => {
    const isActive = below(8) > 0;
    const isExpired = below(8) === 0;
    await admin.patch(`/users/users/${people[index].id}/`, {
      is_active: isActive,
      date_expired: inDays(isExpired ? -1 : 999),
    });
    const isValid = isActive && !isExpired;
    // An earlier seed may have deactivated them, which ends a token for good.
    if (isValid) people[index].caller = await server.signIn(people[index].username);
    return { ...people[index], isValid };
  });
  const groups = await times(3, async (index) => {
    const members = some(users, 0.4);
    return { members, id: (await admin.post('/users/groups/', { name: `group-${index}`, users: ids(members) })).id };
  });
  const nodes: any[] = [{ id: (await admin.get('/assets/nodes/'))[0].id }];
  // The first eleven share a parent, so that one key is the start of another, as `1:1` is of `1:11`.
  await times(16, async (index) => {
    const parent = index < 11 ? nodes[0] : pick(nodes.slice(-3));
    nodes.push({
      parent,
      id: (await admin.post(`/assets/nodes/${parent.id}/children/`, { value: `node-${index}` })).id,
    });
  });
  const places = [nodes[0], nodes[1], ...nodes.slice(10)];
  const assets = await times(7, async (index) => {
    const protocols = pick([['ssh'], ['rdp'], ['ssh', 'rdp']]);
    const inNodes = [...new Set([pick(places), pick(places)])];
    const isActive = below(6) > 0;
    const { id } = await admin.post('/assets/assets/', {
      hostname: `host-${index}`,
      ip: '192.0.2.1',
      platform: 'Linux',
      is_active: isActive,
      protocols: protocols.map((name) => `${name}/22`),
      nodes: ids(inNodes),
    });
    return { id, protocols, inNodes, isActive };
  });
  const accounts = await times(3, async (index) => {
    const values = { name: `account-${index}`, username: 'x', login_mode: 'manual', protocol: index ? 'ssh' : 'rdp' };
    return { ...values, id: (await admin.post('/assets/system-users/', values)).id };
  });
  const rules = await times(9, async (index) => {
    const [from, to] = pick([
      [-9, -2],
      [3, 20],
      [-5, 3],
      [-5, 10],
      [-1, 400],
      [-1, 40],
    ]);
    const rule = {
      from,
      to,
      isActive: below(6) > 0,
      actions: some(SINGLE, 0.8),
      accounts: some(accounts, 0.6),
      users: some(users),
      groups: some(groups, 0.4),
      assets: some(assets, 0.2),
      nodes: some(places, 0.2),
    };
    await admin.post('/perms/asset-permissions/', {
      name: `rule-${index}`,
      is_active: rule.isActive,
      date_start: inDays(from),
      date_expired: inDays(to),
      users: ids(rule.users),
      user_groups: ids(rule.groups),
      assets: ids(rule.assets),
      nodes: ids(rule.nodes),
      system_users: ids(rule.accounts),
      actions: rule.actions,
    });
    return rule;
  });
  return { organisation, admin, users, assets, accounts, rules };
}

/** The naive model. It shares no code with the product, and knows nothing of keys, flags or SQL. */
function naively({ accounts, rules }, user, asset) {
  const liesIn = (node, ancestor) => node === ancestor || (node.parent !== undefined && liesIn(node.parent, ancestor));
  const live = rules.filter(
    (rule) =>
      rule.isActive &&
      rule.from < 0 &&
      rule.to > 0 &&
      (rule.users.includes(user) || rule.groups.some((group) => group.members.includes(user))) &&
      (rule.assets.includes(asset) ||
        rule.nodes.some((ancestor) => asset.inNodes.some((node) => liesIn(node, ancestor)))),
  );
  const logins = accounts.flatMap((account) => {
    const actions = SINGLE.filter((action) =>
      live.some((rule) => rule.accounts.includes(account) && rule.actions.includes(action)),
    );
    const works =
      user.isValid && asset.isActive && asset.protocols.includes(account.protocol) && actions.includes('connect');
    return works ? [`${user.id} ${asset.id} ${account.name} ${actions}`] : [];
  });
  return { isListed: user.isValid && live.length > 0, logins };
}

let loginsSeen = 0;
let refusalsSeen = 0;

test.each([1, 2, 3, 4, 5, 6])(
  'the review, My Assets and the terminal agree with a naive model (seed %i)',
  async (seed) => {
    const world = await randomOrganisation(seed);
    const { organisation, users, assets } = world;
    const expectedFor = (someUsers, someAssets) =>
      someUsers.flatMap((user) => someAssets.flatMap((asset) => naively(world, user, asset).logins)).sort();

    // As an auditor reads it from the embedded server, and as an admin puts it together from a core's endpoints.
    for (const [username, usesReviewApi] of [
      [auditor.username, true],
      ['admin', false],
    ] as const) {
      const send = bindSend((await startStore(username)).store.dispatch, organisation);
      const reviewed = async (scope) => {
        const snapshot = JSON.parse(await (await readSnapshot(send, usesReviewApi, scope)).text());
        const logins = [...accessEntriesOf(snapshot)].flatMap(({ person, target, logins }) =>
          logins.map(
            ({ systemUser, actions }) => `${person.id} ${target.id} ${systemUser.name} ${singleActionsOf(actions)}`,
          ),
        );
        const livePairs = pathsOf(snapshot)
          .filter(({ state }) => state === 'live')
          .map(({ person, target }) => `${person.id} ${target.id}`);
        expect(new Set(livePairs)).toEqual(new Set(logins.map((login) => login.slice(0, 73))));
        return logins.sort();
      };
      expect(await reviewed({})).toEqual(expectedFor(users, assets));
      for (const user of users) expect(await reviewed({ user: user.id })).toEqual(expectedFor([user], assets));
      for (const asset of assets.slice(0, 3))
        expect(await reviewed({ asset: asset.id })).toEqual(expectedFor(users, [asset]));
    }

    for (const user of users) {
      const mine = await user.caller.send('GET', '/perms/users/assets/');
      const listed = mine.status === 200 ? mine.body.filter(({ org_id }) => org_id === organisation) : [];
      expect(listed.map(({ id }) => id).sort()).toEqual(
        assets
          .filter((asset) => naively(world, user, asset).isListed)
          .map(({ id }) => id)
          .sort(),
      );
      for (const asset of assets) {
        const { status, body } = await user.caller.send('GET', `/gatehouse/terminal/assets/${asset.id}/logins/`);
        const offered = (status === 200 ? body.logins : []).map(({ name, can_upload, can_download }) => {
          const actions = ['connect', can_upload && 'upload_file', can_download && 'download_file'].filter(Boolean);
          return `${user.id} ${asset.id} ${name} ${actions}`;
        });
        expect(offered.sort()).toEqual(expectedFor([user], [asset]));
        loginsSeen += offered.length;
        refusalsSeen += Number(offered.length === 0);
      }
    }
  },
);

test('the random organisations held plenty of both answers', () => {
  expect(Math.min(loginsSeen, refusalsSeen)).toBeGreaterThan(30);
});
