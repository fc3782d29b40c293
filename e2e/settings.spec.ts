import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { SMTPServer } from 'smtp-server';
import { type Api, connect, startGatehouse, temporaryFolder } from './support/gatehouse';
import {
  confirm,
  field,
  heading,
  input,
  newUser,
  open,
  palette,
  settled,
  signIn,
  submitLogin,
  watchProblems,
} from './support/test';

// Settings belong to the whole server, so each test has one of its own.
const test = base.extend<{ site: string; api: Api }>({
  async site({}, use) {
    const server = await startGatehouse(['--data', temporaryFolder()]);
    await use(server.url);
    await server.stop();
  },
  baseURL: ({ site }, use) => use(site),
  api: async ({ site }, use) => use(await connect(site)),
});

type Edits = Record<string, string | number | boolean>;

/** Every tab and dialog: its tab, its category, the button that opens it, and what is typed into it. */
const FORMS: [tab: string, category: string, dialog: string, edits: Edits][] = [
  ['Basic', 'basic', '', { USER_GUIDE_URL: 'https://guide.example.test/' }],
  [
    'Email',
    'email',
    'smtp',
    {
      EMAIL_HOST: '127.0.0.1',
      EMAIL_HOST_USER: 'mailer',
      EMAIL_FROM: 'from@example.test',
      EMAIL_HOST_PASSWORD: 'one',
      EMAIL_USE_TLS: true,
    },
  ],
  ['Email', 'email', '', { EMAIL_SUBJECT_PREFIX: '[Bastion]' }],
  ['Email', 'email_content', 'welcome', { EMAIL_CUSTOM_USER_CREATED_BODY: 'Welcome,\nand enjoy' }],
  [
    'LDAP',
    'ldap',
    '',
    { AUTH_LDAP_SERVER_URI: 'ldap://127.0.0.1:1', AUTH_LDAP_BIND_PASSWORD: 'two', AUTH_LDAP_SEARCH_OU: 'dc=test' },
  ],
  ['LDAP', 'ldap', 'directorySync', { AUTH_LDAP_SYNC_IS_PERIODIC: true, AUTH_LDAP_SYNC_CRONTAB: '30 2 29 2 *' }],
  ['Sign-in', 'auth', '', { FORGOT_PASSWORD_URL: 'https://help.example.test/' }],
  [
    'Sign-in',
    'oidc',
    'oidc',
    { AUTH_OPENID_CLIENT_SECRET: 'three', AUTH_OPENID_KEYCLOAK: true, AUTH_OPENID_REALM_NAME: 'staff' },
  ],
  ['Sign-in', 'cas', 'cas', { CAS_VERSION: 2 }],
  ['Sign-in', 'radius', 'radius', { RADIUS_PORT: 1645, RADIUS_SECRET: 'four' }],
  ['Sign-in', 'sso', 'sso', { AUTH_SSO_AUTHKEY_TTL: 60 }],
  ['Sign-in', 'wecom', 'wecom', { WECOM_CORPID: 'a', WECOM_AGENTID: 'b', WECOM_SECRET: 'five' }],
  ['Sign-in', 'dingtalk', 'dingtalk', { DINGTALK_AGENTID: 'a', DINGTALK_APPKEY: 'b' }],
  ['Sign-in', 'feishu', 'feishu', { FEISHU_APP_ID: 'a' }],
  [
    'SMS',
    'alibaba',
    'alibaba',
    { ALIBABA_ACCESS_KEY_ID: 'a', ALIBABA_VERIFY_SIGN_NAME: 'b', ALIBABA_VERIFY_TEMPLATE_CODE: 'c' },
  ],
  ['SMS', 'sms', '', { SMS_BACKEND: 'tencent' }],
  [
    'SMS',
    'tencent',
    'tencent',
    { TENCENT_SECRET_ID: 'a', TENCENT_SDKAPPID: 'b', TENCENT_VERIFY_SIGN_NAME: 'c', TENCENT_VERIFY_TEMPLATE_CODE: 'd' },
  ],
  ['Terminal', 'terminal', '', { TERMINAL_TELNET_REGEX: 'welcome' }],
  ['Security', 'security', '', { SECURITY_PASSWORD_MIN_LENGTH: 13, SECURITY_LOGIN_LIMIT_COUNT: 4 }],
  ['Cleaning', 'clean', '', { FTP_LOG_KEEP_DAYS: 10 }],
  ['Other', 'other', '', { HELP_DOCUMENT_URL: 'https://docs.example.test/' }],
];

const isSecret = (name: string) => /(PASSWORD|SECRET)$/.test(name);
const controlFor = (page: Page, name: string, value: Edits[string]) =>
  name === 'SMS_BACKEND' ? field(page, name).locator(`[value=${value}]`) : input(page, name);
const isTicked = (name: string, value: Edits[string]) => value === true || name === 'SMS_BACKEND';

async function edit(page: Page, edits: Edits) {
  for (const [name, value] of Object.entries(edits)) {
    if (isSecret(name)) await field(page, name).getByRole('button').first().click();
    const control = controlFor(page, name, value);
    await (isTicked(name, value) ? control.check() : control.fill(String(value)));
  }
}

/** Resolves with what was sent. */
async function save(page: Page, confirmation?: string) {
  const sent = page.waitForRequest((request) => request.method() === 'PATCH');
  const refreshed = page.waitForResponse('**/settings/public/');
  await page.keyboard.press('ControlOrMeta+Enter');
  if (confirmation) await page.getByRole('button', { name: confirmation }).click();
  await refreshed;
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await settled(page);
  return (await sent).postDataJSON();
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .include('[role=dialog]')
    .exclude('[data-tabster-dummy]')
    .analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

test('every tab and dialog saves and reads back, sends no untouched secret and changes nothing else @embedded', async ({
  page,
  api,
}) => {
  test.slow();
  const categories = [...new Set(FORMS.map(([, category]) => category))];
  const readAll = async () =>
    Object.assign({}, ...(await Promise.all(categories.map((name) => api.get(`/settings/setting/?category=${name}`)))));
  const expected = await readAll();
  const problems = watchProblems(page);
  await signIn(page, '/ui/settings');
  const show = async (tab: string, dialog: string) => {
    await page.getByRole('tab', { name: tab }).click();
    if (dialog) await field(page, dialog).getByRole('button').click();
  };
  for (const [tab, , dialog, edits] of FORMS) {
    await show(tab, dialog);
    await edit(page, edits);
    // A core resets the second of these two whenever a save lacks the first.
    expect(await save(page, tab === 'Cleaning' ? 'Save and delete' : undefined)).toEqual(edits);
    Object.assign(expected, Object.fromEntries(Object.entries(edits).filter(([name]) => !isSecret(name))));
    expect(await readAll(), `${tab} ${dialog}`).toEqual(expected);
  }
  await page.reload();
  // The dialog of the other text-message service is no longer offered.
  for (const [tab, , dialog, edits] of FORMS.filter(([, category]) => category !== 'alibaba')) {
    await show(tab, dialog);
    for (const [name, value] of Object.entries(edits)) {
      if (isSecret(name)) await expect(field(page, name)).toContainText('Replace…');
      else if (isTicked(name, value)) await expect(controlFor(page, name, value)).toBeChecked();
      else await expect(input(page, name)).toHaveValue(String(value));
    }
    if (dialog === 'directorySync') await expect(page.getByRole('dialog')).toContainText('February');
    if (dialog === 'directorySync') await expectAccessible(page);
    if (dialog) await page.getByRole('button', { name: 'Cancel' }).click();
  }

  await palette(page, 'captcha', 'Show a captcha');
  await expect(field(page, 'SECURITY_LOGIN_CAPTCHA_ENABLED')).toBeFocused();
  await expect(field(page, 'SECURITY_LOGIN_CAPTCHA_ENABLED')).toContainText('cannot be switched on');
  await palette(page, 'RADIUS server');
  await expect(input(page, 'RADIUS_SERVER')).toBeFocused();
  await page.keyboard.type('127.0.0.1');
  expect(await save(page)).toEqual({ RADIUS_SERVER: '127.0.0.1' });
  await palette(page, 'Show the announcement');
  await edit(page, { 'ANNOUNCEMENT.SUBJECT': 'Tonight', 'ANNOUNCEMENT.CONTENT': 'Maintenance at ten' });
  await save(page);
  await palette(page, 'create user', 'Create user');
  await page.getByRole('radio', { name: 'Set it now' }).check();
  await expect(field(page, 'password')).toContainText('At least 13 characters');
  await palette(page, 'user area', 'Switch to the user area');
  await page.getByRole('button', { name: 'Discard changes' }).click();
  await expect(heading(page)).toHaveText('My assets');
  await expect(page.getByRole('main')).toContainText('Maintenance at ten');
  expect(problems).toEqual([]);
});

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
    await edit(page, { ...server, EMAIL_HOST_PASSWORD: 'right' });
    await save(page);
    await expect(field(page, 'smtp')).toContainText('127.0.0.1');
    await edit(page, { EMAIL_RECIPIENT: 'me@example.test' });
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

test("the LDAP tests show their cause, and the import waits out a core's 409 @embedded", async ({ page, api }) => {
  await api.patch('/settings/setting/?category=ldap', {
    AUTH_LDAP_SERVER_URI: 'ldap://127.0.0.1:1',
    AUTH_LDAP_SEARCH_OU: 'dc=test',
  });
  await signIn(page, '/ui/settings?activeTab=Ldap');
  const tested = page.waitForRequest('**/ldap/testing/config/');
  await page.getByRole('button', { name: 'Test the connection' }).click();
  expect((await tested).postDataJSON()).toMatchObject({
    AUTH_LDAP_BIND_PASSWORD: '',
    AUTH_LDAP_USER_ATTR_MAP: expect.any(String),
  });
  await expect(page.getByText('ECONNREFUSED').first()).toBeVisible();

  let readings = 0;
  const results = ['ada', 'bob'].map((id) => ({ id, username: id, name: id, email: '', existing: false }));
  await page.route(/ldap\/users\/\?/, (route) => {
    if (route.request().method() !== 'GET') return route.continue();
    return route.fulfill(
      (readings += 1) === 1 ? { status: 409, json: { msg: 'Busy' } } : { json: { count: 2, results } },
    );
  });
  await page.route('**/ldap/users/import/', (route) =>
    route.fulfill({
      status: 400,
      json: {
        errors: route
          .request()
          .postDataJSON()
          .username_list.map((name) => ({ [name]: 'Taken' })),
      },
    }),
  );
  await page.getByRole('button', { name: 'Import users' }).click();
  await expect(page.getByRole('dialog')).toContainText('Reading the directory');
  await page.getByRole('checkbox', { name: 'Select bob' }).check();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('bob: Taken');
});

test('branding and the licence take effect without a reload @embedded', async ({ page }) => {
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

  await open(page, '/settings?activeTab=License');
  const importUntil = async (days: number) => {
    const date_expired = new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
    await page
      .locator('main [type=file]')
      .setInputFiles(choose('licence.json', JSON.stringify({ corporation: 'Example', date_expired })));
    await confirm(page, 'licence.json');
    return date_expired;
  };
  await expect(page.getByRole('main')).toContainText(`The licence expires on ${await importUntil(3)}`);
  await expect(page.getByRole('tab', { name: 'SMS' })).toBeVisible();
  await palette(page, 'user area', 'Switch to the user area');
  await expect(heading(page)).toHaveText('My assets');
  await expect(page.getByRole('main')).toContainText('The licence expires on');
  await palette(page, 'admin area', 'Switch to the admin area');
  await expect(heading(page)).toHaveText('Dashboard');
  await open(page, '/settings?activeTab=License');
  await expect(page.getByRole('main')).toContainText(`The licence expired on ${await importUntil(-2)}`);
  await expect(page.getByRole('tab', { name: 'SMS' })).toHaveCount(0);
  await page.getByRole('button', { name: 'Remove the licence' }).click();
  await confirm(page, 'Remove the imported licence');
  await expect(page.getByRole('tab', { name: 'SMS' })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('expired');
  expect(problems).toEqual([]);
});
