import { createHmac } from 'node:crypto';
import { TOTP } from 'otpauth';
import {
  browserOn,
  type Caller,
  createTestServer,
  newAsset,
  newSystemUser,
  newUser,
  PASSWORD,
  type TestServer,
} from '@testing/server';
import { storeSettings } from '../settings/values';

const MINUTE = 60_000;
const STEP = '/core/auth/login/step/';
const ALL_WEEK = [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: '00:00~00:00' }));

let server: TestServer;
let admin: Caller;
let pat;
beforeEach(async () => {
  server = await createTestServer();
  admin = server.admin;
  pat = await admin.post('/users/users/', newUser('pat', { org_roles: ['Admin'] }));
});

const askForToken = async (extra = {}, caller = server.anonymous) =>
  (await caller.send('POST', '/authentication/auth/', { username: 'pat', password: PASSWORD, ...extra })).body;
const profileStatus = async (browser) => (await browser.send('GET', '/users/profile/')).status;
const configure = (settings) => server.asSystem((context) => storeSettings(context, settings));

describe('the login page', () => {
  test('it sets an HttpOnly session cookie and a readable CSRF cookie, and logout ends the session itself', async () => {
    const browser = browserOn(server);
    const { status, headers, cookies } = await browser.logIn('pat');
    expect([status, headers.location]).toEqual([302, '/ui/']);
    expect(cookies.map(({ name, httpOnly, sameSite }) => [name, !!httpOnly, sameSite])).toEqual([
      ['sessionid', true, 'Lax'],
      ['csrftoken', false, 'Lax'],
    ]);
    const copied = server.anonymous.with({ cookie: `sessionid=${browser.jar.get('sessionid')}` });
    expect(await profileStatus(copied)).toBe(200);
    await browser.send('GET', '/core/auth/logout/');
    expect(await profileStatus(copied)).toBe(401);
  });

  test.each([
    ['/ui/assets/assets?page=2', '/ui/assets/assets?page=2'],
    ['/ui/用户', '/ui/%E7%94%A8%E6%88%B7'],
    ['//example.com', '/ui/'],
    ['/\\example.com', '/ui/'],
    ['/.//example.com', '/ui/'],
    ['https://example.com', '/ui/'],
  ])('next=%s leads to %s', async (next, location) => {
    expect((await browserOn(server).logIn('pat', PASSWORD, `?next=${encodeURIComponent(next)}`)).headers.location).toBe(
      location,
    );
  });

  test('an unknown user and a wrong password look alike, and the typed name stays text', async () => {
    const unknown = await browserOn(server).logIn('"><img src=x>', 'wrong');
    expect(unknown.body).toContain('The username or password is wrong.');
    expect(unknown.body).not.toContain('<img src=x>');
    expect((await browserOn(server).logIn('pat', 'wrong')).body).toContain('The username or password is wrong.');
    expect(unknown.headers['content-security-policy']).toContain("script-src 'self';");
  });

  test('a form without its token is refused', async () => {
    const { status } = await server.anonymous
      .with({ 'content-type': 'application/x-www-form-urlencoded' })
      .send('POST', '/core/auth/login/', `username=pat&password=${PASSWORD}`);
    expect(status).toBe(403);
  });

  test('a session lasts a day from its last use', async () => {
    const browser = browserOn(server);
    await browser.logIn('pat');
    const statuses = [];
    for (const hours of [23, 23, 25]) {
      server.advanceClock(hours * 60 * MINUTE);
      statuses.push(await profileStatus(browser));
    }
    expect(statuses).toEqual([200, 200, 401]);
  });
});

test('with a cookie, writes and GETs that change something need proof of origin', async () => {
  const browser = browserOn(server);
  await browser.logIn('admin');
  const proof = { 'x-csrftoken': browser.jar.get('csrftoken') };
  const statuses = (method, path, body, attempts) =>
    Promise.all(attempts.map(async (headers) => (await browser.send(method, path, body, headers)).status));
  expect(
    await statuses('POST', '/users/groups/', { name: 'a' }, [
      {},
      { 'x-csrftoken': 'guess' },
      { 'sec-fetch-site': 'same-origin' },
      proof,
    ]),
  ).toEqual([403, 403, 403, 201]);
  expect(
    await statuses('GET', `/users/users/${pat.id}/mfa/reset/`, undefined, [
      {},
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-origin' },
      proof,
    ]),
  ).toEqual([403, 403, 200, 200]);
});

describe('lockout', () => {
  const failTimes = (count: number, extra = {}, caller?) =>
    Promise.all(Array.from({ length: count }, () => askForToken({ password: 'wrong', ...extra }, caller)));

  test('seven failures lock the account in any spelling, also when they arrive together, until half an hour has passed', async () => {
    const answers = await failTimes(10, { username: 'PAT' });
    expect(answers.filter(({ error }) => error === 'password_failed')).toHaveLength(7);
    expect((await askForToken()).error).toBe('block_login');
    expect((await browserOn(server).logIn('pat')).body).toContain('Too many failed attempts');
    server.advanceClock(31 * MINUTE);
    expect(await askForToken()).toHaveProperty('token');
  });

  test('an admin sees the lockout and its log entries, and lifts it', async () => {
    await failTimes(7);
    expect((await admin.get(`/users/users/${pat.id}/`)).login_blocked).toBe(true);
    expect(await admin.get('/audits/login-logs/?username=pat&status=False')).toHaveLength(7);
    await admin.patch(`/users/users/${pat.id}/unblock/`);
    expect(await askForToken()).toHaveProperty('token');
  });

  test('a forwarded address counts only behind a trusted proxy', async () => {
    const forwarded = { 'x-forwarded-for': '192.0.2.50' };
    await askForToken({}, server.anonymous.with(forwarded));
    expect((await admin.get('/audits/login-logs/?username=pat'))[0].ip).toBe('127.0.0.1');
    const proxied = await createTestServer({ trustedProxies: ['127.0.0.1'] });
    await askForToken({ username: 'admin' }, proxied.anonymous.with(forwarded));
    expect((await proxied.admin.get('/audits/login-logs/'))[0].ip).toBe('192.0.2.50');
  });

  test('an address is locked out across usernames', async () => {
    configure({ SECURITY_LOGIN_IP_LIMIT_COUNT: 2 });
    for (const username of ['a', 'b']) await askForToken({ username });
    expect((await askForToken()).error).toBe('block_global_ip_login');
  });
});

describe('what the user screens set', () => {
  test.each([
    [{ is_active: false }, 'user_inactive'],
    [{ date_expired: '2001-01-01T00:00:00Z' }, 'user_expired'],
  ])('%j ends present access and refuses new', async (change, reason) => {
    const caller = await server.signIn('pat');
    await admin.patch(`/users/users/${pat.id}/`, change);
    expect(await profileStatus(caller)).toBe(401);
    expect((await askForToken()).error).toBe(reason);
  });

  test('a login rule applies to the page and to tokens', async () => {
    const rule = await admin.post('/acls/login-acls/', {
      name: 'office',
      user: pat.id,
      action: 'allow',
      reviewers: [],
      rules: { ip_group: ['192.0.2.0/24'], time_period: ALL_WEEK },
    });
    expect((await askForToken()).error).toBe('acl_not_allow');
    expect((await browserOn(server).logIn('pat')).body).toContain('A login rule');
    await admin.patch(`/acls/login-acls/${rule.id}/`, { rules: { ip_group: ['127.0.0.0/8'] } });
    expect(await askForToken()).toHaveProperty('token');
  });

  test.each([
    ['a forced change', () => admin.patch(`/users/users/${pat.id}/`, { need_update_password: true })],
    [
      'an expired password',
      async () => {
        configure({ SECURITY_PASSWORD_EXPIRATION_TIME: 1 });
        server.advanceClock(25 * 60 * MINUTE);
      },
    ],
  ])('%s opens nothing until a new password is chosen', async (_, arrange) => {
    await arrange();
    expect((await askForToken()).error).toBe('password_expired');
    const browser = browserOn(server);
    await browser.logIn('pat');
    expect(await profileStatus(browser)).toBe(401);
    expect((await browser.submit(STEP, { new_password: PASSWORD, new_password_again: PASSWORD })).body).toContain(
      'not one of your last 5',
    );
    await browser.submit(STEP, { new_password: 'Another-password-2', new_password_again: 'Another-password-2' });
    expect(await profileStatus(browser)).toBe(200);
  });

  test('changing a password is logged, ends the other sign-ins, and cannot return to a recent one', async () => {
    const here = await server.signIn('pat');
    const elsewhere = await server.signIn('pat');
    const change = (from: string, to: string) =>
      here.send('PUT', '/users/profile/password/', { old_password: from, new_password: to, new_password_again: to });
    expect((await change(PASSWORD, 'Another-password-2')).status).toBe(200);
    expect([await profileStatus(here), await profileStatus(elsewhere)]).toEqual([200, 401]);
    expect((await change('Another-password-2', PASSWORD)).body).toHaveProperty('new_password');
    expect((await admin.get('/audits/password-change-logs/'))[0]).toMatchObject({
      user: 'pat(pat)',
      change_by: 'pat(pat)',
    });
  });
});

describe('MFA', () => {
  let code: () => string;
  let browser: ReturnType<typeof browserOn>;
  beforeEach(async () => {
    await admin.patch(`/users/users/${pat.id}/`, { mfa_level: 2 });
    expect((await askForToken()).error).toBe('mfa_unset');
    browser = browserOn(server);
    await browser.logIn('pat');
    const page = (await browser.send('GET', STEP)).body;
    expect(page).toContain('<svg');
    const secret = /<code>(\w+)<\/code>/.exec(page)[1];
    code = () => new TOTP({ secret }).generate({ timestamp: server.services.clock() });
    expect(await profileStatus(browser)).toBe(401);
    await browser.submit(STEP, { code: code() });
    server.advanceClock(MINUTE);
  });

  test('after enrolment the password alone opens nothing, and each code works once', async () => {
    expect(await profileStatus(browser)).toBe(200);
    const second = browserOn(server);
    await second.logIn('pat');
    expect(await profileStatus(second)).toBe(401);
    const used = code();
    await second.submit(STEP, { code: used });
    expect(await profileStatus(second)).toBe(200);
    expect([(await askForToken()).error, (await askForToken({ otp_code: used })).error]).toEqual([
      'mfa_required',
      'mfa_failed',
    ]);
    server.advanceClock(MINUTE);
    expect(await askForToken({ otp_code: code() })).toHaveProperty('token');
  });

  test('the right password does not reset the count of wrong codes', async () => {
    for (let guess = 0; guess < 7; guess += 1) {
      const guesser = browserOn(server);
      await guesser.logIn('pat');
      await guesser.submit(STEP, { code: 'wrong' });
    }
    expect((await askForToken({ otp_code: code() })).error).toBe('block_login');
  });

  test('forced MFA cannot be turned off by its user, and an admin can reset it', async () => {
    expect(
      (
        await browser.send(
          'PATCH',
          '/users/profile/',
          { mfa_level: 0 },
          { 'x-csrftoken': browser.jar.get('csrftoken') },
        )
      ).status,
    ).toBe(400);
    expect((await browser.send('GET', '/core/auth/profile/mfa/')).status).toBe(403);
    await admin.get(`/users/users/${pat.id}/mfa/reset/`);
    expect((await askForToken({ otp_code: code() })).error).toBe('mfa_unset');
  });

  test('optional MFA is turned off with a code, and only so', async () => {
    await admin.patch(`/users/users/${pat.id}/`, { mfa_level: 1 });
    const proof = { 'x-csrftoken': browser.jar.get('csrftoken') };
    expect((await browser.send('PUT', '/users/profile/', {}, proof)).body.mfa_level).toBe(1);
    await browser.submit('/core/auth/profile/mfa/', { code: 'wrong' });
    expect((await askForToken()).error).toBe('mfa_required');
    await browser.submit('/core/auth/profile/mfa/', { code: code() });
    expect(await askForToken()).toHaveProperty('token');
  });

  test('once an admin has turned it off, the old authenticator counts for nothing and another can be enrolled', async () => {
    const PAGE = '/core/auth/profile/mfa/';
    const proof = { 'x-csrftoken': browser.jar.get('csrftoken') };
    const verify = (typed: string) => browser.send('POST', '/authentication/otp/verify/', { code: typed }, proof);
    expect((await verify(code())).status).toBe(200);
    await admin.patch(`/users/users/${pat.id}/`, { mfa_level: 0 });
    expect((await verify(code())).body.error).toBe('Set up MFA for your account first.');
    const page = (await browser.send('GET', PAGE)).body;
    expect(page).toContain('<h1>Set up MFA</h1>');
    const app = new TOTP({ secret: /<code>(\w+)<\/code>/.exec(page)[1] });
    const newCode = () => app.generate({ timestamp: server.services.clock() });
    await browser.submit(PAGE, { code: newCode().replace(/^.../, '$& ') });
    expect((await browser.send('GET', PAGE)).body).toContain('<h1>MFA is on</h1>');
    server.advanceClock(MINUTE);
    expect((await askForToken({ otp_code: code() })).error).toBe('mfa_failed');
    expect(await askForToken({ otp_code: newCode() })).toHaveProperty('token');
  });

  test('a user who turns it on again in their profile is not asked for the old authenticator', async () => {
    await admin.patch(`/users/users/${pat.id}/`, { mfa_level: 0 });
    await browser.send('PATCH', '/users/profile/', { mfa_level: 1 }, { 'x-csrftoken': browser.jar.get('csrftoken') });
    expect((await askForToken()).error).toBe('mfa_unset');
  });

  test('a code counts in full-width digits and with a hyphen, wherever it is taken', async () => {
    const typed = () => {
      server.advanceClock(MINUTE);
      return code()
        .replace(/\d/g, (digit) => '０１２３４５６７８９'[digit])
        .replace(/^.../, ' $&-');
    };
    const second = browserOn(server);
    await second.logIn('pat');
    await second.submit(STEP, { code: typed() });
    expect(await profileStatus(second)).toBe(200);
    expect(await askForToken({ otp_code: typed() })).toHaveProperty('token');
    const proof = { 'x-csrftoken': browser.jar.get('csrftoken') };
    expect((await browser.send('POST', '/authentication/otp/verify/', { code: typed() }, proof)).status).toBe(200);
  });

  test('a secret shows only within the verify period, and each view is logged', async () => {
    const asset = await admin.post('/assets/assets/', newAsset('web'));
    const systemUser = await admin.post('/assets/system-users/', newSystemUser('deploy'));
    const { id } = await admin.post('/assets/system-users-assets-relations/', {
      asset: asset.id,
      systemuser: systemUser.id,
    });
    const view = async () => (await browser.send('GET', `/assets/account-secrets/${id}/`)).body;
    expect((await view()).code).toBe('mfa_verify_required');
    await browser.send(
      'POST',
      '/authentication/otp/verify/',
      { code: code() },
      { 'x-csrftoken': browser.jar.get('csrftoken') },
    );
    expect([(await view()).password, (await view()).password]).toEqual(['host-secret-1', 'host-secret-1']);
    server.advanceClock(60 * MINUTE);
    expect((await view()).code).toBe('mfa_verify_required');
    expect((await admin.get('/audits/operate-logs/?action=view')).map(({ user }) => user)).toEqual([
      'pat(pat)',
      'pat(pat)',
    ]);
  });
});

describe('access keys', () => {
  test('a signature authenticates the request that it was made for, while it is recent and the key is active', async () => {
    const owner = await server.signIn('pat');
    const key = await owner.post('/authentication/access-keys/', {});
    expect((await owner.get('/authentication/access-keys/'))[0]).not.toHaveProperty('secret');
    const status = async ({
      target = 'get /api/v1/users/profile/?x=1',
      age = 0,
      secret = key.secret,
      names = ['(request-target)', 'accept', 'date'],
    } = {}) => {
      const headers = { accept: 'application/json', date: new Date(Date.now() - age).toUTCString() };
      const signature = createHmac('sha256', secret)
        .update(names.map((name) => `${name}: ${headers[name] ?? target}`).join('\n'))
        .digest('base64');
      const authorization = `Signature keyId="${key.id}",algorithm="hmac-sha256",headers="${names.join(' ')}",signature="${signature}"`;
      return (await server.anonymous.with({ ...headers, authorization }).send('GET', '/users/profile/?x=1')).status;
    };
    expect(await status()).toBe(200);
    for (const fault of [
      { target: 'get /api/v1/users/users/' },
      { age: 6 * MINUTE },
      { secret: 'guess' },
      { names: ['date'] },
      { names: ['(request-target)'] },
    ])
      expect(await status(fault)).toBe(401);
    await owner.patch(`/authentication/access-keys/${key.id}/`, { is_active: false });
    expect(await status()).toBe(401);
  });
});
