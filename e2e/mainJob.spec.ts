import { expect, type Page, test } from '@playwright/test';
import { connect, PASSWORD, startGatehouse, temporaryFolder } from './support/gatehouse';
import {
  confirm,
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

async function createAccess(page: Page) {
  await palette(page, 'create user', 'Create user');
  await expect(heading(page)).toHaveText('Create user');
  await typeInto(page, {
    name: 'Test Operator',
    username: 'operator',
    email: 'operator@example.test',
    password: PASSWORD,
  });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(rowNames(page)).toHaveText(['Administrator', 'Test Operator']);

  await page.keyboard.type('ga');
  await expect(page.getByRole('treeitem')).toHaveText(['Default 3']);
  await palette(page, 'create node', 'Create node');
  await expect(page.getByRole('textbox', { name: 'Node name' })).toBeFocused();
  await page.keyboard.type('Web');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('treeitem')).toHaveText(['Default 3', 'Web 0']);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/node=/);
  await expect(page.getByText('Nothing here yet')).toBeVisible();
  await page.keyboard.press('Escape');

  await page.keyboard.press('c');
  await expect(field(page, 'nodes')).toContainText('/Default/Web');
  await typeInto(page, { hostname: 'web-01', ip: '192.0.2.10' });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(heading(page)).toHaveText('Asset: web-01(192.0.2.10)');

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

for (const way of ['directly', 'through --core']) {
  test(`an admin grants a host by keyboard alone, and the user finds it, ${way} @embedded`, async ({ page }) => {
    const data = temporaryFolder();
    let embedded = await startGatehouse(['--data', data]);
    const front = way === 'directly' ? undefined : await startGatehouse(['--core', embedded.url]);
    const url = (front ?? embedded).url;
    try {
      const api = await connect(url);
      await api.post(
        '/assets/assets/',
        ['keep-01', 'old-01', 'old-02'].map((hostname) => newAsset(hostname)),
      );
      await api
        .within((await api.post('/orgs/orgs/', { name: 'Branch' })).id)
        .post('/assets/assets/', newAsset('branch-01'));
      const problems = watchProblems(page);

      await signIn(page, url);
      await settled(page);
      await createAccess(page);
      await deleteTwoAssets(page);
      await palette(page, 'branch', 'Switch organisation to Branch');
      await expect(rowNames(page)).toHaveText(['branch-01']);

      await embedded.stop();
      embedded = await startGatehouse(['--data', data, '--port', embedded.port]);

      await palette(page, 'sign out', 'Sign out');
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
      expect(new URL(page.url()).origin).toBe(url);
      // The message socket may have tried to reconnect during the restart.
      expect(problems.filter((problem) => !problem.includes('/ws/notifications/site-msg/'))).toEqual([]);
    } finally {
      await Promise.all([embedded.stop(), front?.stop()]);
    }
  });
}
