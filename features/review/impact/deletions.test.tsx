import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { addAccess, claimCapabilities, confirmation, poseAsCore, runCommand } from '@testing/access';
import { server, tapRequests } from '@testing/console';
import { inDays } from '@testing/requests';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';
import { everyDay } from '@testing/week';
import { newUser } from '@testing/server';

const { admin } = server;

async function deleting(path: string) {
  await openConsole(path);
  await userEvent.click(await screen.findByRole('button', { name: 'Delete' }));
  return confirmation();
}

const linesOf = (dialog: HTMLElement) =>
  within(within(dialog).getByRole('list', { name: 'Also affected' }))
    .getAllByRole('listitem')
    .map((line) => [...line.querySelectorAll('div')].map((part) => part.textContent.trim()).join(': '));

describe.each(['the embedded server', 'a core'])('against %s', (kind) => {
  let requests;
  beforeEach(() => (requests = kind === 'a core' ? poseAsCore() : []));
  afterEach(() => expect(requests.filter(({ url }) => url.pathname.includes('/gatehouse/'))).toEqual([]));

  test('deleting a host names its remote app, its rule and who loses it', async () => {
    const { n, db, rule, both } = await addAccess();
    await admin.patch(`/perms/asset-permissions/${rule.id}/`, { assets: [db.id] });
    const app = { name: `browser${n}`, category: 'remote_app', type: 'chrome', attrs: { asset: db.id } };
    await admin.post('/applications/applications/?type=chrome', app);
    const dialog = await deleting(`/assets/assets/${db.id}`);
    expect(linesOf(dialog)).toEqual([
      `These remote apps are left without a host, and stop working: browser${n}`,
      `Taken out of these asset permissions: rule${n}`,
      expect.stringMatching(new RegExp(`^These accounts go too.*: deploy · db${n}$`)),
    ]);
    expect(dialog).toHaveTextContent(`2 people lose access as deploy${n}${both} db${n}`);
  });

  test.each([
    ['group', ({ team }) => `/users/groups/${team.id}`],
    ['system user', ({ deploy }) => `/assets/system-users/${deploy.id}`],
  ])('deleting a %s names its rule and who loses access', async (_, pathOf) => {
    const world = await addAccess();
    const dialog = await deleting(pathOf(world));
    expect(linesOf(dialog)).toContain(`Taken out of these asset permissions: rule${world.n}`);
    expect(dialog).toHaveTextContent(`2 people lose access as deploy${world.n}${world.both}`);
  });
});

describe('deleting a user on a core, which lists login rules for one user at a time', () => {
  async function deleteReviewer(crowd: number) {
    const leaver = await admin.post('/users/users/', newUser(`leaver-${crowd}`));
    const other = await admin.post('/users/users/', newUser(`other-${crowd}`));
    const rules = { ip_group: ['198.51.100.0/24'], time_period: everyDay() };
    await admin.post('/acls/login-acls/', [
      { name: 'own', user: leaver.id, action: 'reject', reviewers: [], rules },
      { name: 'reviewed', user: other.id, action: 'confirm', reviewers: [leaver.id], rules },
    ]);
    poseAsCore();
    const send = jest.mocked(fetch).getMockImplementation();
    jest.mocked(fetch).mockImplementation(async (input, options) => {
      const { pathname, searchParams } = new URL(input instanceof Request ? input.url : input);
      if (pathname.endsWith('/login-acls/') && !searchParams.has('user')) return Response.json({}, { status: 403 });
      if (crowd && pathname.endsWith('/users/users/') && searchParams.get('limit') === '101')
        return Response.json({ count: crowd, results: Array(101).fill(other) });
      return send(input, options);
    });
    return linesOf(await deleting(`/users/users/${leaver.id}`));
  }

  test('names their own rules and those that they review', async () => {
    expect(await deleteReviewer(0)).toEqual(['These login rules go too: own', expect.stringMatching(/: reviewed$/)]);
  });

  test('says what it has not checked where the users are too many', async () => {
    expect(await deleteReviewer(5000)).toEqual([
      'These login rules go too: own',
      expect.stringMatching(/^Not checked/),
    ]);
  });
});

test('deleting a node gives its full path, the nodes below it and the rules that name those', async () => {
  const { n, db, prod, rule } = await addAccess();
  await admin.patch(`/perms/asset-permissions/${rule.id}/`, { nodes: db.nodes });
  await admin.delete(`/assets/assets/${db.id}/`);
  await openConsole(`/assets/assets?node=${prod.id}`);
  await screen.findByRole('treeitem', { selected: true });
  await runCommand('Delete node');
  const dialog = await confirmation();
  expect(within(dialog).getByText(`/Default/prod${n}`)).toBeInTheDocument();
  expect(linesOf(dialog)).toEqual([
    `These nodes go too: /Default/prod${n}/data${n}`,
    `Taken out of these asset permissions: rule${n}`,
    `Taken out of the nodes of these system users: deploy${n}`,
  ]);
});

test('deleting a user names what they review and approve, also in other organisations', async () => {
  const { n, ann, bob } = await addAccess();
  const other = admin.in((await admin.post('/orgs/orgs/', { name: `Other${n}` })).id);
  await other.post('/users/users/invite/', [{ user: ann.id, role: 'User' }]);
  await other.post('/perms/asset-permissions/', { name: `elsewhere${n}`, users: [ann.id] });
  const patterns = { users: {}, assets: {}, system_users: {} };
  await admin.post('/acls/login-asset-acls/', { name: `alone${n}`, ...patterns, reviewers: [ann.id] });
  await admin.post('/acls/login-asset-acls/', { name: `shared${n}`, ...patterns, reviewers: [ann.id, bob.id] });
  const filter = await admin.post('/assets/cmd-filters/', { name: `filter${n}` });
  const held = { filter: filter.id, content: 'reboot', action: 2, reviewers: [ann.id, bob.id] };
  await admin.post(`/assets/cmd-filters/${filter.id}/rules/`, held);
  const rules = { ip_group: ['*'], time_period: everyDay() };
  await admin.post('/acls/login-acls/', { name: `own${n}`, user: ann.id, action: 'allow', reviewers: [], rules });
  const [flow] = await admin.get('/tickets/flows/?type=apply_asset');
  const levels = [{ strategy: 'custom_user', assignees: [ann.id] }];
  await admin.put(`/tickets/flows/${flow.id}/`, { type: 'apply_asset', approval_level: 1, rules: levels });
  await admin.patch('/notifications/system-msg-subscription/CommandAlertMessage/', { users: [ann.id] });
  expect(linesOf(await deleting(`/users/users/${ann.id}`))).toEqual([
    `Taken out of these asset permissions: elsewhere${n}`,
    `Taken out of these groups: team${n}`,
    `These rules are left with no reviewer, so nobody can approve what they hold: alone${n}`,
    `These asset login rules lose a reviewer: shared${n}`,
    'These command rules lose a reviewer: reboot',
    `These login rules go too: own${n}`,
    `These ticket flows are left with a level that nobody can approve: ${flow.type_display}`,
    expect.stringContaining('These alerts lose a receiver: '),
  ]);
});

test('deleting a user names the tickets that wait for them, and those that nobody else can decide', async () => {
  const { n, ann, bob, db, deploy } = await addAccess();
  await admin.post('/users/users/', newUser(`asker${n}`));
  const applicant = await server.signIn(`asker${n}`);
  const [flow] = await admin.get('/tickets/flows/?type=apply_asset');
  const period = { apply_date_start: inDays(0), apply_date_expired: inDays(1) };
  const meta = { apply_assets: [db.id], apply_system_users: [deploy.id], apply_actions: ['connect'], ...period };
  for (const [title, assignees] of Object.entries({ hers: [ann.id], shared: [ann.id, bob.id], his: [bob.id] })) {
    const rules = [{ strategy: 'custom_user', assignees }];
    await admin.put(`/tickets/flows/${flow.id}/`, { type: 'apply_asset', approval_level: 1, rules });
    await applicant.post('/tickets/tickets/open/', { title, type: 'apply_asset', org_id: db.org_id, meta });
  }
  const lines = linesOf(await deleting(`/users/users/${ann.id}`));
  expect(lines.filter((line) => line.includes('tickets')).sort()).toEqual([
    'These open tickets are left with no approver, until an admin reassigns them: hers',
    'These open tickets lose an approver: shared',
  ]);
});

test.each([
  [['machineAccounts'], 'only if they have signed in to it'],
  [[], 'stored for these system users go too'],
])("with the capabilities %j, a deleted system user's own secret is said to go", async (capabilities, text) => {
  const { n, deploy } = await addAccess();
  claimCapabilities(capabilities);
  expect(linesOf(await deleting(`/assets/system-users/${deploy.id}`))[0]).toContain(`${text}: deploy${n}`);
});

test('a deletion cannot be confirmed before its preview shows', async () => {
  const { team } = await addAccess();
  await openConsole(`/users/groups/${team.id}`);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const requests = tapRequests((request, send) =>
    request.url.includes('/asset-permissions/') ? released.then(() => send(request)) : undefined,
  );
  const deletions = () => requests.filter(({ method }) => method === 'DELETE');
  await userEvent.click(await screen.findByRole('button', { name: 'Delete' }));
  const accept = within(await screen.findByRole('alertdialog')).getByRole('button', { name: 'Delete' });
  expect(accept).toHaveFocus();
  await userEvent.keyboard('{Enter}');
  await userEvent.click(accept);
  release();
  expect(await confirmation()).toHaveTextContent('2 people lose access');
  expect(deletions()).toEqual([]);
  await userEvent.keyboard('{Enter}');
  await waitFor(() => expect(deletions()).toHaveLength(1));
});

test.each(['domain', 'label', 'platform', 'filter', 'database'])(
  'deleting a %s names what depends on it',
  async (what) => {
    const { n, db, deploy, ann } = await addAccess();
    const domain = await admin.post('/assets/domains/', { name: `dc${n}`, assets: [db.id] });
    await admin.post('/assets/gateways/', { name: `gate${n}`, ip: '192.0.2.9', domain: domain.id });
    const label = await admin.post('/assets/labels/', { name: 'env', value: `v${n}`, assets: [db.id] });
    const platform = await admin.post('/assets/platforms/', { name: `Own${n}`, base: 'Linux' });
    await admin.patch(`/assets/assets/${db.id}/`, { platform: platform.name });
    const filter = await admin.post('/assets/cmd-filters/', { name: `filter${n}`, system_users: [deploy.id] });
    await admin.post(`/assets/cmd-filters/${filter.id}/rules/`, { filter: filter.id, content: 'rm' });
    const kind = { category: 'db', type: 'mysql' };
    const attrs = { host: '192.0.2.5', database: 'shop' };
    const app = await admin.post('/applications/applications/?type=mysql', { name: `shop${n}`, ...kind, attrs });
    const reader = await admin.post('/assets/system-users/', {
      name: `reader${n}`,
      protocol: 'mysql',
      login_mode: 'manual',
    });
    const members = { users: [ann.id], applications: [app.id], system_users: [reader.id] };
    await admin.post('/perms/application-permissions/', { name: `apps${n}`, ...kind, ...members });
    const host = `db${n} · 192.0.2.1`;
    const [path, ...endings] = {
      domain: [`/assets/domains/${domain.id}`, `keys: gate${n}`, `directly: ${host}`],
      label: [`/assets/labels/${label.id}`, `lose the label: ${host}`],
      platform: [`/assets/platforms/${platform.id}`, `cannot be deleted while these assets use it: ${host}`],
      filter: [`/assets/cmd-filters/${filter.id}`, 'go too: rm', `system users: deploy${n}`],
      database: [`/applications/databases/${app.id}`, `application permissions: apps${n}`, `: shop${n}`],
    }[what];
    expect(linesOf(await deleting(path))).toEqual(endings.map((ending) => expect.stringContaining(ending)));
  },
);

test("deleting a domain's last gateway says that its hosts are then connected to directly", async () => {
  const domain = await admin.post('/assets/domains/', { name: 'behind' });
  await admin.post('/assets/gateways/', { name: 'only', ip: '192.0.2.9', domain: domain.id });
  await openConsole(`/assets/domains/${domain.id}?activeTab=GatewayList`);
  await userEvent.click(await screen.findByRole('checkbox', { name: /^Select only/ }));
  await userEvent.click(within(screen.getByRole('group', { name: 'Selected rows' })).getByText('Delete'));
  expect(linesOf(await confirmation())).toEqual([expect.stringMatching(/no active gateway.*: behind$/)]);
});

test('a clone of a domain asks before it takes the assets', async () => {
  const { n, db } = await addAccess();
  const domain = await admin.post('/assets/domains/', { name: `dc${n}`, assets: [db.id] });
  await openConsole(`/assets/domains/create?clone_from=${domain.id}`);
  await userEvent.click(await screen.findByRole('button', { name: 'Save' }));
  const dialog = await confirmation();
  expect(dialog).toHaveTextContent(`move from dc${n} to Copy-of-dc${n} and its gatewaysdb${n}`);
  const domainOfHost = async () => (await admin.get(`/assets/assets/${db.id}/`)).domain_display;
  expect(await domainOfHost()).toBe(`dc${n}`);
  await userEvent.click(within(dialog).getByRole('button', { name: 'Save' }));
  await waitFor(async () => expect(await domainOfHost()).toBe(`Copy-of-dc${n}`));
});

test.each([
  [['machineAccounts'], 'Secrets stored for them are kept'],
  [[], 'with their stored passwords and keys'],
])("with the capabilities %j, a deleted host's accounts are said to go: %s", async (capabilities, text) => {
  const { db } = await addAccess();
  claimCapabilities(capabilities);
  expect(linesOf(await deleting(`/assets/assets/${db.id}`))).toEqual([expect.stringContaining(text)]);
});

test('a list that cannot be read is not passed off as having no dependants', async () => {
  const { team } = await addAccess();
  tapRequests((request) =>
    request.url.includes('/asset-permissions/') ? Promise.resolve(Response.json({}, { status: 500 })) : undefined,
  );
  expect(await deleting(`/users/groups/${team.id}`)).toHaveTextContent('What this affects could not be worked out.');
});
