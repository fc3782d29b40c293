import { test as bare, type Page } from '@playwright/test';
import { connect, CORE_URL, PASSWORD, startGatehouse, temporaryFolder } from './support/gatehouse';
import {
  confirm,
  expect,
  test,
  field,
  heading,
  input,
  newAsset,
  palette,
  rowNames,
  settled,
  signIn,
  submitLogin,
  watchProblems,
} from './support/test';

/** Presses Tab until the focus is in a field, as somebody without a mouse would. */
async function tabTo(page: Page, name: string) {
  await expect(page.locator('form :focus')).toBeVisible();
  for (let presses = 0; presses < 40 && (await field(page, name).locator(':focus').count()) === 0; presses += 1)
    await page.keyboard.press('Tab');
  await expect(input(page, name)).toBeFocused();
}

async function typeInto(page: Page, values: Record<string, string>) {
  for (const [name, text] of Object.entries(values)) {
    await tabTo(page, name);
    await page.keyboard.type(text);
    if ((await input(page, name).getAttribute('role')) !== 'combobox') continue;
    await page.keyboard.press('Enter');
    await expect(input(page, name)).toHaveValue('');
    await expect(field(page, name)).toContainText(text);
  }
}

async function createAccess(page: Page, root: string) {
  await palette(page, 'create user', 'Create user');
  await expect(heading(page)).toHaveText('Create user');
  await typeInto(page, { name: 'Test Operator', username: 'operator', email: 'operator@example.test' });
  // A core offers to mail a link first.
  if (CORE_URL) {
    await tabTo(page, 'password_strategy');
    await page.keyboard.press('ArrowDown');
  }
  await typeInto(page, { password: PASSWORD });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(rowNames(page)).toHaveText(['Test Operator']);

  await page.keyboard.type('ga');
  await expect(page.getByRole('treeitem')).toHaveText([`${root} 3`]);
  await palette(page, 'create node', 'Create node');
  await expect(page.getByRole('textbox', { name: 'Node name' })).toBeFocused();
  await page.keyboard.type('Web');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('treeitem')).toHaveText([`${root} 3`, 'Web 0']);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/node=/);
  await expect(page.getByText('Nothing here yet')).toBeVisible();
  await page.keyboard.press('Escape');

  await page.keyboard.press('c');
  await expect(field(page, 'nodes')).toContainText(`/${root}/Web`);
  await typeInto(page, { hostname: 'web-01', ip: '192.0.2.10' });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(heading(page)).toHaveText('Asset: web-01 · 192.0.2.10');

  await palette(page, 'create system user', 'Create system user');
  await expect(heading(page)).toHaveText('Create system user');
  await typeInto(page, { name: 'deploy', username: 'deploy', password: 'host-secret-1' });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(rowNames(page)).toHaveText(['deploy']);

  await palette(page, 'create asset perm', 'Create asset permission');
  await expect(heading(page)).toHaveText('Create asset permission');
  await typeInto(page, { name: 'Operator on web', users: 'operator', assets: 'web-01', system_users: 'deploy' });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(rowNames(page)).toHaveText(['Operator on web']);
}

async function deleteTwoAssets(page: Page) {
  await page.keyboard.type('ga');
  await expect(rowNames(page)).toHaveText(['keep-01', 'old-01', 'old-02', 'web-01']);
  await settled(page);
  await page.keyboard.type('jjxjx');
  await palette(page, 'delete', 'Delete');
  await confirm(page, /Delete 2 records\?.*old-01.*old-02/);
  await expect(rowNames(page)).toHaveText(['keep-01', 'web-01']);
}

test('an admin grants a host by keyboard alone, and the user finds it', async ({ admin: page, api, organisation }) => {
  await api.post(
    '/assets/assets/',
    ['keep-01', 'old-01', 'old-02'].map((hostname) => newAsset(hostname)),
  );
  const problems = watchProblems(page);
  await createAccess(page, organisation.name);
  await deleteTwoAssets(page);
  if (!CORE_URL) expect(problems).toEqual([]);

  // Signing out would end the sign-in that the other tests share.
  await page.context().clearCookies();
  await page.goto('/ui/');
  await submitLogin(page, 'operator');
  await expect(heading(page)).toHaveText('Complete your profile');
  await tabTo(page, 'terms');
  await page.keyboard.press('Space');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('button', { name: 'Get started' })).toBeFocused();
  await page.keyboard.press('Enter');

  await expect(heading(page)).toHaveText('My assets');
  await expect(rowNames(page)).toHaveText(['web-01']);
  await settled(page);
  for (const key of ['j', 'ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(page.locator('[role=gridcell][col-id="system_users"]')).toHaveText('deploy');
});

bare(
  'through --core the console writes, switches organisation, outlasts a restart and stays at its own address @embedded',
  async ({ page }) => {
    const data = temporaryFolder();
    let embedded = await startGatehouse(['--data', data]);
    const front = await startGatehouse(['--core', embedded.url]);
    try {
      const api = await connect(front.url);
      const branch = await api.post('/orgs/orgs/', { name: 'Branch' });
      await api.within(branch.id).post('/users/groups/', { name: 'Branch staff' });
      const problems = watchProblems(page);
      await signIn(page, `${front.url}/ui/users/groups/create`);
      await typeInto(page, { name: 'Operators' });
      await page.keyboard.press('ControlOrMeta+Enter');
      await expect(rowNames(page)).toHaveText(['Operators']);
      await palette(page, 'branch', 'Switch organisation to Branch');
      await expect(rowNames(page)).toHaveText(['Branch staff']);

      await embedded.stop();
      embedded = await startGatehouse(['--data', data, '--port', embedded.port, '--ssh-port', '0']);
      await palette(page, 'default', 'Switch organisation to Default');
      await expect(rowNames(page)).toHaveText(['Operators']);
      await palette(page, 'sign out', 'Sign out');
      await submitLogin(page, 'admin');
      await expect(page.getByRole('contentinfo')).toContainText('API v2.16.3');
      expect(new URL(page.url()).origin).toBe(front.url);
      // The message socket may have tried to reconnect during the restart.
      expect(problems.filter((problem) => !problem.includes('/ws/notifications/site-msg/'))).toEqual([]);
    } finally {
      await Promise.all([embedded.stop(), front.stop()]);
    }
  },
);
