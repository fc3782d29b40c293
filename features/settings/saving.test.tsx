import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { settingsOf } from '@server/domains/settings/values';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';

const path = (category: string) => `/settings/setting/?category=${category}`;
const field = (name: string) =>
  waitFor(() => within(document.querySelector<HTMLElement>(`[data-field="${name}"]`)).getByRole('textbox'));
const sent = (seen: ReturnType<typeof tapRequests>) =>
  seen.filter(({ method }) => method === 'PATCH').map(({ body }) => body);
const pressSave = () => userEvent.keyboard('{Control>}{Enter}{/Control}');

async function enter(name: string, text: string) {
  const input = await field(name);
  await userEvent.clear(input);
  if (text) await userEvent.type(input, text);
}

async function save() {
  await pressSave();
  await screen.findByText('Saved the settings');
}

afterEach(() => server.admin.patch(path('security'), { SECURITY_MFA_AUTH: 0 }));

test("changing the idle time leaves another admin's MFA policy in force", async () => {
  await openConsole('/settings?activeTab=Security');
  await enter('SECURITY_MAX_IDLE_TIME', '45');
  await server.admin.patch(path('security'), { SECURITY_MFA_AUTH: 1 });
  const seen = tapRequests();
  await save();
  expect(sent(seen)).toEqual([{ SECURITY_MAX_IDLE_TIME: 45 }]);
  expect(await server.admin.get(path('security'))).toMatchObject({ SECURITY_MFA_AUTH: 1 });
});

test('a core with MFA on its login page is told the present policy, which keeps that on', async () => {
  await openConsole('/settings?activeTab=Security');
  await enter('SECURITY_MAX_IDLE_TIME', '46');
  const seen = tapRequests((request, send) =>
    request.method === 'GET' && request.url.includes('category=security')
      ? send(request).then(async (answer) =>
          Response.json({ ...(await answer.json()), SECURITY_MFA_AUTH: 1, SECURITY_MFA_IN_LOGIN_PAGE: true }),
        )
      : undefined,
  );
  await save();
  expect(sent(seen)).toEqual([{ SECURITY_MAX_IDLE_TIME: 46, SECURITY_MFA_AUTH: 1 }]);
});

test('a setting that somebody else has changed too is asked about', async () => {
  await openConsole('/settings?activeTab=Security');
  await enter('SECURITY_MAX_IDLE_TIME', '50');
  await server.admin.patch(path('security'), { SECURITY_MAX_IDLE_TIME: 5 });
  await pressSave();
  expect(await screen.findByRole('alertdialog')).toHaveTextContent(': 5');
  expect(await server.admin.get(path('security'))).toMatchObject({ SECURITY_MAX_IDLE_TIME: 5 });
});

test('a save whose answer is lost is found to be done', async () => {
  await openConsole('/settings?activeTab=Security');
  await enter('SECURITY_MAX_IDLE_TIME', '55');
  tapRequests((request, send) =>
    request.method === 'PATCH' ? send(request).then(() => new Response('', { status: 502 })) : undefined,
  );
  await save();
  expect(await field('SECURITY_MAX_IDLE_TIME')).toHaveValue('55');
});

test("a new subject keeps another admin's text, and emptying both removes the announcement", async () => {
  await server.admin.patch(path('basic'), { ANNOUNCEMENT: { SUBJECT: 'Tonight', CONTENT: 'At ten' } });
  await openConsole('/settings?activeTab=Basic');
  await enter('ANNOUNCEMENT.SUBJECT', 'Friday');
  await server.admin.patch(path('basic'), { ANNOUNCEMENT: { CONTENT: 'At noon' } });
  await save();
  await waitFor(async () => expect(await field('ANNOUNCEMENT.CONTENT')).toHaveValue('At noon'));
  await enter('ANNOUNCEMENT.SUBJECT', '');
  await enter('ANNOUNCEMENT.CONTENT', '');
  const seen = tapRequests();
  await pressSave();
  await waitFor(() => expect(server.asSystem(settingsOf).ANNOUNCEMENT).toMatchObject({ SUBJECT: '', CONTENT: '' }));
  expect(sent(seen)).toEqual([{ ANNOUNCEMENT: {} }]);
});

test('an SMTP account that is no address asks for a sender in its dialog, which the test mail then uses', async () => {
  await openConsole('/settings?activeTab=Email');
  await userEvent.click(await screen.findByRole('button', { name: /^SMTP server/ }));
  await enter('EMAIL_HOST', '127.0.0.1');
  await enter('EMAIL_HOST_USER', 'apikey');
  await pressSave();
  await within(screen.getByRole('dialog')).findByText(/the account "apikey" is not a mail address/);
  await enter('EMAIL_FROM', 'from@example.test');
  await save();
  const seen = tapRequests(async (request, send) =>
    request.method === 'POST' ? Response.json({ msg: 'Taken' }) : send(request),
  );
  await userEvent.click(await screen.findByRole('button', { name: 'Send a test mail' }));
  await screen.findByText('Taken');
  expect(seen.find(({ method }) => method === 'POST').body).toMatchObject({ EMAIL_FROM: 'from@example.test' });
});

test('the SMTP password, account and server can be cleared', async () => {
  await server.admin.patch(path('email'), {
    EMAIL_HOST: '127.0.0.1',
    EMAIL_HOST_USER: 'mailer@example.test',
    EMAIL_HOST_PASSWORD: 'x',
  });
  await openConsole('/settings?activeTab=Email');
  await userEvent.click(await screen.findByRole('button', { name: /^SMTP server/ }));
  await enter('EMAIL_HOST', '');
  await enter('EMAIL_HOST_USER', '');
  await userEvent.click(screen.getByRole('button', { name: /^Clear .*password/i }));
  await save();
  expect(server.asSystem(settingsOf)).toMatchObject({ EMAIL_HOST: '', EMAIL_HOST_USER: '', EMAIL_HOST_PASSWORD: null });
});

test('removing a receiver of a message keeps the one that another admin has added', async () => {
  const [first, second] = await server.admin.post('/users/users/', [newUser('first'), newUser('second')]);
  const subscriptions = '/notifications/system-msg-subscription/';
  const read = async () => (await server.admin.get(subscriptions))[0].children[0];
  const { message_type: type } = await read();
  await server.admin.patch(`${subscriptions}${type}/`, { users: [first.id] });
  await openConsole('/settings?activeTab=SysMessageSub');
  await userEvent.click((await screen.findAllByRole('button', { name: /receivers/i }))[0]);
  await userEvent.click(await screen.findByRole('button', { name: /^Remove first/i }));
  await server.admin.patch(`${subscriptions}${type}/`, { users: [first.id, second.id] });
  await pressSave();
  await waitFor(async () => expect((await read()).users).toEqual([second.id]));
});
