import { expect, test } from '@playwright/test';
import { startOpenSsh } from '../testing/openSsh';
import { violations } from './support/accessibility';
import { connect } from './support/gatehouse';
import { startEmpty } from './support/prepared';
import { confirm, heading, input, signIn } from './support/test';

const HOST_PASSWORD = 'Of-the-test-host-1';

test('from an empty start, one form with five values ends in a recorded shell on OpenSSH @embedded', async ({
  page,
}) => {
  test.slow();
  const [host, server] = await Promise.all([startOpenSsh(), startEmpty()]);
  try {
    host.addUser('deploy', HOST_PASSWORD);
    const api = await connect(server.url);
    await signIn(page, server.url);
    await page.getByRole('link', { name: 'Add a host' }).click();
    await expect(heading(page)).toHaveText('Add a host');
    await expect(input(page, 'address')).toBeFocused();
    await input(page, 'address').fill(`127.0.0.1:${host.port}`);
    await input(page, 'username').fill('deploy');
    await input(page, 'password').fill(HOST_PASSWORD);
    await expect(page.locator('[data-field=users]')).toContainText('(admin)');
    await page.getByRole('radio', { name: '7 days' }).check();
    await page.keyboard.press('ControlOrMeta+Enter');

    const opened = page.context().waitForEvent('page', { timeout: 60_000 });
    await confirm(page, host.fingerprint);
    const terminal = await opened;
    const screen = terminal.locator('.xterm-rows:visible');
    await expect(screen).toContainText(/deploy@.*\$/);
    await expect(screen).toHaveClass(/xterm-focus/);
    await terminal.keyboard.type('echo $(whoami)-$((6*7))\n');
    await expect(screen).toContainText('deploy-42');
    await terminal.keyboard.type('exit\n');

    const sessions = () => api.get('/terminal/sessions/');
    await expect.poll(sessions).toMatchObject([{ system_user: 'deploy', is_finished: true, can_replay: true }]);
    const [{ id }] = await sessions();
    await terminal.goto(`${server.url}/luna/replay/${id}`);
    await expect(screen).toContainText('deploy-42');
    expect(await api.get('/gatehouse/host-keys/')).toMatchObject([{ fingerprint: host.fingerprint }]);
    expect(server.output()).not.toContain(HOST_PASSWORD);

    await page.bringToFront();
    await expect(page.getByRole('heading', { name: /is ready/ })).toBeVisible();
    expect(await violations(page)).toEqual([]);
  } finally {
    await Promise.all([server.stop(), host.stop()]);
  }
});
