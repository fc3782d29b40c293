import { explainAccess } from '@contract/access/explain';
import { pathsOf, accessEntriesOf } from '@contract/access/paths';
import { approvalToConnect } from '@server/domains/permissions/access';
import { PASSWORD, server, startStore } from '@testing/console';
import { readSnapshot } from './queries';

const { admin } = server;
let user: any;
let assets: Record<string, any>;
let typed: any;
let send: any;

const read = async (scope, usesReviewApi = true) =>
  JSON.parse(await (await readSnapshot(send, usesReviewApi, scope)).text());

beforeAll(async () => {
  ({ send } = await startStore());
  const account = { name: 'ann', username: 'ann', email: 'ann@example.test', password_strategy: 'custom' };
  user = await admin.post('/users/users/', { ...account, password: PASSWORD });
  const host = (hostname, ip) => admin.post('/assets/assets/', { hostname, ip, platform: 'Linux' });
  assets = { plain: await host('plain', '192.0.2.1'), renamed: await host('renamed', '192.0.2.2') };
  const systemUser = (name, values) => admin.post('/assets/system-users/', { name, auto_push: false, ...values });
  const deploy = await systemUser('deploy', { username: 'deploy', password: 'host-secret-1' });
  const own = await systemUser('own', { username_same_with_user: true, password: 'host-secret-1' });
  const fixed = await systemUser('fixed', { username: 'guest', login_mode: 'manual' });
  typed = await systemUser('typed', { login_mode: 'manual' });
  for (const { id } of [deploy, own, typed])
    await admin.post('/assets/accounts/', { asset: assets.renamed.id, systemuser: id, username: 'root' });
  await admin.post('/perms/asset-permissions/', {
    name: 'all',
    users: [user.id],
    assets: [assets.plain.id, assets.renamed.id],
    system_users: [deploy.id, own.id, fixed.id, typed.id],
  });
  await admin.post('/acls/login-asset-acls/', {
    name: 'Root',
    users: {},
    assets: {},
    system_users: { username_group: ['root'] },
    reviewers: [(await admin.get('/users/profile/')).id],
  });
});

test('the review holds exactly the logins that the terminal holds', async () => {
  const caller = await server.signIn('ann');
  const admitted: string[] = [];
  for (const { id, hostname } of Object.values(assets)) {
    const { logins } = await caller.get(`/gatehouse/terminal/assets/${id}/logins/`);
    admitted.push(...logins.filter((login) => login.needs_approval).map(({ name }) => `${hostname} ${name}`));
  }
  expect(admitted).toEqual(['renamed deploy', 'renamed typed']);
  for (const scope of [{}, { user: user.id }, { asset: assets.renamed.id }]) {
    const reviewed = [...accessEntriesOf(await read(scope))].flatMap(({ target, logins }) =>
      logins.filter(({ approval }) => approval).map(({ systemUser }) => `${target.name} ${systemUser.name}`),
    );
    expect(reviewed).toEqual(admitted);
  }
});

test.each([true, false])('a typed username is held by name (review API: %s)', async (usesReviewApi) => {
  const snapshot = await read({ user: user.id, asset: assets.plain.id }, usesReviewApi);
  expect(pathsOf(snapshot)).toMatchObject([{ needsApproval: false, heldNames: ['root'] }]);
  const { explanations, logins } = explainAccess(snapshot, snapshot.people[0], snapshot.targets[0]);
  expect(explanations).toMatchObject([{ cause: 'approvalByName', approvalRule: { name: 'Root' } }]);
  expect(logins.filter(({ approvalsByName }) => approvalsByName.length > 0)).toMatchObject([
    { systemUser: { name: 'typed' } },
  ]);
  const held = server.asSystem((context) => {
    const asset = context.unscoped().records('assets').get(assets.plain.id);
    const systemUser = context.unscoped().records('systemUsers').get(typed.id);
    return ['root', 'guest'].map((name) => approvalToConnect(context, user.id, asset, systemUser, name)?.name);
  });
  expect(held).toEqual(['Root', undefined]);
});
