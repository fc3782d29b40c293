import { server } from '@testing/console';
import { startWebhookReceiver } from '@testing/receivers';
import { openConsole } from '@testing/screens';
import {
  click,
  confirm,
  enter,
  fill,
  input,
  palette,
  pick,
  pointAt,
  press,
  rows,
  save,
  see,
  until,
} from '@testing/user';
import { visit } from '@testing/walk';

const PATH = '/gatehouse/destinations/';
const LIST = '/audits/destinations';
const { admin } = server;

const stored = async (name: string) => (await admin.get(PATH)).find((each) => each.name === name);
const saved = () => save().then(() => until(() => expect(document.forms.length).toBe(0)));

test('a webhook is added, tested, shown with its error and lag, edited without its secrets, and deleted', async () => {
  const receiver = await startWebhookReceiver();
  await openConsole(LIST);
  await click('button', 'Create');
  await pick('type', 'Signed webhook');
  await fill({ name: 'SIEM', url: `${receiver.url}/in`, secret: 'a-secret-of-some-length' });
  await saved();
  await visit(LIST);
  await pointAt('SIEM');
  await palette('Send a test');
  await see('The receiver took the test.');

  receiver.answer = () => ({ status: 500 });
  await press('e');
  await fill({ comment: 'edited' });
  await saved();
  await until(async () => expect(await stored('SIEM')).toMatchObject({ comment: 'edited', state: 'failing' }));
  expect(receiver.requests.at(-1).url.pathname).toBe('/in');
  await visit(LIST);
  await rows('SIEM');
  await see('The receiver answered with status 500.');
  await see(/sec, \d+ waiting/);

  await pointAt('SIEM');
  await press('{Delete}');
  await confirm('SIEM');
  await until(async () => expect(await stored('SIEM')).toBeUndefined());
  await receiver.stop();
});

test('syslog starts with TLS, and its port follows that choice', async () => {
  await openConsole(`${LIST}/create`);
  await fill({ name: 'Logs', host: '127.0.0.1' });
  expect(await input('port')).toHaveValue('6514');
  await click('checkbox', 'Use TLS');
  await see(/anybody on the way can read/);
  await click('checkbox', 'Active');
  await saved();
  expect(await stored('Logs')).toMatchObject({ address: 'tcp://127.0.0.1:514', state: 'paused' });
});

test('a chat starts with every alert', async () => {
  await openConsole(`${LIST}/create`);
  await pick('type', 'Feishu');
  await fill({ name: 'Ops' });
  await enter(await input('url'), 'http://127.0.0.1/hook');
  await click('checkbox', 'Somebody becomes an admin');
  await click('checkbox', 'Active');
  await saved();
  const { message_types, language } = await stored('Ops');
  expect(message_types).toContain('LockoutAlert');
  expect(message_types).not.toContain('NewAdminAlert');
  expect(language).toBe('en');
});
