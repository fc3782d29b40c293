import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { connect, CORE_URL, PASSWORD } from './support/gatehouse';
import {
  confirm,
  expect,
  field,
  heading,
  input,
  newAsset,
  newUser,
  open,
  palette,
  rowNames,
  search,
  settled,
  signIn,
  submitLogin,
  test,
  watchProblems,
  unfold,
} from './support/test';

const SYSTEM_USERS = '/assets/system-users/';

const unique = (name: string) => `${name}-${randomUUID().slice(0, 6)}`;

const newDatabase = (name: string) => ({
  name,
  category: 'db',
  type: 'mysql',
  attrs: { host: '192.0.2.9', port: 3306, database: name },
});

const dba = { name: 'dba', protocol: 'mysql', username: 'dba', password: 'host-secret-1', auto_push: false };

async function save(page: Page, message: string) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText(message, { exact: true }).first()).toBeVisible();
}

async function confirmDeletion(page: Page, name: string) {
  await expect(page.getByRole('alertdialog')).toContainText(name);
  await expect(page.getByRole('alertdialog')).not.toContainText('Working out');
  await confirm(page, name);
}

test('a system user without a username can be edited', async ({ admin: page, api }) => {
  const kinds = [
    { protocol: 'k8s', token: 'cluster-token' },
    { protocol: 'vnc', password: 'host-secret-1' },
    { protocol: 'ssh', username_same_with_user: true, password: 'host-secret-1' },
    ...['ssh', 'rdp', 'telnet', 'vnc', 'mysql'].map((protocol) => ({ protocol, login_mode: 'manual' })),
  ];
  for (const [index, kind] of kinds.entries()) {
    const { id, name } = await api.post(SYSTEM_USERS, { name: `nameless-${index}`, auto_push: false, ...kind });
    await open(page, `/assets/system-users/${id}/update`);
    await unfold(page, 'comment');
    await input(page, 'comment').fill('edited');
    await save(page, `Saved ${name}`);
    expect(await api.get(`${SYSTEM_USERS}${id}/`)).toMatchObject({ username: '', comment: 'edited' });
  }
});

test('applications that are added to a system user are listed, and can be granted', async ({ admin: page, api }) => {
  const { id } = await api.post(SYSTEM_USERS, dba);
  const apps = [];
  for (const name of ['billing', 'orders']) apps.push(await api.post('/applications/applications/', newDatabase(name)));
  await api.post('/applications/accounts/', { app: apps[0].id, systemuser: id });
  await open(page, `/assets/system-users/${id}?activeTab=AppList`);
  const picker = page.getByRole('combobox', { name: 'Add applications: pick what to add' });
  for (const { name } of apps) {
    await picker.fill(name);
    await page.getByRole('option', { name }).click();
  }
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(rowNames(page)).toHaveCount(2);
  const applications = apps.map((app) => app.id);
  const rule = { name: 'dbas', category: 'db', type: 'mysql', applications, system_users: [id] };
  expect(await api.post('/perms/application-permissions/', rule)).toMatchObject({ applications_amount: 2 });
});

test('a number of CPUs needs their cores or the logical CPUs', async ({ admin: page, api }) => {
  const { id } = await api.post('/assets/assets/', newAsset('web'));
  await open(page, `/assets/assets/detail/${id}/update`);
  await input(page, 'cpu_count').fill('2');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(field(page, 'cpu_cores')).toContainText(/required.*either this or the logical CPUs/);
  await input(page, 'cpu_vcpus').fill('8');
  await save(page, 'Saved web');
});

test('a logo stands on the ground that its lettering needs', async ({ admin: page }) => {
  const logo = page.getByRole('complementary').locator('img');
  await page.route('**/settings/public/', async (route) => {
    const { data } = await (await route.fetch()).json();
    await route.fulfill({ json: { data: { ...data, LOGO_URLS: { ...data.LOGO_URLS, logo_index: '/logo.svg' } } } });
  });
  for (const [ink, ground] of [
    ['white', 'rgb(31, 31, 31)'],
    ['black', 'rgb(250, 250, 250)'],
  ]) {
    const body = `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><path d="M5 5h40v20H5z" fill="${ink}"/></svg>`;
    await page.route('**/logo.svg', (route) => route.fulfill({ contentType: 'image/svg+xml', body }));
    await open(page, '/users/groups');
    await expect(logo).toHaveCSS('background-color', ground);
  }
});

test('headings are ours in both languages', async ({ admin: page }) => {
  const headings = page.getByRole('columnheader').filter({ hasText: /\S/ });
  await open(page, '/audits/login-log');
  await expect(headings).toContainText(['Username', 'Result', 'Reason', 'Type', 'Method', 'From address', 'Client']);
  await palette(page, '中文');
  await expect(headings).toContainText(['用户名', '结果', '原因', '类型', '认证方式', '来源 IP', '客户端']);
});

test('deleting a record on its page, or the chosen node, asks for it no more', async ({ admin: page, api }) => {
  const problems = watchProblems(page);
  const asset = await api.post('/assets/assets/', newAsset('web'));
  await open(page, `/assets/assets/${asset.id}?activeTab=SystemUserList`);
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await confirmDeletion(page, 'web');
  await expect(heading(page)).toContainText('Assets');

  const [root] = await api.get('/assets/nodes/');
  const node = await api.post(`/assets/nodes/${root.id}/children/`, { value: 'spare' });
  await open(page, `/assets/assets?node=${node.id}`);
  await page.getByRole('treeitem', { name: /spare/ }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: /^Delete/ }).click();
  await confirmDeletion(page, 'spare');
  await expect(page.getByRole('treeitem', { name: /spare/ })).toHaveCount(0);
  await settled(page);
  // A core without its add-on lacks the plans that the confirmation looks through.
  expect(problems.filter((problem) => !problem.includes('/xpack/'))).toEqual([]);
});

test('deleting a user names their login rules, and those that they review', async ({ admin: page, api }) => {
  const leaver = await api.post('/users/users/', newUser(unique('leaver')));
  const other = await api.post('/users/users/', newUser(unique('other')));
  const rules = {
    ip_group: ['198.51.100.0/24'],
    time_period: [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: '00:00~00:00' })),
  };
  await api.post('/acls/login-acls/', { name: 'Their own', user: leaver.id, action: 'reject', reviewers: [], rules });
  await api.post('/acls/login-acls/', {
    name: 'Reviewed',
    user: other.id,
    action: 'confirm',
    reviewers: [leaver.id],
    rules,
  });
  await open(page, `/users/users/${leaver.id}`);
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('alertdialog')).toContainText(/go too\s*Their own.*Reviewed/s);
});

test('a password change says that it worked, and the new one signs in', async ({ page, api, server }) => {
  const username = unique('changer');
  const changed = `${PASSWORD}-anew`;
  await api.post('/users/users/', newUser(username));
  await (await connect(server.url, username)).patch('/users/profile/', { is_first_login: false });
  await signIn(page, '/ui/users/profile?activeTab=PasswordUpdate', username);
  await input(page, 'old_password').fill(PASSWORD);
  for (const name of ['new_password', 'new_password_again']) await input(page, name).fill(changed);
  await save(page, 'Your password has been changed');
  if (CORE_URL) {
    await page.getByRole('button', { name: 'Sign in again' }).click();
    await submitLogin(page, username, changed);
  }
  await expect(page.getByRole('contentinfo')).toContainText('API v2.16.3');
});

test('plain text on ticket flows, and the form of a built-in platform, get a true answer', async ({
  admin: page,
  api,
}) => {
  const problems = watchProblems(page);
  await open(page, '/tickets/tickets?activeTab=TicketFlow');
  await page.getByRole('combobox', { name: 'Search', exact: true }).fill('nonsense');
  await page.keyboard.press('Enter');
  await expect(page.getByText('This list has no plain search.')).toBeVisible();
  await search(page, 'asset');
  await expect(rowNames(page)).toHaveCount(1);

  const [linux] = await api.get('/assets/platforms/?name=Linux');
  await open(page, `/assets/platforms/${linux.id}/update`);
  await expect(page.getByRole('main')).toContainText('A built-in platform cannot be changed.');
  expect(problems).toEqual([]);
});

test("each log finds a person's rows by username, and not those of a longer one", async ({
  admin: page,
  api,
  server,
  organisation,
}) => {
  const username = unique('dba');
  const asset = await api.post('/assets/assets/', newAsset('web'));
  for (const each of [username, `${username}0`]) {
    const user = await api.post('/users/users/', newUser(each, { org_roles: ['Admin'] }));
    const own = (await connect(server.url, each)).within(organisation.id);
    await own.post('/users/groups/', { name: each });
    await api.patch(`/users/users/${user.id}/`, { password: `${PASSWORD}-anew` });
    // A core takes from its admin what a connector would report. The embedded server records its own sessions alone.
    if (!CORE_URL) continue;
    const facts = { user: `${each}(${each})`, asset: 'web(192.0.2.1)', system_user: 'root', org_id: organisation.id };
    const ids = { user_id: user.id, asset_id: asset.id, system_user_id: randomUUID() };
    const session = await api.post('/terminal/sessions/', { ...facts, ...ids, protocol: 'ssh', is_finished: true });
    const command = { input: 'uptime', output: btoa('up'), timestamp: Math.floor(Date.now() / 1000) };
    await api.post('/terminal/commands/', [{ ...facts, ...command, session: session.id }]);
    await api.post('/audits/ftp-logs/', { ...facts, operate: 'Upload', filename: '/tmp/a', remote_addr: '192.0.2.8' });
  }
  const onHosts = CORE_URL ? ['/terminal/sessions?activeTab=OfflineList', '/terminal/commands', '/audits/ftp-log'] : [];
  for (const path of ['/audits/login-log', '/audits/operate-log', '/audits/password-change-log', ...onHosts]) {
    await open(page, path);
    await search(page, `user:${username}${onHosts.includes(path) ? ' asset:192.0.2.1' : ''}`);
    await expect(page, path).toHaveURL(new RegExp(username));
    await expect(page.getByRole('gridcell', { name: `${username}0` }), path).toHaveCount(0);
    await expect(page.getByRole('gridcell', { name: username }).first(), path).toBeVisible();
  }
});
