import { inDemo } from './support/demo';
import { CORE_URL } from './support/gatehouse';
import {
  expect,
  heading,
  loadPalette,
  newAsset,
  open,
  palette,
  routeBundles,
  rowNames,
  settled,
  signIn,
  test,
} from './support/test';

const BUDGET = 300_000;

test('the asset list paints its first row after at most 300 kB of script, all precompressed and cached', async ({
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
  await page.addInitScript(() =>
    new MutationObserver((_, observer) => {
      if (!document.querySelector('.names-row')) return;
      performance.mark('first row');
      observer.disconnect();
    }).observe(document, { subtree: true, childList: true }),
  );
  await page.goto(`${server.url}/ui/assets/assets?oid=${organisation.id}`);
  await expect(rowNames(page)).toHaveText(['web']);
  await settled(page);
  const sizes = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => name.includes('/bundles/'))
      .filter(({ startTime }) => startTime < performance.getEntriesByName('first row')[0].startTime)
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  const total = sizes.reduce((sum, size) => sum + size, 0);
  console.log(`Before the first asset row: ${total} bytes in ${sizes.length} files`);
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

test('the language and the theme outlast signing out', async ({ admin: page }) => {
  await palette(page, '中文');
  await expect(heading(page)).toHaveText('用户组');
  await palette(page, 'dark', '深色主题');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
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

test("on a phone the account menu and a log's pager are in reach @embedded", async ({ browser }) => {
  await inDemo(browser, {}, async (page) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await open(page, '/audits/operate-log');
    await expect(page.getByRole('banner').getByRole('button', { name: /^My reviews/ })).toBeVisible();
    await expect(page.getByRole('button', { name: 'Next page' })).toBeInViewport({ ratio: 1 });
    const account = page.getByRole('button', { name: /^Account/ });
    await expect(account).toBeInViewport({ ratio: 1 });
    await account.click();
    await expect(page.getByRole('menuitem', { name: 'Web terminal' })).toBeVisible();
  });
});

test('in a low window the menu shows the current page', async ({ admin: page }) => {
  await page.setViewportSize({ width: 1280, height: 500 });
  await open(page, '/review/evidence');
  await expect(page.getByRole('link', { name: 'Evidence' })).toBeInViewport({ ratio: 0.9 });
});

test('a dropped connection and a page whose code is gone each leave a way on', async ({ admin: page, context }) => {
  const bundles = await routeBundles(page);
  await open(page, '/users/groups');
  await loadPalette(page);
  await context.setOffline(true);
  await page.keyboard.press('r');
  await expect(page.getByRole('main')).toContainText('The server could not be reached.');
  await context.setOffline(false);
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('main')).toContainText('Nothing here yet');

  bundles.areGone = true;
  await palette(page, 'Platforms');
  await expect(page.getByRole('main')).toContainText('Gatehouse has been upgraded');
  bundles.areGone = false;
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(rowNames(page).first()).toHaveText('Linux');
});

test('the 404 page needs no sign-in, and its way home does', async ({ page }) => {
  await page.goto('/ui/404');
  await page.getByRole('status').getByRole('button').click();
  await expect(page).toHaveURL(/\/core\/auth\/login\/\?next=%2Fui%2F?$|login\/\?next=%2Fui$/);
});
