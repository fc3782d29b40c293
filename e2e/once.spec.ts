import { PASSWORD } from './support/gatehouse';
import { expect, newAsset, newUser, open, test } from './support/test';

test('a double click sends the sign-in form once @embedded', async ({ page }) => {
  let posts = 0;
  await page.route('**/core/auth/login/**', async (route) => {
    if (route.request().method() === 'POST') {
      posts += 1;
      // The page has to be there still for the second click.
      await new Promise((resolve) => setTimeout(resolve, 600));
    }
    await route.continue();
  });
  await page.goto('/core/auth/login/');
  await page.locator('[name=username]').fill('admin');
  await page.locator('[name=password]').fill(PASSWORD);
  const { x, y } = await page.getByRole('button').boundingBox();
  await page.mouse.dblclick(x + 20, y + 10, { delay: 80 });
  await expect(page.getByRole('contentinfo')).toContainText('API v2.16.3');
  expect(posts).toBe(1);
});

test('a slow double click neither closes the dialog that it opened, nor runs a batch command twice @embedded', async ({
  admin: page,
  api,
}) => {
  const user = await api.post('/users/users/', newUser('clicked'));
  await open(page, `/users/users/${user.id}`);
  await page.getByRole('button', { name: 'Reset MFA' }).dblclick({ delay: 120 });
  await expect(page.getByRole('alertdialog').getByRole('button', { name: 'Reset MFA' })).toBeFocused();

  const me = await api.get('/users/profile/');
  const asset = await api.post('/assets/assets/', newAsset('web', { ip: '127.0.0.1', protocols: ['ssh/9'] }));
  const login = await api.post('/assets/system-users/', {
    name: 'ops',
    username: 'ops',
    password: 'x',
    auto_push: false,
  });
  await api.post('/users/users/invite/', [{ user: me.id, role: 'User' }]);
  await api.post('/perms/asset-permissions/', {
    name: 'own',
    users: [me.id],
    assets: [asset.id],
    system_users: [login.id],
  });
  await open(page, '/ops/command-executions/create');
  await page.getByLabel('Run as').selectOption({ label: 'ops' });
  await page.getByRole('treeitem').last().click();
  await page.getByRole('textbox', { name: 'Command' }).fill('echo twice');
  await page.getByRole('button', { name: 'Run', exact: true }).dblclick({ delay: 120 });
  await expect(page.getByRole('link', { name: /Ended.*echo twice/ })).toHaveCount(1);
  await page.reload();
  await expect(page.getByRole('log')).toContainText('web');
  expect((await api.get('/ops/command-executions/')).filter(({ command }) => command === 'echo twice')).toHaveLength(1);
});
