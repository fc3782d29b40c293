import type { Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import { type Api, connect, CORE_URL, PASSWORD } from './support/gatehouse';
import {
  confirm,
  expect,
  heading,
  input,
  newAsset,
  newUser,
  open,
  palette,
  pick,
  rowNames,
  settled,
  submitLogin,
  test,
} from './support/test';

const save = (page: Page) => page.keyboard.press('ControlOrMeta+Enter');

async function addThroughCard(page: Page, title: string, text: string) {
  const card = page.getByRole('region', { name: title });
  await card.getByRole('combobox').fill(text);
  await page.keyboard.press('Enter');
  await expect(card.getByRole('combobox')).toHaveValue('');
  await card.getByRole('button', { name: 'Add', exact: true }).click();
}

async function signInAsNew(page: Page, serverUrl: string, username: string) {
  await (await connect(serverUrl, username)).patch('/users/profile/', { is_first_login: false });
  await palette(page, 'Sign out');
  await submitLogin(page, username);
  await expect(page.getByRole('button', { name: `Account: ${username}` })).toBeVisible();
}

async function enrol(page: Page) {
  await expect(page.getByRole('img', { name: /QR code/ })).toBeVisible();
  const authenticator = new TOTP({ secret: await page.locator('code').innerText() });
  await page.getByLabel('Six-digit code').fill(authenticator.generate());
  await page.keyboard.press('Enter');
  return authenticator;
}

/** A core has pages of its own for this, and signs the user out at their end. */
async function enrolOnCore(page: Page, api: Api, { id, username }) {
  await expect(page).toHaveURL(/\/core\/auth\/profile\//);
  await page.goto('/core/auth/profile/otp/enable/bind/');
  const authenticator = new TOTP({ secret: (await page.getByText('Secret:').innerText()).split(' ')[1] });
  await page.locator('[name=otp_code]').fill(authenticator.generate());
  await page.keyboard.press('Enter');
  await page.waitForURL((url) => !url.pathname.includes('/bind/'));
  // There, having an authenticator and using it at sign-in are two steps.
  await api.patch(`/users/users/${id}/`, { mfa_level: 1 });
  await page.goto('/ui/users/profile');
  await submitLogin(page, username);
  await page.locator('[name=code]:visible').fill(authenticator.generate());
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('Dashboard');
  await open(page, '/users/profile');
  return authenticator;
}

test('the node tree: keyboard, type-to-find, context menu, and only the rows in view', async ({ admin: page, api }) => {
  // A core makes nodes one at a time.
  for (let index = 0; index < 120; index += 1) await api.post('/assets/nodes/', { value: `bulk-${index}` });
  const zone = await api.post('/assets/nodes/', { value: 'zone' });
  await api.post(`/assets/nodes/${zone.id}/children/`, { value: 'inner' });
  await api.post('/assets/assets/', [newAsset('moved'), newAsset('stays')]);
  await open(page, '/assets/assets');
  const cursor = page.locator('[role=treeitem][data-cursor=true]');
  await expect(page.getByRole('treeitem').nth(5)).toBeVisible();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(70);

  await page.keyboard.press('t');
  await page.keyboard.type('zo');
  await expect(cursor).toHaveText('zone 0');
  await expect(cursor).toBeInViewport();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('treeitem').last()).toHaveText('inner 0');
  for (const key of ['ArrowRight', 'F2']) await page.keyboard.press(key);
  await page.keyboard.type('renamed');
  await page.keyboard.press('Enter');
  await expect(cursor).toHaveText('renamed 0');

  await cursor.click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Move assets to the node' }).click();
  await page.getByRole('dialog').getByRole('checkbox', { name: 'Select moved' }).check();
  await save(page);
  await confirm(page, '/zone/renamed');
  await expect(cursor).toHaveText('renamed 1');
  await cursor.click();
  await expect(rowNames(page)).toHaveText(['moved']);
  await page.reload();
  await expect(page.getByRole('treeitem', { selected: true })).toHaveText('renamed 1');

  await palette(page, 'Node details');
  await expect(input(page, 'full_value')).toHaveValue(/\/zone\/renamed$/);
  await expect(page.getByRole('dialog').getByRole('button')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await page.keyboard.press('j');
  await palette(page, 'Remove from the node');
  await confirm(page, 'moved');
  await palette(page, 'Delete node');
  await confirm(page, 'renamed');
  await expect(rowNames(page)).toHaveText(['moved', 'stays']);
  expect(await api.get('/assets/nodes/?search=renamed')).toEqual([]);
});

test('a form guards unsaved changes, and saves and continues', async ({ admin: page, api }) => {
  await open(page, '/users/groups/create');
  await input(page, 'name').fill('first');
  await page.getByRole('link', { name: 'Users' }).click();
  await page.getByRole('button', { name: 'Keep editing' }).click();
  await palette(page, 'to Default', 'Switch organisation to Default');
  await page.getByRole('button', { name: 'Keep editing' }).click();
  await expect(input(page, 'name')).toHaveValue('first');
  await page.getByRole('button', { name: 'Save and add another' }).click();
  await expect(input(page, 'name')).toHaveValue('');
  await expect(input(page, 'name')).toBeFocused();
  expect(await api.get('/users/groups/')).toMatchObject([{ name: 'first' }]);
});

test('the protocol editor fills usual ports and refuses an impossible one, and hardware details save apart', async ({
  admin: page,
  api,
}) => {
  const { id } = await api.post('/assets/assets/', newAsset('web', { is_active: false }));
  await open(page, `/assets/assets/${id}/update`);
  await page.getByRole('button', { name: 'Add a protocol' }).click();
  await page.getByRole('combobox', { name: 'Protocol 2' }).selectOption('vnc');
  await page.getByRole('textbox', { name: 'ssh port' }).fill('70000');
  await save(page);
  await expect(page.getByText('A port is a number from 1 to 65535.')).toBeVisible();
  await page.getByRole('button', { name: 'Remove ssh' }).click();
  await save(page);
  await expect(rowNames(page)).toHaveText(['web']);
  await settled(page);
  await page.keyboard.press('j');
  await palette(page, 'Edit hardware details');
  await input(page, 'cpu_count').fill('2');
  await input(page, 'cpu_cores').fill('1');
  await save(page);
  await expect(page.getByRole('gridcell', { name: /^2 core/i })).toBeVisible();
  expect(await api.get(`/assets/assets/${id}/`)).toMatchObject({ protocols: ['vnc/5901'], is_active: false });
});

test('the weekly grid of a login rule works by keyboard and by dragging', async ({ admin: page, api }) => {
  const user = await api.post('/users/users/', newUser('weekly'));
  await open(page, `/users/user-login-acl/create?user=${user.id}`);
  await input(page, 'name').fill('office');
  await page.getByRole('button', { name: 'Clear' }).click();
  await page.getByRole('grid').focus();
  for (const key of ['Space', 'Shift+ArrowRight', 'Shift+ArrowDown']) await page.keyboard.press(key);
  await page.getByRole('gridcell', { name: 'Sun 23:00' }).dragTo(page.getByRole('gridcell', { name: 'Sun 23:30' }));
  await save(page);
  await expect(rowNames(page)).toHaveText(['office']);
  const [{ rules }] = await api.get(`/acls/login-acls/?user=${user.id}`);
  expect(rules.time_period.filter(({ value }) => value)).toEqual([
    { id: 1, value: '09:00~10:00' },
    { id: 2, value: '09:00~10:00' },
    { id: 0, value: '23:00~00:00' },
  ]);
});

test("a rule's tabs add and remove members, but not those that come through a group", async ({ admin: page, api }) => {
  const [, inherited] = await api.post('/users/users/', [newUser('direct'), newUser('inherited')]);
  await api.post('/users/groups/', { name: 'team', users: [inherited.id] });
  const rule = await api.post('/perms/asset-permissions/', { name: 'rule' });
  await open(page, `/perms/asset-permissions/${rule.id}`);
  await page.getByRole('switch', { name: 'Active' }).click();
  await expect(page.getByRole('switch', { name: 'Active' })).not.toBeChecked();
  await page.keyboard.press('2');
  await addThroughCard(page, 'Add users', 'direct');
  await addThroughCard(page, 'Groups', 'team');
  await expect(rowNames(page)).toHaveText(['direct(direct)', 'inherited(inherited)']);
  await expect(page.getByRole('row', { name: /inherited/ }).getByRole('button')).toHaveAccessibleDescription(
    'It comes through a group or a node.',
  );
  await page.getByRole('button', { name: 'Remove team' }).click();
  await confirm(page, 'team');
  await expect(rowNames(page)).toHaveText(['direct(direct)']);
  await page.keyboard.press('j');
  await page.keyboard.press('Delete');
  await confirm(page, 'direct(direct)');
  expect(await api.get(`/perms/asset-permissions/${rule.id}/`)).toMatchObject({
    is_active: false,
    users: [],
    user_groups: [],
  });
});

test("Delete on a row in a tab never means the page's own record, and a confirmation names both ends of a link", async ({
  admin: page,
  api,
}) => {
  const user = await api.post('/users/users/', newUser('holder'));
  const asset = await api.post('/assets/assets/', newAsset('web'));
  const systemUser = await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', password: 'x' });
  await api.post('/perms/asset-permissions/', {
    name: 'rule',
    users: [user.id],
    assets: [asset.id],
    system_users: [systemUser.id],
  });
  await open(page, `/users/users/${user.id}?activeTab=UserGrantedAssets`);
  await expect(rowNames(page)).toHaveText(['web']);
  for (const key of ['j', 'Delete', 'Enter']) await page.keyboard.press(key);
  await expect(heading(page)).toHaveText('Asset: web(192.0.2.1)');

  await page.getByRole('tab', { name: 'System users' }).click();
  await expect(rowNames(page)).toHaveText(['deploy(deploy)']);
  for (const key of ['j', 'Delete']) await page.keyboard.press(key);
  await confirm(page, 'deploy(deploy) · web(192.0.2.1)');
  expect(await api.get('/assets/accounts/')).toEqual([]);
  expect(await api.get('/users/users/')).toHaveLength(1);
});

test('a user is invited, unblocked and removed, and an organisation lists its members', async ({
  admin: page,
  api,
  server,
  organisation,
}) => {
  const { id } = await server.api.post('/users/users/', newUser('guest'));
  for (let attempt = 0; attempt < 7; attempt += 1) await connect(server.url, 'guest', 'wrong').catch(() => {});
  await open(page, '/users/users');
  await palette(page, 'Invite');
  await pick(page, 'users', 'guest');
  await page.getByRole('checkbox', { name: 'Auditor' }).check();
  await save(page);
  await expect(rowNames(page)).toHaveText(['guest']);

  await open(page, `/xpack/orgs/${organisation.id}?activeTab=organizationmembershiplist`);
  await page.getByRole('button', { name: 'Add members' }).click();
  await pick(page, 'user', 'Administrator');
  await save(page);
  await expect(rowNames(page).filter({ hasText: 'Administrator(admin)' })).toHaveCount(1);
  await expect(rowNames(page).filter({ hasText: 'guest(guest)' })).toHaveCount(2);

  await open(page, `/users/users/${id}`);
  await page.getByRole('button', { name: 'Unblock sign-in' }).click();
  await expect(page.getByRole('button', { name: 'Unblock sign-in' })).toBeDisabled();
  await connect(server.url, 'guest');
  await palette(page, 'Remove from organisation');
  await confirm(page, 'guest');
  await expect(rowNames(page)).toHaveText(['Administrator']);
  expect(await api.get('/users/users/?username=guest')).toEqual([]);
  await server.api.delete(`/users/users/${id}/`);
});

test('an admin sets up MFA, then updates and views a secret behind the code dialog', async ({
  admin: page,
  api,
  server,
}) => {
  const keeper = await api.post('/users/users/', newUser('keeper', { org_roles: ['Admin'] }));
  const asset = await api.post('/assets/assets/', newAsset('vaulted'));
  const login = { name: 'deploy', username: 'deploy', password: 'first-secret' };
  const systemUser = await api.post('/assets/system-users/', login);
  await api.post('/assets/system-users-assets-relations/', [{ systemuser: systemUser.id, asset: asset.id }]);
  await signInAsNew(page, server.url, 'keeper');
  await open(page, '/users/profile');
  await page.getByRole('button', { name: 'Set up MFA' }).click();
  const authenticator = await (CORE_URL ? enrolOnCore(page, api, keeper) : enrol(page));
  await expect(heading(page)).toHaveText('Profile');

  await palette(page, 'Vault');
  await expect(rowNames(page)).toHaveText(['vaulted']);
  await settled(page);
  await page.keyboard.type('je');
  await input(page, 'password').fill('second-secret');
  await save(page);
  await expect(page.locator('[role=gridcell][col-id=version]')).toHaveText('2');
  await page.keyboard.press('v');
  for (const [code, message] of [
    ['123', /exactly six digits/],
    [authenticator.generate({ timestamp: 0 }), /wrong or was already used|invalid/i],
  ] as const) {
    await input(page, 'code').fill(code);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toContainText(message);
  }
  await input(page, 'code').fill(authenticator.generate({ timestamp: Date.now() + 30_000 }).replace(/^.../, '$& '));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Account secret' })).toContainText('••••');
  await page.getByRole('button', { name: 'Show', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('second-secret');
});

test('a user changes their password and contact details, keeps favourites, and makes an API key', async ({
  admin: page,
  api,
  server,
}) => {
  const user = await api.post('/users/users/', newUser('personal'));
  const assets = await api.post('/assets/assets/', [newAsset('liked'), newAsset('plain')]);
  await api.post('/perms/asset-permissions/', { name: 'rule', users: [user.id], assets: assets.map(({ id }) => id) });
  await signInAsNew(page, server.url, 'personal');

  await page.goto('/ui/#/users/profile/?activeTab=PasswordUpdate');
  await input(page, 'old_password').fill(PASSWORD);
  for (const name of ['new_password', 'new_password_again']) await input(page, name).fill('Changed-pass-2');
  await save(page);
  if (CORE_URL) {
    await page.getByRole('button', { name: 'Sign in again' }).click();
    await submitLogin(page, 'personal', 'Changed-pass-2');
    await settled(page);
    await open(page, '/?order=hostname');
  }
  await expect(rowNames(page)).toHaveText(['liked', 'plain']);
  const own = await connect(server.url, 'personal', 'Changed-pass-2');

  await settled(page);
  await page.keyboard.type('jf');
  await page.getByRole('treeitem', { name: /^Favou?rites? 1$/ }).click();
  await expect(rowNames(page)).toHaveText(['liked']);

  await palette(page, 'API keys');
  await page.getByRole('dialog').getByRole('button', { name: 'Create' }).click();
  if (CORE_URL) {
    // A core answers without the secret, and lists it instead.
    await expect(page.getByRole('dialog').getByRole('button', { name: 'Show', exact: true })).toBeVisible();
  } else {
    await expect(page.getByRole('dialog', { name: /Copy the secret now/ })).toContainText(/Secret[\w-]{36}/);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog', { name: 'API keys' })).toContainText('Shown only when created');
  }

  await open(page, '/users/profile');
  await page.getByRole('switch', { name: 'Email' }).click();
  await expect(page.getByRole('switch', { name: 'Email' })).not.toBeChecked();
  await page.getByRole('tab', { name: 'Contact details' }).click();
  await input(page, 'phone').fill('13800000000');
  await save(page);
  await expect(page.getByText('Saved your profile').first()).toBeVisible();
  expect(await own.get('/users/profile/')).toMatchObject({ phone: '13800000000', receive_backends: ['site_msg'] });
});
