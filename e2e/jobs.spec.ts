import { test as base, expect, type Page } from '@playwright/test';
import { type Api, connect, startGatehouse, temporaryFolder } from './support/gatehouse';
import { confirm, field, heading, input, open, palette, pick, rowNames, signIn } from './support/test';

// The demo's practice hosts answer over real SSH.
const test = base.extend<object, { demo: { url: string; api: Api; passwordOf(name: string): string } }>({
  demo: [
    async ({}, use) => {
      const { url, output, stop } = await startGatehouse(['--demo', '--data', temporaryFolder()]);
      const passwordOf = (name: string) => new RegExp(`^  .{20}${name} +(\\S+)$`, 'm').exec(output())[1];
      await use({ url, api: await connect(url), passwordOf });
      await stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ demo }, use) => use(demo.url),
});

/** Does something that opens a task's log, waits for a text there, and closes it. */
async function expectLog(page: Page, text: string | RegExp, start: () => Promise<unknown>) {
  const [log] = await Promise.all([page.waitForEvent('popup'), start()]);
  await expect(log.getByRole('log')).toContainText(text);
  await expect(log.getByRole('status').first()).toHaveText(/Succeeded|Failed/);
  await log.close();
}

test('a user runs a batch command by keyboard, is refused one, stops a held one, and an auditor finds them @embedded', async ({
  page,
  browser,
  demo,
}) => {
  await signIn(page, '/ui/command-executions', 'user', demo.passwordOf('user'));
  const output = page.getByRole('log');
  const editor = page.getByRole('textbox', { name: 'Command' });
  const run = async (command: string) => {
    await editor.fill(command);
    await page.keyboard.press('ControlOrMeta+Enter');
  };
  await page.getByLabel('Run as').selectOption({ label: 'practice(practice)' });
  await run('uptime');
  await expect(output).toContainText('Tick at least one host');

  await expect(page.getByRole('treeitem', { name: 'Practice' })).toBeVisible();
  await page.getByRole('tree').focus();
  for (const key of ['End', 'Space', 'ArrowRight', 'End', 'Space']) await page.keyboard.press(key);
  await expect(output).toHaveText('2 hosts: practice-1, practice-2');
  await expect(page.getByRole('treeitem', { name: /^Practice/ })).toHaveAttribute('aria-checked', 'mixed');

  await run('echo "<img src=x onerror=alert(1)>"');
  await expect(output).toContainText(/practice-2\s+<img src=x onerror=alert\(1\)>\s+✓ practice-2/);
  await expect(output).toContainText('Succeeded: 2. Failed: 0.');
  await run('ls\nreboot');
  await expect(output).toHaveText('A command filter forbids “reboot”. Nothing was run.');
  await run('systemctl restart app');
  await expect(output).toContainText('needs approval');
  await page.getByRole('button', { name: 'Stop' }).click();
  await confirm(page, 'Stop this job?');
  await expect(output).toContainText('Stopped on request.');
  await page.getByRole('button', { name: 'Recent' }).click();
  await page.getByRole('menuitem', { name: /^echo/ }).click();
  await expect(editor).toHaveValue(/^echo/);

  const auditor = await (await browser.newContext({ baseURL: demo.url, locale: 'en-US' })).newPage();
  await signIn(auditor, '/ui/audits/command-execution-log', 'auditor', demo.passwordOf('auditor'));
  const row = auditor.getByRole('row', { name: /reboot/ });
  await expectLog(auditor, 'forbids “reboot”', () => row.getByRole('button', { name: 'Show log' }).first().click());
  await row.getByRole('button', { name: '2', exact: true }).click();
  await expect(auditor.getByRole('dialog')).toContainText('practice-2(127.0.0.1)');
  await auditor.context().close();
});

test('an admin tests hosts, accounts and a gateway, and accepts a changed key @embedded', async ({
  page,
  demo: { api },
}) => {
  const [asset] = await api.get('/assets/assets/?hostname=practice-3');
  const [user] = await api.get('/assets/system-users/?name=practice');
  await api.patch(`/assets/assets/${asset.id}/`, { admin_user: user.id });
  await signIn(page, `/ui/assets/assets/${asset.id}?activeTab=SystemUserList`);
  const link = page.getByRole('row', { name: /practice/ });
  await expect(link).toContainText('Not tested');
  await expectLog(page, '✓ practice-3', () => page.getByRole('button', { name: 'Test all' }).click());
  await expect(link).toContainText('Reachable');
  await rowNames(page)
    .first()
    .click({ position: { x: 200, y: 10 } });
  await expectLog(page, /✗ practice-3/, () => palette(page, 'Push', /^Push(?! all)/));
  await page.getByRole('tab', { name: 'Asset accounts' }).click();
  await expectLog(page, '✓ practice-3', () => page.getByRole('button', { name: 'Test all accounts' }).click());

  await open(page, '/ops/tasks');
  await page.getByRole('link', { name: 'Test account: practice-3' }).click();
  await expect(heading(page)).toContainText('practice-3');
  await expectLog(page, '✓ practice-3', () => page.getByRole('button', { name: 'Run again' }).click());
  await page.getByRole('tab', { name: 'Runs' }).click();
  await expect(rowNames(page)).toHaveCount(3);

  const domain = (await api.post('/assets/domains/', { name: 'Lab' })).id;
  const port = Number(asset.protocols[0].split('/')[1]);
  await api.post('/assets/gateways/', {
    name: 'door',
    ip: '127.0.0.1',
    port,
    username: 'practice',
    password: 'wrong',
    domain,
  });
  await open(page, `/assets/domains/${domain}?activeTab=GatewayList`);
  await rowNames(page).first().click();
  await palette(page, 'Test connectivity');
  await expect(input(page, 'port')).toHaveValue(String(port));
  await page.getByRole('button', { name: 'Test', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('did not accept the password');

  const [key] = await api.get('/gatehouse/host-keys/?is_changed=true');
  await open(page, '/assets/host-keys');
  await rowNames(page).first().click();
  await palette(page, 'Accept new key');
  await confirm(page, key.offered_fingerprint);
  expect(await api.get(`/gatehouse/host-keys/?id=${key.id}`)).toMatchObject([{ fingerprint: key.offered_fingerprint }]);

  await page.goto('/core/flower/');
  await expect(rowNames(page).first()).toHaveText('Test account: practice-3');
});

test('an admin makes plans and a gathering task, runs them and retries a failure @embedded', async ({
  page,
  demo: { api },
}) => {
  const save = async (name: string) => {
    await page.keyboard.press('ControlOrMeta+Enter');
    await page.getByRole('link', { name, exact: true }).click();
    await expect(heading(page)).toContainText(name);
  };
  const runNow = (text: string) => expectLog(page, text, () => page.getByRole('button', { name: 'Run now' }).click());
  await signIn(page, '/ui/accounts/change-auth-plan/plan/create');
  await input(page, 'name').fill('Quarterly');
  await input(page, 'username').fill('app');
  await pick(page, 'nodes', 'Practice');
  await page.getByLabel('A random password for each').check();
  await expect(field(page, 'password')).toHaveCount(0);
  await input(page, 'password_rules.length').fill('20');
  await save('Quarterly');
  expect(await api.get('/xpack/change-auth-plan/plan/?name=Quarterly')).toMatchObject([
    { password_rules: { length: 20 }, nodes_amount: 1, interval: 24 },
  ]);
  await runNow('practice-1 · app: This asset has no privileged user');
  await page.getByRole('tab', { name: 'Assets' }).click();
  await expect(rowNames(page)).toHaveText(['practice-1', 'practice-2', 'practice-3']);
  await page.getByRole('tab', { name: 'Runs' }).click();
  await expect(page.getByRole('grid')).toContainText('0 / 3 / 3');
  await rowNames(page).getByRole('link').click();
  await page.getByRole('tab', { name: 'Accounts' }).click();
  await page.getByRole('gridcell', { name: 'app', exact: true }).first().click();
  await expectLog(page, 'Succeeded: 0. Failed: 1.', () => palette(page, 'Retry'));

  await open(page, '/accounts/change-auth-plan/app-plan');
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(page.getByRole('menuitem', { name: /Oracle/ })).toBeDisabled();
  await page.getByRole('menuitem', { name: /MySQL/ }).click();
  await input(page, 'name').fill('Orders password');
  await pick(page, 'apps', 'Orders');
  await pick(page, 'system_users', 'reporting');
  await input(page, 'password').fill('Given-by-hand-1');
  await save('Orders password');
  await runNow('--dial-only');

  await open(page, '/accounts/gathered-user/tasks/create');
  await input(page, 'name').fill('Practice accounts');
  await pick(page, 'nodes', 'Practice');
  await save('Practice accounts');
  await runNow('Gather users: Practice accounts');
});
