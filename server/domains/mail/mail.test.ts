import { startMailServer } from '@testing/mailServer';
import { freePort } from '@testing/ports';
import { browserOn, type Caller, createTestServer, newUser, type TestServer } from '@testing/server';
import { mainKeyOf } from '../identity/publicKeys';

const FORGOT = '/core/auth/password/forgot/';
const chosen = (password: string) => ({ new_password: password, new_password_again: password });

let server: TestServer;
let admin: Caller;
let smtp: Awaited<ReturnType<typeof startMailServer>>;

const configure = (values: object, category = 'email') =>
  admin.patch(`/settings/setting/?category=${category}`, values);
const sendTest = async (body = {}) => (await admin.send('POST', '/settings/mail/testing/', body)).body;
const invite = (username: string, extra = {}) =>
  admin.post('/users/users/', newUser(username, { password_strategy: 'email', password: undefined, ...extra }));

async function delivered() {
  await server.services.background.settled();
  return smtp.mails.splice(0);
}

const linkIn = ({ text }) => /https:\/\/bastion\.example\.test(\S+)/.exec(text)[1];

beforeAll(async () => {
  smtp = await startMailServer();
});
afterAll(() => smtp.close());
beforeEach(async () => {
  ({ admin } = server = await createTestServer());
  smtp.mails.length = 0;
  await configure({ SITE_URL: 'https://bastion.example.test/' }, 'basic');
  await configure(smtp.settings);
});

test('without a mail server nothing pretends to send', async () => {
  ({ admin } = server = await createTestServer());
  expect((await server.anonymous.get('/settings/public/')).data.GATEHOUSE.capabilities).not.toContain('mail');
  expect((await sendTest()).error).toContain('No mail server');
  await expect(invite('ada')).rejects.toThrow('password_strategy');
  expect(await server.anonymous.get('/core/auth/login/')).not.toContain(FORGOT);
  expect((await server.anonymous.send('GET', FORGOT)).status).toBe(501);
});

test('the test mail arrives, or the answer names the cause', async () => {
  expect((await sendTest({ EMAIL_FROM: 'from@example.test', EMAIL_RECIPIENT: 'to@example.test' })).msg).toContain(
    'to@',
  );
  expect(await delivered()).toMatchObject([
    { from: 'from@example.test', to: ['to@example.test'], subject: '[Gatehouse] Test mail' },
  ]);
  await configure({ EMAIL_USE_TLS: true });
  expect((await sendTest()).error).toContain('refused STARTTLS');
  await expect(configure({ EMAIL_USE_SSL: true })).rejects.toThrow('not both');
  await configure({ EMAIL_USE_TLS: false, EMAIL_HOST_PASSWORD: 'wrong' });
  expect((await sendTest()).error).toContain('Wrong password');
  await configure({ EMAIL_PORT: String(await freePort()) });
  expect((await sendTest()).error).toContain('ECONNREFUSED');
  expect(await delivered()).toEqual([]);
});

test('a new user chooses a password through a link that works once, and their name stays text', async () => {
  await configure(
    {
      EMAIL_CUSTOM_USER_CREATED_SUBJECT: 'Hi\r\nBcc: x@example.test',
      EMAIL_CUSTOM_USER_CREATED_BODY: '<i>Welcome</i>',
    },
    'email_content',
  );
  await invite('ada', { name: '<img src=x onerror=alert(1)>' });
  const [mail] = await delivered();
  expect(mail).toMatchObject({ to: ['ada@example.test'], subject: '[Gatehouse] Hi Bcc: x@example.test' });
  expect(mail.text).toContain('Hello <img src=x onerror=alert(1)>\n\n<i>Welcome</i>');
  expect(mail.html).not.toMatch(/<(img|i)\b/);
  const browser = browserOn(server);
  expect((await browser.submit(linkIn(mail), chosen('short'))).body).toContain('at least 12 characters');
  expect((await browser.submit(linkIn(mail), chosen('password1234'))).body).toContain('too easy to guess');
  expect((await browser.submit(linkIn(mail), chosen('Chosen-by-ada-1'))).body).toContain('Your password is set');
  expect((await browser.send('GET', '/users/profile/')).status).toBe(401);
  expect((await browser.send('GET', linkIn(mail))).status).toBe(410);
  await server.signIn('ada', 'Chosen-by-ada-1');
});

test('many new users at once all get their mail from a server that takes few connections', async () => {
  const strict = await startMailServer({ maxClients: 6 });
  await configure(strict.settings);
  await admin.post(
    '/users/users/',
    Array.from({ length: 12 }, (_, index) => newUser(`new${index}`, { password_strategy: 'email' })),
  );
  await delivered();
  await strict.close();
  expect(strict.mails).toHaveLength(12);
});

test('stopping the server first sends the mail that is waiting', async () => {
  await admin.post(
    '/users/users/',
    Array.from({ length: 5 }, (_, index) => newUser(`new${index}`, { password_strategy: 'email' })),
  );
  await server.close();
  expect(smtp.mails).toHaveLength(5);
});

test('a forgotten password: one answer for all, few mails, links to the set address, and old sign-ins end', async () => {
  await admin.post('/users/users/', [
    newUser('ada'),
    newUser('remote', { source: 'ldap' }),
    newUser('off', { is_active: false }),
  ]);
  const ada = await server.signIn('ada');
  const browser = browserOn({ ...server, anonymous: server.anonymous.with({ host: 'other.example.test' }) });
  const ask = async (name: string) =>
    (await browser.submit(FORGOT, { email: `${name}@example.test` })).body.replace(`${name}@`, '');
  const answers = [];
  for (const name of ['nobody', 'remote', 'off', 'ada', 'ada', 'ada', 'ada']) answers.push(await ask(name));
  expect(new Set(answers).size).toBe(1);
  const mails = await delivered();
  expect(mails.flatMap(({ to }) => to)).toEqual(Array(3).fill('ada@example.test'));
  await browser.submit(linkIn(mails[0]), chosen('Chosen-by-ada-1'));
  expect((await browser.send('GET', linkIn(mails[1]))).status).toBe(410);
  expect((await ada.send('GET', '/users/profile/')).status).toBe(401);
  expect((await admin.get('/audits/password-change-logs/'))[0]).toMatchObject({
    user: 'ada(ada)',
    change_by: 'ada(ada)',
  });
});

test("an admin's link dies with its hour or with the address, and a key reset removes the key", async () => {
  const key = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl';
  const { id } = await admin.post('/users/users/', newUser('ada', { public_key: key }));
  const user = `/users/users/${id}/`;
  for (const spoil of [() => server.advanceClock(3_600_001), () => admin.patch(user, { email: 'new@example.test' })]) {
    await admin.patch(`${user}password/reset/`);
    const link = linkIn((await delivered())[0]);
    expect((await server.anonymous.send('GET', link)).status).toBe(200);
    await spoil();
    expect((await server.anonymous.send('GET', link)).status).toBe(410);
  }
  const storedKey = () => server.asSystem((context) => mainKeyOf(context, id) ?? null);
  expect(storedKey()).not.toBeNull();
  await admin.patch(`${user}pubkey/reset/`);
  expect([storedKey(), await delivered()]).toMatchObject([null, [{ to: ['new@example.test'] }]]);
});
