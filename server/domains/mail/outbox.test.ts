import { startMailServer } from '@testing/mailServer';
import { createApprovalServer, type ApprovalServer } from '@testing/requests';
import { browserOn, eventually, newUser } from '@testing/server';
import { asSystem, prepareDomains } from '../../engine/work/system';
import { createServices } from '../../installation';
import { sql } from '../../storage/sql';

const MINUTE = 60_000;

let world: ApprovalServer;
let smtp: Awaited<ReturnType<typeof startMailServer>>;
/** The code that the mail server gives a receiver, or `silence`. Without one it takes the mail. */
let answer: number | 'silence' | undefined;
let tries: number;
let logged: string[];

beforeEach(async () => {
  answer = undefined;
  tries = 0;
  logged = [];
  world = await createApprovalServer();
  smtp = await startMailServer({
    onRcptTo(_address, _session, done) {
      tries += 1;
      if (answer !== 'silence') done(answer && Object.assign(new Error('Not now'), { responseCode: answer }));
    },
  });
  world.server.services.background.onFailure = (error) => logged.push(error.message);
  await world.admin.patch('/settings/setting/?category=email', smtp.settings);
  await world.setFlow({ strategy: 'custom_user', assignees: [world.first.id] });
});
afterEach(() => Promise.all([world.server.close(), smtp.close()]));

const settled = () => world.server.services.background.settled();
const stored = () => world.server.services.database.all(sql`select * from waiting_mails`);
const messages = async () =>
  (await world.admin.get('/notifications/site-message/')).filter(({ subject }) => subject.includes('mail'));

async function ask() {
  await world.ask(world.applicant);
  await settled();
}

async function pass(minutes: number) {
  world.server.advanceClock(minutes * MINUTE);
  await world.server.tick();
}

const invite = (username: string) =>
  world.admin.post('/users/users/', newUser(username, { password_strategy: 'email', password: undefined }));

test('a mail that the server turns away for now is tried at growing intervals, and arrives once', async () => {
  answer = 451;
  await ask();
  const triesByMinute = [];
  for (let minute = 1; minute <= 8; minute += 1) {
    await pass(1);
    triesByMinute.push(tries);
  }
  expect(triesByMinute).toEqual([2, 2, 3, 3, 3, 3, 4, 4]);
  answer = undefined;
  await pass(7);
  await pass(60);
  expect(smtp.mails).toMatchObject([{ to: ['first@example.test'] }]);
  expect(stored()).toEqual([]);
  expect(logged).toEqual([expect.stringMatching(/^A mail to first will be tried again: .*451/)]);
});

test('a mail that is refused for good, or for three days, is given up', async () => {
  answer = 550;
  await ask();
  expect(stored()).toEqual([]);
  answer = 451;
  await ask();
  await pass(3 * 24 * 60 - 1);
  expect(stored()).toEqual([]);
  expect(logged.map((line) => line.split(':')[0])).toEqual([
    'A mail to first was given up',
    'A mail to first will be tried again',
    'A mail to first was given up',
  ]);
});

test.each([
  ['is deactivated', { is_active: false }],
  ['has another address', { email: 'other@example.test' }],
])('a waiting mail is not sent once its receiver %s', async (_, change) => {
  answer = 451;
  await world.setFlow({ strategy: 'custom_user', assignees: [world.first.id, world.second.id] });
  await ask();
  await world.admin.patch(`/users/users/${world.first.id}/`, change);
  answer = undefined;
  await pass(1);
  expect(smtp.mails).toMatchObject([{ to: ['second@example.test'] }]);
  expect(stored()).toEqual([]);
});

test('a welcome outlasts a wrong password, its link is not stored in clear, and its creator is told', async () => {
  const configure = (password) =>
    world.admin.patch('/settings/setting/?category=email', { EMAIL_HOST_PASSWORD: password });
  await configure('wrong');
  await invite('ada');
  await settled();
  expect(await messages()).toMatchObject([
    { subject: expect.stringContaining('ada is delayed'), message: expect.stringContaining('Wrong password') },
  ]);
  const rows = JSON.stringify(stored());
  await configure(smtp.settings.EMAIL_HOST_PASSWORD);
  await pass(1);
  const [link, token] = /\/core\/auth\/password\/reset\/([^/]+)\//.exec(smtp.mails[0].text);
  expect(rows).toContain('"attempts":1');
  expect(rows).not.toContain(token);
  expect((await world.server.anonymous.send('GET', link)).status).toBe(200);
});

test('the creator of a user whose address is refused hears that the mail was not sent', async () => {
  answer = 550;
  await invite('ada');
  await settled();
  expect(await messages()).toMatchObject([{ subject: 'The mail to the new user ada was not sent' }]);
});

test('a reset link that has run out is not sent', async () => {
  answer = 451;
  await browserOn(world.server).submit('/core/auth/password/forgot/', { email: 'first@example.test' });
  await settled();
  expect(stored()).toHaveLength(1);
  answer = undefined;
  await pass(61);
  expect(smtp.mails).toEqual([]);
});

test('a mail server that hangs does not hold up stopping, and the next start sends everything', async () => {
  answer = 'silence';
  for (const index of [1, 2, 3, 4, 5]) await invite(`new${index}`);
  await eventually(() => expect(tries).toBe(3));
  const { background, database, vault, folder, dialOnly } = world.server.services;
  await background.stop(0);
  answer = undefined;
  const restarted = createServices({ database, vault, folder }, { dialOnly });
  asSystem(restarted, prepareDomains);
  await restarted.background.settled();
  expect(smtp.mails.map(({ to }) => to[0]).sort()).toEqual([1, 2, 3, 4, 5].map((n) => `new${n}@example.test`));
  expect(await messages()).toEqual([]);
});

test('each mail is in the language that its receiver last used the console in', async () => {
  const { admin, first, second, setFlow, server } = world;
  const isChinese = ({ subject }) => /\p{Script=Han}/u.test(subject);
  const inChinese = async () => {
    await settled();
    return Object.fromEntries(smtp.mails.splice(0).map((mail) => [mail.to[0].split('@')[0], isChinese(mail)]));
  };
  await setFlow({ strategy: 'custom_user', assignees: [first.id, second.id] });
  await first.with({ cookie: 'django_language=zh-hans' }).get('/users/profile/');
  await second.with({ cookie: 'django_language=en' }).get('/users/profile/');
  // Neither a script nor a call for texts in the other language counts.
  await first.get('/users/profile/');
  await second.with({ cookie: 'django_language=en' }).get('/users/profile/?language=zh');
  for (const language of ['en', 'zh-CN']) {
    await world.ask(world.applicant.with({ 'accept-language': language }));
    expect(await inChinese()).toEqual({ first: true, second: false });
  }
  for (const send of [
    () => admin.patch(`/users/users/${first.id}/password/reset/`),
    () => admin.patch(`/users/users/${first.id}/pubkey/reset/`),
    () => browserOn(server).submit('/core/auth/password/forgot/', { email: 'first@example.test' }),
  ]) {
    await send();
    expect(await inChinese()).toEqual({ first: true });
  }
});
