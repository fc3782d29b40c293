import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { SMTPServer } from 'smtp-server';
import { type Api, connect } from './support/gatehouse';
import { startEmpty } from './support/prepared';
import {
  confirm,
  field,
  heading,
  input,
  newUser,
  open,
  settled,
  signIn,
  submitLogin,
  watchProblems,
} from './support/test';

// Settings belong to the whole server, so each test has one of its own.
const test = base.extend<{ site: string; api: Api }>({
  async site({}, use) {
    const server = await startEmpty();
    await use(server.url);
    await server.stop();
  },
  baseURL: ({ site }, use) => use(site),
  api: async ({ site }, use) => use(await connect(site)),
});

async function save(page: Page) {
  const refreshed = page.waitForResponse('**/settings/public/');
  await page.keyboard.press('ControlOrMeta+Enter');
  await refreshed;
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await settled(page);
}

test('a new user goes from the mailed link, through a held sign-in, into the console @embedded', async ({
  page,
  api,
  site,
  browser,
}) => {
  const mails: string[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ password }, _, done) =>
      password === 'right' ? done(null, { user: 'mailer' }) : done(new Error('Wrong password')),
    onData: async (stream, _, done) => (mails.push((await stream.toArray()).join('').replaceAll('=\r\n', '')), done()),
  }).on('error', () => undefined);
  await new Promise<void>((resolve) => smtp.listen(0, '127.0.0.1', resolve));
  const context = await browser.newContext({ locale: 'en-US' });
  try {
    await signIn(page, '/ui/settings?activeTab=Email&field=EMAIL_HOST');
    const server = {
      EMAIL_HOST: '127.0.0.1',
      EMAIL_PORT: smtp.server.address().port,
      EMAIL_HOST_USER: 'mailer@example.test',
    };
    for (const [name, value] of Object.entries(server)) await input(page, name).fill(String(value));
    await field(page, 'EMAIL_HOST_PASSWORD').getByRole('button').first().click();
    await input(page, 'EMAIL_HOST_PASSWORD').fill('right');
    await save(page);
    await expect(field(page, 'smtp')).toContainText('127.0.0.1');
    await input(page, 'EMAIL_RECIPIENT').fill('me@example.test');
    await save(page);
    await page.getByRole('button', { name: 'Send a test mail' }).click();
    await expect(page.getByText('accepted a mail to me@example.test').first()).toBeVisible();

    const { id } = await api.post('/users/users/', newUser('ada', { password_strategy: 'email', password: undefined }));
    const time_period = [0, 1, 2, 3, 4, 5, 6].map((day) => ({ id: day, value: '00:00~00:00' }));
    const reviewers = [(await api.get('/users/profile/')).id];
    await api.post('/acls/login-acls/', {
      name: 'Ask',
      user: id,
      action: 'confirm',
      reviewers,
      rules: { time_period },
    });
    await expect.poll(() => mails.length).toBe(2);
    const ada = await context.newPage();
    await ada.goto(site + /\/core\/auth\/password\/reset\/[\w-]+\//.exec(mails[1])[0]);
    for (const label of ['New password', 'New password again'])
      await ada.getByLabel(label, { exact: true }).fill('Chosen-by-ada-1');
    await ada.keyboard.press('Enter');
    await ada.getByRole('link', { name: 'Go to the sign-in page' }).click();
    await submitLogin(ada, 'ada', 'Chosen-by-ada-1');
    await expect(heading(ada)).toHaveText('Waiting for approval');
    const [ticket] = await api.get('/tickets/tickets/?status=open');
    await api.put(`/tickets/tickets/${ticket.id}/approve/`);
    await expect(heading(ada)).toHaveText('Complete your profile', { timeout: 15_000 });
  } finally {
    await context.close();
    smtp.close();
  }
});

test("an uploaded logo and a title take effect without a reload, and a schedule's dialog is accessible @embedded", async ({
  page,
}) => {
  const problems = watchProblems(page);
  const choose = (name: string, content: string) => ({ name, mimeType: 'image/svg+xml', buffer: Buffer.from(content) });
  await signIn(page, '/ui/xpack/interface-setting');
  await input(page, 'login_title').fill('Example Bastion');
  const image = '<svg xmlns="http://www.w3.org/2000/svg" width="185" height="55"/>';
  await field(page, 'logo_index').locator('[type=file]').setInputFiles(choose('logo.svg', image));
  await expect(field(page, 'logo_index').getByRole('img')).toHaveJSProperty('naturalWidth', 185);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page).toHaveTitle(/Example Bastion$/);
  await expect(page.getByRole('complementary').locator('img')).toHaveJSProperty('naturalWidth', 185);
  await page.getByRole('button', { name: 'Restore the defaults' }).click();
  await confirm(page, 'Restore the default title');
  await expect(page).toHaveTitle(/Gatehouse$/);
  await expect(field(page, 'logo_index')).toContainText('Default');

  await open(page, '/settings?activeTab=Ldap');
  await field(page, 'directorySync').getByRole('button').click();
  await input(page, 'AUTH_LDAP_SYNC_IS_PERIODIC').check();
  await input(page, 'AUTH_LDAP_SYNC_CRONTAB').fill('30 2 29 2 *');
  await expect(page.getByRole('dialog')).toContainText('February');
  const axe = new AxeBuilder({ page }).include('[role=dialog]').exclude('[data-tabster-dummy]');
  expect((await axe.analyze()).violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  expect(problems).toEqual([]);
});
