import { expect, test } from '@playwright/test';
import { connect, startGatehouse, temporaryFolder } from './support/gatehouse';
import { field, heading, input, palette, settled, signIn, watchProblems } from './support/test';

const EDITS = {
  Basic: { 'ANNOUNCEMENT.SUBJECT': 'Tonight', 'ANNOUNCEMENT.CONTENT': 'Maintenance at ten' },
  Terminal: { TERMINAL_TELNET_REGEX: 'welcome' },
  Security: { SECURITY_PASSWORD_MIN_LENGTH: '12' },
  Other: { HELP_DOCUMENT_URL: 'https://docs.example.test/' },
};

// Settings belong to the whole server, so this test has one of its own.
test('each settings tab saves and reads back, changes nothing else, and is in force without a reload', async ({
  page,
}) => {
  const server = await startGatehouse(['--data', temporaryFolder()]);
  try {
    const api = await connect(server.url);
    const readAll = async () =>
      Object.assign(
        {},
        ...(await Promise.all(
          Object.keys(EDITS).map((tab) => api.get(`/settings/setting/?category=${tab.toLowerCase()}`)),
        )),
      );
    const before = await readAll();
    const problems = watchProblems(page);
    await signIn(page, `${server.url}/ui/settings`);
    for (const [tab, edits] of Object.entries(EDITS)) {
      await page.getByRole('tab', { name: tab }).click();
      for (const [name, text] of Object.entries(edits)) await input(page, name).fill(text);
      const refreshed = page.waitForResponse('**/settings/public/');
      await page.keyboard.press('ControlOrMeta+Enter');
      await refreshed;
      await settled(page);
    }
    expect(await readAll()).toEqual({
      ...before,
      ANNOUNCEMENT: { ID: expect.stringMatching(/./), SUBJECT: 'Tonight', CONTENT: 'Maintenance at ten', LINK: '' },
      ...EDITS.Terminal,
      ...EDITS.Other,
      SECURITY_PASSWORD_MIN_LENGTH: 12,
    });

    await page.getByRole('tab', { name: 'Security' }).click();
    await expect(input(page, 'SECURITY_PASSWORD_MIN_LENGTH')).toHaveValue('12');
    await expect(input(page, 'SECURITY_LOGIN_CAPTCHA_ENABLED')).toBeDisabled();
    await expect(field(page, 'SECURITY_LOGIN_CAPTCHA_ENABLED')).toContainText('cannot be switched on');
    await palette(page, 'create user', 'Create user');
    await expect(field(page, 'password')).toContainText('At least 12 characters');
    await palette(page, 'user area', 'Switch to the user area');
    await expect(heading(page)).toHaveText('My assets');
    await expect(page.getByRole('main')).toContainText('Maintenance at ten');
    expect(problems).toEqual([]);
  } finally {
    await server.stop();
  }
});
