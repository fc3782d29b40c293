import { File } from 'node:buffer';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import {
  all,
  click,
  confirm,
  dialog,
  field,
  fieldNow,
  fill,
  find,
  heading,
  input,
  noDialog,
  palette,
  press,
  save,
  see,
  textOn,
  tick,
  until,
} from '@testing/user';

const { admin } = server;

// jsdom animates nothing. A setting that the palette leads to lights up, and Fluent must still find no support.
Object.defineProperty(HTMLDivElement.prototype, 'animate', {
  get() {
    return this.dataset?.field ? () => {} : undefined;
  },
});

type Edits = Record<string, string | number | boolean>;

/** Every tab and dialog: its tab, its category, the button that opens it, and what is typed into it. */
const FORMS: [tab: string, category: string, dialog: string, edits: Edits][] = [
  ['Basic', 'basic', '', { USER_GUIDE_URL: 'https://guide.example.test/' }],
  // Before a mail server is named, since a shorter period sends mail.
  ['Cleaning', 'clean', '', { FTP_LOG_KEEP_DAYS: 10 }],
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
  ['Other', 'other', '', { HELP_DOCUMENT_URL: 'https://docs.example.test/' }],
];

const isSecret = (name: string) => /(PASSWORD|SECRET)$/.test(name);
const isTicked = (name: string, value: Edits[string]) => value === true || name === 'SMS_BACKEND';
const controlFor = async (name: string, value: Edits[string]) =>
  name === 'SMS_BACKEND' ? (await field(name)).querySelector<HTMLElement>(`[value=${value}]`) : input(name);

async function show(tab: string, opener: string) {
  await click('tab', tab);
  if (opener) await click('button', undefined, await field(opener));
}

async function edit(edits: Edits) {
  for (const [name, value] of Object.entries(edits)) {
    if (isSecret(name)) await click('button', undefined, await field(name));
    if (isTicked(name, value)) await click(await controlFor(name, value));
    else await fill({ [name]: String(value) });
  }
}

/** Resolves with what was sent, once the console has read its own settings again. */
async function saveSettings(confirmation?: string) {
  const seen = tapRequests();
  await save();
  if (confirmation) await click('button', confirmation);
  await until(() => expect(seen.map(({ url }) => url.pathname)).toContain('/api/v1/settings/public/'));
  await noDialog();
  await until(() => expect(document.querySelector('[aria-busy=true], [role=progressbar]')).toBeNull());
  jest.restoreAllMocks();
  return seen.find(({ method }) => method === 'PATCH').body;
}

test('every tab and dialog saves and reads back, sends no untouched secret and changes nothing else', async () => {
  const categories = [...new Set(FORMS.map(([, category]) => category))];
  const readAll = async () =>
    Object.assign(
      {},
      ...(await Promise.all(categories.map((name) => admin.get(`/settings/setting/?category=${name}`)))),
    );
  // Until it is saved, this one follows the address of each request.
  await admin.patch('/settings/setting/?category=basic', { SITE_URL: location.origin });
  const expected = await readAll();
  await openConsole('/settings');
  for (const [tab, , opener, edits] of FORMS) {
    await show(tab, opener);
    await edit(edits);
    expect(await saveSettings(tab === 'Cleaning' ? 'Save and delete' : undefined)).toEqual(edits);
    Object.assign(expected, Object.fromEntries(Object.entries(edits).filter(([name]) => !isSecret(name))));
    expect(await readAll()).toEqual(expected);
  }

  await openConsole('/settings');
  // The dialog of the other text-message service is no longer offered.
  for (const [tab, , opener, edits] of FORMS.filter(([, category]) => category !== 'alibaba')) {
    await show(tab, opener);
    for (const [name, value] of Object.entries(edits)) {
      if (isSecret(name)) expect(await field(name)).toHaveTextContent('Replace…');
      else if (isTicked(name, value)) expect(await controlFor(name, value)).toBeChecked();
      else expect(await input(name)).toHaveDisplayValue(String(value));
    }
    if (opener === 'directorySync') await see('February', await dialog());
    if (opener) await click('button', 'Cancel');
  }
}, 180_000);

test('the palette leads to a single setting, and what is saved is in force without a reload', async () => {
  await admin.patch('/settings/setting/?category=security', { SECURITY_PASSWORD_MIN_LENGTH: 12 });
  await openConsole('/users/profile');
  await palette(['captcha', 'Show a captcha']);
  await until(() => expect(fieldNow('SECURITY_LOGIN_CAPTCHA_ENABLED')).toHaveFocus());
  expect(fieldNow('SECURITY_LOGIN_CAPTCHA_ENABLED')).toHaveTextContent('cannot be switched on');
  await edit({ SECURITY_PASSWORD_MIN_LENGTH: 14 });
  await saveSettings();
  await palette('RADIUS server');
  await until(async () => expect(await input('RADIUS_SERVER')).toHaveFocus());
  await press('127.0.0.1');
  expect(await saveSettings()).toEqual({ RADIUS_SERVER: '127.0.0.1' });
  await palette('Show the announcement');
  await until(async () => expect(await input('ANNOUNCEMENT_ENABLED')).toHaveFocus());
  await edit({ 'ANNOUNCEMENT.SUBJECT': 'Tonight', 'ANNOUNCEMENT.CONTENT': 'Maintenance at ten' });
  await saveSettings();

  await palette('Create user');
  await click('radio', 'Set it now');
  await fill({ name: 'Unsaved' });
  await see('At least 14 characters', await field('password'));
  await palette('Switch to the user area');
  await click('button', 'Discard changes');
  await heading('My assets');
  await see('Maintenance at ten');
});

test("the LDAP test shows its cause, and the import waits out a core's 409", async () => {
  await admin.patch('/settings/setting/?category=ldap', {
    AUTH_LDAP_SERVER_URI: 'ldap://127.0.0.1:1',
    AUTH_LDAP_SEARCH_OU: 'dc=test',
  });
  let readings = 0;
  const results = ['ada', 'bob'].map((id) => ({ id, username: id, name: id, email: '', existing: false }));
  const seen = tapRequests(async (request, send) => {
    if (request.url.endsWith('/ldap/users/import/')) {
      const errors = (await request.json()).username_list.map((name) => ({ [name]: 'Taken' }));
      return Response.json({ errors }, { status: 400 });
    }
    if (request.method !== 'GET' || !request.url.includes('/ldap/users/?')) return send(request);
    readings += 1;
    return readings === 1 ? Response.json({ msg: 'Busy' }, { status: 409 }) : Response.json({ count: 2, results });
  });
  await openConsole('/settings?activeTab=Ldap');
  await click('button', 'Test the connection');
  await see('ECONNREFUSED');
  expect(seen.find(({ url }) => url.pathname.endsWith('/ldap/testing/config/')).body).toMatchObject({
    AUTH_LDAP_BIND_PASSWORD: '',
    AUTH_LDAP_USER_ATTR_MAP: expect.any(String),
  });
  await click('button', 'Import users…');
  await see('Reading the directory', await dialog());
  await tick('bob');
  await save();
  await see('bob: Taken', () => all('alert')[0]);
});

test('a licence takes effect without a reload: its end is announced, and an expired one locks features', async () => {
  // Node's fetch sends only Node's forms.
  globalThis.FormData = (
    await new Response('', { headers: { 'content-type': 'application/x-www-form-urlencoded' } }).formData()
  ).constructor as any;
  async function importUntil(days: number) {
    const date_expired = new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
    const file = new File([JSON.stringify({ corporation: 'Example', date_expired })], 'licence.json');
    const chooser = () => document.querySelector<HTMLElement>('main [type=file]');
    await until(() => expect(chooser()).not.toBeNull());
    await userEvent.upload(chooser(), file as any);
    await confirm('licence.json');
    return date_expired;
  }
  await openConsole('/settings?activeTab=License');
  await see(`The licence expires on ${await importUntil(3)}`);
  await find('tab', 'SMS');
  await palette('Switch to the user area');
  await heading('My assets');
  await see('The licence expires on');
  await palette('Switch to the admin area');
  await heading('Dashboard');
  await click('link', 'Settings');
  await click('tab', 'Licence');
  await see(`The licence expired on ${await importUntil(-2)}`);
  await until(() => expect(all('tab', 'SMS')).toEqual([]));
  await click('button', 'Remove the licence');
  await confirm('Remove the imported licence');
  await find('tab', 'SMS');
  expect(textOn()).not.toContain('expired');
});
