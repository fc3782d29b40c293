import type { Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import { type Api, connect, CORE_URL, PASSWORD } from './support/gatehouse';
import {
  expect,
  heading,
  input,
  newAsset,
  newUser,
  open,
  palette,
  rowNames,
  settled,
  submitLogin,
  test,
} from './support/test';

const save = (page: Page) => page.keyboard.press('ControlOrMeta+Enter');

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

test('the node tree renders only the rows in view, and scrolls to what is typed', async ({ admin: page, api }) => {
  // A core makes nodes one at a time.
  for (let index = 0; index < 120; index += 1) await api.post('/assets/nodes/', { value: `bulk-${index}` });
  await api.post('/assets/nodes/', { value: 'zone' });
  await open(page, '/assets/assets');
  const cursor = page.locator('[role=treeitem][data-cursor=true]');
  await expect(page.getByRole('treeitem').nth(5)).toBeVisible();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(70);

  await page.keyboard.press('t');
  await page.keyboard.type('zo');
  await expect(cursor).toHaveText('zone 0');
  await expect(cursor).toBeInViewport();
  await cursor.click({ button: 'right' });
  await expect(page.getByRole('menuitem', { name: 'Move assets to the node' })).toBeInViewport();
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

test("a mail's link leads to the password form, and the user goes on to make an API key", async ({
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
  await connect(server.url, 'personal', 'Changed-pass-2');

  await palette(page, 'API keys');
  await page.getByRole('dialog').getByRole('button', { name: 'Create' }).click();
  // A core answers without the secret, and lists it instead.
  if (CORE_URL) await expect(page.getByRole('dialog').getByRole('button', { name: 'Show', exact: true })).toBeVisible();
  else await expect(page.getByRole('dialog', { name: /Copy the secret now/ })).toContainText(/Secret[\w-]{36}/);
});
