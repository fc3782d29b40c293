import { CORE_URL } from './support/gatehouse';
import {
  expect,
  heading,
  input,
  newAsset,
  open,
  palette,
  rowNames,
  settled,
  signIn,
  test,
  watchProblems,
} from './support/test';

const BUDGET = 600_000;

test('the first visit to the asset list transfers at most 600 kB of script and style, all precompressed and cached', async ({
  admin,
  api,
  browser,
  server,
  organisation,
}) => {
  await api.post('/assets/assets/', newAsset('web'));
  const context = await browser.newContext({ storageState: await admin.context().storageState() });
  const page = await context.newPage();
  const files = [];
  context.on(
    'response',
    (response) => ['script', 'stylesheet'].includes(response.request().resourceType()) && files.push(response),
  );
  await page.goto(`${server.url}/ui/assets/assets?oid=${organisation.id}`, { waitUntil: 'networkidle' });
  await expect(rowNames(page)).toHaveText(['web']);
  const sizes = await Promise.all(files.map(async (file) => (await file.request().sizes()).responseBodySize));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  console.log(`First visit to the asset list: ${total} bytes in ${files.length} files`);
  expect(Math.min(...sizes)).toBeGreaterThan(0);
  expect(total).toBeLessThanOrEqual(BUDGET);
  for (const file of files)
    expect(file.headers()).toMatchObject({
      'content-encoding': 'br',
      'cache-control': 'public, max-age=31536000, immutable',
    });
  expect(
    (await fetch(files[0].url(), { headers: { 'accept-encoding': 'gzip' } })).headers.get('content-encoding'),
  ).toBe('gzip');
  await context.close();
});

test('the page runs under a strict policy that stops inline script', async ({ admin: page }) => {
  await page.evaluate(() =>
    document.body.insertAdjacentHTML('beforeend', '<button id="planted" onclick="window.ran = true">x</button>'),
  );
  await page.locator('#planted').dispatchEvent('click');
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
});

test('language, theme and area switch without a reload, and a draft survives the first two', async ({
  admin: page,
}) => {
  await open(page, '/users/groups/create');
  const problems = watchProblems(page);
  await page.evaluate(() => Object.assign(window, { sameLoad: true }));
  await input(page, 'name').fill('draft');
  await palette(page, '中文');
  await expect(heading(page)).toHaveText('创建用户组');
  await page.getByRole('combobox', { name: /^组织/ }).click();
  await expect(page.getByRole('option', { name: /^全(部|局)组织$/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await palette(page, 'dark', '深色主题');
  await expect(page.getByRole('textbox', { name: '名称' })).toHaveValue('draft');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await input(page, 'name').fill('');
  await palette(page, '用户界面');
  await expect(heading(page)).toHaveText('我的资产');
  await page.getByRole('button', { name: /^账号/ }).click();
  await page.getByRole('menuitem', { name: '切换到管理界面' }).click();
  await expect(page.getByRole('button', { name: '资产管理' })).toBeVisible();
  expect(await page.evaluate(() => 'sameLoad' in window)).toBe(true);
  expect(problems).toEqual([]);

  await palette(page, '退出登录');
  // A core's sign-in page is its own.
  if (CORE_URL) return expect(page.getByRole('button', { name: '登录' })).toBeVisible();
  await expect(heading(page)).toHaveText('登录');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await page.getByRole('link', { name: 'English' }).click();
  await expect(heading(page)).toHaveText('Sign in');
});

test('a visitor who is not signed in comes back to the page that they asked for', async ({ page }) => {
  await signIn(page, '/ui/#/assets/labels/?name=env');
  await expect(page).toHaveURL(/\/ui\/assets\/labels\/\?name=env$/);
  await expect(heading(page)).toHaveText('Labels');
});

test('under 992 px the menu is a drawer, and nothing is wider than the screen', async ({ admin: page, api }) => {
  await api.post('/assets/assets/', newAsset('web'));
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.getByRole('navigation', { name: 'Main menu' })).toBeHidden();
  await page.getByRole('button', { name: 'Show or hide the menu' }).click();
  await page.getByRole('button', { name: 'Inventory' }).click();
  await page.getByRole('link', { name: 'Assets' }).click();
  for (const next of [
    page.getByRole('link', { name: 'web' }),
    page.getByRole('button', { name: 'Edit', exact: true }),
    page.getByRole('button', { name: 'Cancel' }),
  ]) {
    await expect(next).toBeVisible();
    await settled(page);
    expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(390);
    await next.click();
  }
});

test('shortcuts are listed from the commands, and single keys can be turned off', async ({ admin: page }) => {
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText(/CreateC.*Next rowJ.*AssetsGA/);
  await page.getByRole('switch').click();
  await page.keyboard.press('Escape');
  await page.keyboard.press('c');
  await palette(page, 'Labels');
  await expect(heading(page)).toHaveText('Labels');
  await page.goBack();
  await expect(heading(page)).toHaveText('Groups');
});

test('a dropped connection and a page whose code is gone each leave a way on', async ({ admin: page, context }) => {
  await context.setOffline(true);
  await page.keyboard.press('r');
  await expect(page.getByRole('main')).toContainText('The server could not be reached.');
  await context.setOffline(false);
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('main')).toContainText('Nothing here yet');

  await page.route(/\/bundles\//, (route) => route.fulfill({ status: 404 }));
  await palette(page, 'Platforms');
  await expect(page.getByRole('main')).toContainText('Gatehouse has been upgraded');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(rowNames(page).first()).toHaveText('Linux');
});

test('the 404 page needs no sign-in, and its way home does', async ({ page }) => {
  await page.goto('/ui/404');
  await page.getByRole('status').getByRole('button').click();
  await expect(page).toHaveURL(/\/core\/auth\/login\/\?next=%2Fui%2F?$|login\/\?next=%2Fui$/);
});
