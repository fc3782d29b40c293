import {
  confirm,
  expect,
  heading,
  input,
  loadPalette,
  newAsset,
  open,
  palette,
  routeBundles,
  rowNames,
  settled,
  signIn,
  submitLogin,
  test,
} from './support/test';

test('a dialog whose code is gone says so and leaves the page alone, and opens with its texts once it is back', async ({
  admin: page,
  api,
}) => {
  await api.post('/assets/assets/', newAsset('web'));
  const bundles = await routeBundles(page);
  await open(page, '/assets/assets');
  await loadPalette(page);
  await page.waitForLoadState('networkidle');
  bundles.areGone = true;
  await page.keyboard.press('Shift+E');
  await expect(page.getByText('if Gatehouse has been upgraded').first()).toBeVisible();
  await expect(rowNames(page)).toHaveText(['web']);
  bundles.areGone = false;
  await page.keyboard.press('Shift+E');
  await expect(page.getByRole('dialog')).toContainText('CSV');
  await expect(page.getByRole('dialog')).not.toContainText(/\b(transfer|export)[.:]\w/);
});

test('a form keeps its text when the code of a dialog is gone', async ({ admin: page }) => {
  const bundles = await routeBundles(page);
  await open(page, '/users/groups/create');
  await input(page, 'name').fill('late shift');
  await loadPalette(page);
  await page.waitForLoadState('networkidle');
  bundles.areGone = true;
  await palette(page, 'API keys');
  await expect(page.getByText('if Gatehouse has been upgraded').first()).toBeVisible();
  await expect(input(page, 'name')).toHaveValue('late shift');
});

test('a batch command that is being typed comes back after signing in again', async ({ admin: page, api, context }) => {
  const [me, asset, login] = await Promise.all([
    api.get('/users/profile/'),
    api.post('/assets/assets/', newAsset('web')),
    api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', password: 'x', auto_push: false }),
  ]);
  await api.post('/users/users/invite/', [{ user: me.id, role: 'User' }]);
  await api.post('/perms/asset-permissions/', {
    name: 'own',
    users: [me.id],
    assets: [asset.id],
    system_users: [login.id],
  });
  await open(page, '/ops/command-executions/create');
  const editor = page.getByRole('textbox', { name: 'Command' });
  await editor.fill('uptime --pretty');
  await context.clearCookies({ name: 'sessionid' });
  await page.getByRole('button', { name: /Refresh/ }).click();
  await confirm(page, 'Your sign-in has expired');
  await submitLogin(page, 'admin');
  await expect(editor).toHaveValue('uptime --pretty');
});

const BROKEN_STORAGE = {
  blocked: () => {
    for (const area of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException('Access is denied for this document.', 'SecurityError');
        },
      });
  },
  full: () => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem('ballast', (localStorage.getItem('ballast') ?? '') + 'x'.repeat(size));
      } catch {
        // Less may still fit.
      }
    }
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with the browser's storage ${state}, the console says so once and works on`, async ({
    page,
    api,
    organisation,
  }) => {
    const crashes: Error[] = [];
    page.on('pageerror', (error) => crashes.push(error));
    await page.addInitScript(breakStorage);
    await signIn(page, `/ui/users/groups?oid=${organisation.id}`);
    await expect(page.getByText("The browser's storage is blocked or full").first()).toBeVisible();
    await settled(page);
    await page.keyboard.press('c');
    await input(page, 'name').fill(state);
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(rowNames(page)).toHaveText([state]);
    expect(await api.get('/users/groups/')).toHaveLength(1);
    await palette(page, 'Platforms');
    await expect(heading(page)).toHaveText('Platforms');
    await open(page, `/users/groups/create?oid=${organisation.id}`);
    await input(page, 'name').fill('unsaved');
    await page.context().clearCookies({ name: 'sessionid' });
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(page.getByRole('alertdialog')).toContainText('sign in from another tab');
    await page.keyboard.press('Escape');
    await expect(input(page, 'name')).toHaveValue('unsaved');
    expect(crashes).toEqual([]);
  });
}
