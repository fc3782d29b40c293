import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { type Browser, expect, type Page, test } from '@playwright/test';
import ssh2 from 'ssh2';
import { violations } from './support/accessibility';
import { type Api, connect } from './support/gatehouse';
import { startDemo } from './support/prepared';
import { startCuttableRelay } from './support/relay';
import {
  answer,
  confirm,
  heading,
  newUser,
  palette,
  rowNames,
  search,
  settled,
  signIn,
  watchProblems,
} from './support/test';

let server: Awaited<ReturnType<typeof startDemo>>;
let api: Api;

test.beforeAll(async () => {
  server = await startDemo();
  api = await connect(server.url);
});
test.afterAll(() => server.stop());

async function person(browser: Browser, role: string, path = '/ui/') {
  const page = await (await browser.newContext({ baseURL: server.url })).newPage();
  await signIn(page, path, role, server.passwordOf(role));
  await settled(page);
  return page;
}

async function opening(page: Page, act: () => Promise<unknown>) {
  const [opened] = await Promise.all([page.context().waitForEvent('page'), act()]);
  return opened;
}

const screenOf = (page: Page) => page.locator('.xterm-rows:visible');
const statusOf = (page: Page) => page.getByRole('tabpanel').getByRole('status').last();

async function run(page: Page, command: string, shown: string | RegExp) {
  await page.keyboard.type(`${command}\n`);
  await expect(screenOf(page)).toContainText(shown);
}

test('a user works on a host, an admin watches and terminates, and an auditor finds the moment @embedded', async ({
  browser,
}) => {
  test.slow();
  const user = await person(browser, 'user');
  await palette(user, 'Connect to');
  const terminal = await opening(user, () => answer(user, 'practice-1'));
  const problems = watchProblems(terminal);
  await expect(screenOf(terminal)).toContainText('This is a practice host');
  await run(terminal, 'cat README.txt', 'Nothing here is real');
  await run(terminal, 'ls; reboot', 'Not run: the command filter “Practice rules” denies reboot');
  await run(terminal, 'sudo whoami', 'password for practice');
  await run(terminal, 'my-hidden-word', /will do\): *practice/);

  await terminal.getByRole('button', { name: 'Files' }).click();
  const name = '<img src=x onerror=alert(1)> 报告.txt';
  const chooser = terminal.waitForEvent('filechooser');
  await terminal.getByRole('button', { name: 'logs' }).click();
  await expect(terminal.getByRole('gridcell', { name: 'access.log', exact: true })).toBeFocused();
  await terminal.keyboard.press('u');
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from('from-the-browser\n') });
  await expect(terminal.getByRole('row').filter({ hasText: name })).toContainText('17 B');
  await terminal.getByRole('button', { name, exact: true }).focus();
  await terminal.keyboard.press('e');
  await terminal.getByRole('dialog').getByRole('textbox').fill('report.txt');
  await terminal.keyboard.press('Enter');
  const saved = terminal.waitForEvent('download');
  await terminal.getByRole('button', { name: 'report.txt', exact: true }).click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toBe('from-the-browser\n');
  expect(await violations(terminal)).toEqual([]);
  await terminal.keyboard.press('Control+Alt+Comma');
  await run(terminal, 'cat logs/report.txt', 'from-the-browser');

  const admin = await person(browser, 'manager');
  await admin.getByRole('link', { name: 'Live sessions 2' }).click();
  await admin.getByRole('gridcell', { name: 'Terminal', exact: true }).click();
  const monitor = await opening(admin, () => admin.keyboard.press('p'));
  await expect(screenOf(monitor)).toContainText('denies reboot');
  await run(terminal, 'echo while-watched', /while-watched.*while-watched/);
  await expect(screenOf(monitor)).toContainText('while-watched');
  await monitor.getByRole('button', { name: 'Terminate' }).click();
  await confirm(monitor, 'practice-1');
  await expect(statusOf(terminal)).toHaveText('Sample Manager(manager) terminated this session.');
  await expect(monitor.getByRole('link', { name: 'Replay' })).toBeVisible();
  expect(await violations(terminal)).toEqual([]);
  expect(problems).toEqual([]);

  const auditor = await person(browser, 'auditor', '/ui/audits/ftp-log?asset=practice-1');
  await expect(auditor.getByRole('row').filter({ hasText: 'Upload' })).toContainText(`/home/practice/logs/${name}`);
  await palette(auditor, 'Dangerous commands');
  await expect(heading(auditor)).toHaveText('Commands');
  await search(auditor, 'ls;');
  await expect(rowNames(auditor)).toHaveText(['ls; reboot']);
  await auditor.getByRole('gridcell', { name: 'Refused', exact: true }).click();
  const replay = await opening(auditor, () => auditor.keyboard.press('p'));
  await expect(replay.getByRole('option', { selected: true }).last()).toContainText('ls; rebootRefused');
  await expect(screenOf(replay)).toContainText('denies reboot');
  await expect(screenOf(replay)).not.toContainText('from-the-browser');
  await replay.keyboard.press('/');
  await replay.keyboard.type('watched\n');
  await expect(screenOf(replay)).toContainText('while-watched');
  await expect(replay.locator('body')).not.toContainText('my-hidden-word');
  expect(await violations(replay)).toEqual([]);
  const archive = replay.waitForEvent('download');
  await replay.getByRole('button', { name: 'Download the recording' }).click();
  const content = readFileSync(await (await archive).path(), 'utf8');
  expect([content.includes('while-watched'), content.includes('my-hidden-word')]).toEqual([true, false]);
  await Promise.all([user, admin, auditor].map((page) => page.context().close()));
});

test('a shell goes on after a reload and after a broken connection, until its tab is closed @embedded', async ({
  browser,
}) => {
  const [asset] = await api.get('/assets/assets/?hostname=practice-1');
  const live = () => api.get(`/terminal/sessions/?is_finished=false&asset_id=${asset.id}`);
  const relay = await startCuttableRelay(server.url);
  const page = await person(browser, 'user');
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(`${relay.url}/luna/?login_to=${asset.id}`);
  await expect(screenOf(page)).toContainText('This is a practice host');
  await run(page, 'cd logs', 'logs$');
  const [{ id }] = await live();

  await page.reload();
  await expect(screenOf(page)).toContainText('cd logs');
  await run(page, 'pwd', '/home/practice/logs');

  relay.cut();
  await expect(statusOf(page)).toContainText('reconnecting');
  relay.mend();
  await expect(statusOf(page)).toContainText('Connected as', { timeout: 30_000 });
  await run(page, 'ls', 'access.log');
  expect((await screenOf(page).innerText()).match(/(?<=\$\s)(cd|pwd|ls)/g)).toEqual(['cd', 'pwd', 'ls']);
  expect(await live()).toMatchObject([{ id, command_amount: 3 }]);

  await page.getByRole('button', { name: 'Disconnect and close the tab' }).click();
  await expect.poll(live).toEqual([]);
  await page.context().close();
  relay.stop();
});

test('a host’s question takes the keys, and gives them to the terminal once it is answered @embedded', async ({
  browser,
}) => {
  const hostKeys = [ssh2.utils.generateKeyPairSync('ecdsa', { bits: 256 }).private];
  const host = new ssh2.Server({ hostKeys }, (client) =>
    client
      .on('error', () => client.end())
      .on('authentication', (attempt) => {
        if (attempt.method !== 'keyboard-interactive') return attempt.reject(['keyboard-interactive']);
        attempt.prompt([{ prompt: 'Verification code: ', echo: false }], ([code]) =>
          code === '755224' ? attempt.accept() : attempt.reject(),
        );
      })
      .on('session', (accept) =>
        accept()
          .on('pty', (allow) => allow())
          .on('shell', (start) => {
            const channel = start();
            channel.pipe(channel);
          }),
      ),
  );
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const protocols = [`ssh/${(host.address() as AddressInfo).port}`];
  const asset = await api.post('/assets/assets/', { hostname: 'vault', ip: '127.0.0.1', platform: 'Linux', protocols });
  const [user] = await api.get('/users/users/?username=user');
  const [account] = await api.get('/assets/system-users/?name=practice');
  const members = { users: [user.id], assets: [asset.id], system_users: [account.id] };
  await api.post('/perms/asset-permissions/', { name: 'vault', ...members, actions: ['connect'] });
  const page = await person(browser, 'user');
  await page.goto(`/luna/?login_to=${asset.id}`);
  await expect(page.getByLabel('(vault) Verification code:')).toBeFocused();
  expect(await violations(page)).toEqual([]);
  await page.keyboard.type('755224\n');
  await expect(statusOf(page)).toContainText('Connected as');
  await page.keyboard.type('echoed');
  await expect(screenOf(page)).toHaveText(/^echoed\s*$/);
  await page.getByRole('button', { name: 'Disconnect and close the tab' }).click();
  await page.context().close();
  host.close();
});

test('a replay seeks to a command, and plays past idle time @embedded', async ({ browser }) => {
  const sessions = await api.get('/terminal/sessions/?system_user=deploy');
  const { id } = sessions.find(
    ({ command_amount, date_start, date_end }) =>
      command_amount === 3 && Date.parse(date_end) - Date.parse(date_start) > 600_000,
  );
  const commands = await api.get(`/terminal/commands/?session_id=${id}&order=timestamp`);
  const page = await person(browser, 'auditor');
  await page.goto(`/luna/replay/${id}`);
  await page.getByRole('combobox', { name: 'Find a command' }).focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter', 'Escape']) await page.keyboard.press(key);
  await expect(page.getByRole('timer')).toHaveText(/^10:0[67] /);
  await expect(screenOf(page)).toContainText(commands[2].input);
  await page.keyboard.press('k');
  await expect(page.getByRole('timer')).toHaveText(/^5:0[67] /);
  await expect(screenOf(page)).not.toContainText(commands[2].input);
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('4');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(screenOf(page)).toContainText(commands[2].input);
  await page.context().close();
});

test('a chord inside a terminal finds the next host, whose login form is accessible @embedded', async ({ browser }) => {
  const [asset] = await api.get('/assets/assets/?hostname=practice-2');
  const [{ id: manager }] = await api.get('/users/users/?username=manager');
  const manual = await api.post('/assets/system-users/', { name: 'own account', login_mode: 'manual', priority: 90 });
  await api.post('/perms/asset-permissions/', {
    name: 'own',
    users: [manager],
    assets: [asset.id],
    system_users: [manual.id],
    actions: ['connect'],
  });
  await api.patch('/settings/setting/?category=security', { SECURITY_WATERMARK_ENABLED: true });
  const page = await person(browser, 'manager');
  await page.goto(`/luna/?login_to=${asset.id}`);
  await expect(page.getByRole('radio', { name: /^practice/ })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(screenOf(page)).toContainText('practice@practice-2');
  await expect(page.locator('[data-text^="Sample Manager(manager)"]').first()).toBeVisible();

  await page.keyboard.press('Control+Alt+K');
  await page.keyboard.type('practice-2\n');
  await page.getByRole('radio', { name: 'own account' }).check();
  await page.getByLabel('Username on the host').fill('practice');
  await page.getByLabel('Password').fill('not-the-password');
  expect(await violations(page)).toEqual([]);
  await page.context().close();
});

test('a new user completes their profile before the terminal or the file manager opens @embedded', async ({ page }) => {
  await api.post('/users/users/', newUser('newcomer'));
  await signIn(page, `${server.url}/ui/`, 'newcomer');
  for (const path of ['/luna/', '/koko/elfinder/sftp/']) {
    await page.goto(server.url + path, { waitUntil: 'commit' });
    await expect(page).toHaveURL(/\/ui\/users\/first-login\//);
  }
});
