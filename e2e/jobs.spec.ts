import { expect, test as base } from '@playwright/test';
import { type Api, connect } from './support/gatehouse';
import { startDemo } from './support/prepared';
import { rowNames, signIn } from './support/test';

// The demo's practice hosts answer over real SSH.
const test = base.extend<object, { demo: { url: string; api: Api; passwordOf(name: string): string } }>({
  demo: [
    async ({}, use) => {
      const { url, passwordOf, stop } = await startDemo();
      await use({ url, api: await connect(url), passwordOf });
      await stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ demo }, use) => use(demo.url),
});

test('a user runs a batch command by keyboard @embedded', async ({ page, demo }) => {
  await signIn(page, '/ui/command-executions', 'user', demo.passwordOf('user'));
  const output = page.getByRole('log');
  const editor = page.getByRole('textbox', { name: 'Command' });
  await page.getByLabel('Run as').selectOption({ label: 'practice' });
  await expect(page.getByRole('treeitem', { name: 'Practice' })).toBeVisible();
  await page.getByRole('tree').focus();
  for (const key of ['End', 'Space', 'ArrowRight']) await page.keyboard.press(key);
  await expect(page.getByRole('treeitem', { name: 'practice-3' })).toBeChecked();
  for (const key of ['End', 'Space']) await page.keyboard.press(key);
  await expect(output).toHaveText('2 hosts: practice-1, practice-2');
  await expect(page.getByRole('treeitem', { name: /^Practice/ })).toHaveAttribute('aria-checked', 'mixed');

  await editor.fill('echo "<img src=x onerror=alert(1)>"');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(output).toContainText(/practice-2\s+<img src=x onerror=alert\(1\)>\s+✓ practice-2/);
  await expect(output).toContainText('Succeeded: 2. Failed: 0.');
});

test("a job's log opens in a window, which tells the page when the job has ended @embedded", async ({
  page,
  demo: { api },
}) => {
  const [asset] = await api.get('/assets/assets/?hostname=practice-3');
  const [user] = await api.get('/assets/system-users/?name=practice');
  await api.patch(`/assets/assets/${asset.id}/`, { admin_user: user.id });
  await signIn(page, `/ui/assets/assets/${asset.id}?activeTab=SystemUserList`);
  const link = page.getByRole('row', { name: /practice/ });
  await expect(link).toContainText('Not tested');
  const [log] = await Promise.all([page.waitForEvent('popup'), page.getByRole('button', { name: 'Test all' }).click()]);
  await expect(log.getByRole('log')).toContainText('✓ practice-3');
  await expect(log.getByRole('status').first()).toHaveText('Succeeded');
  await expect(link).toContainText('Reachable');
  await log.close();

  await page.goto('/core/flower/');
  await expect(rowNames(page).first()).toContainText('practice');
});
