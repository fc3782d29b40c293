import { cleanup } from '@testing-library/react';
import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { addPracticeHosts, HOST_PASSWORD } from '@testing/practiceHosts';
import { openConsole } from '@testing/screens';
import { openShell } from '@testing/terminal';
import { all, click, confirm, enter, fill, find, input, noDialog, press, see, until } from '@testing/user';

jest.mock('@xterm/xterm/css/xterm.css', () => '');

const { admin } = server;

let practice: Awaited<ReturnType<typeof addPracticeHosts>>;
let host;

/** These pages lie beside the console's base. */
const openPage = (path: string, username: string) => openConsole(`/..${path}`, username);

const status = () => all('status').at(-1);

async function addOperator(username: string, rule = {}) {
  const person = await addPerson(username);
  await practice.grant(person, rule);
  return person;
}

beforeAll(async () => {
  practice = await addPracticeHosts('practice-1');
  [host] = practice.hosts;
  // xterm asks for one to measure its font, and does without.
  HTMLCanvasElement.prototype.getContext = () => null;
});

test('somebody without a grant is offered no asset, and a link to one is refused', async () => {
  await addPerson('outsider');
  await openPage(`/luna/?login_to=${host.id}`, 'outsider');
  await see('No asset has been granted to you.');
  await see('Cannot connect');
  expect(await admin.get('/terminal/sessions/')).toEqual([]);
});

test('a connection waits for its approval, then shows the watermark, and ends when its tab is closed', async () => {
  const { id } = await addOperator('watched');
  await admin.post('/acls/login-asset-acls/', {
    name: 'Ask first',
    users: { username_group: ['watched'] },
    assets: {},
    system_users: {},
    reviewers: [(await admin.get('/users/profile/')).id],
  });
  await admin.patch('/settings/setting/?category=security', { SECURITY_WATERMARK_ENABLED: true });
  const sessions = () => admin.get(`/terminal/sessions/?user_id=${id}`);
  await openPage('/luna/', 'watched');
  await click('option', /^practice-1/);
  await see('Waiting for Administrator', status);
  expect(await sessions()).toEqual([]);
  const [ticket] = await admin.get('/tickets/tickets/?type=login_asset_confirm&status=open');
  await admin.put(`/tickets/tickets/${ticket.id}/approve/`, {});
  await see('Connected as practice@practice-1', status);
  expect(document.querySelector('[data-text^="watched(watched)"]')).not.toBeNull();
  await click('button', 'Disconnect and close the tab');
  await until(async () => expect(await sessions()).toMatchObject([{ is_finished: true }]));
});

test('a manual login that the host refuses is asked for again', async () => {
  const manual = await admin.post('/assets/system-users/', { name: 'own account', login_mode: 'manual', priority: 90 });
  await addOperator('manual', { system_users: [practice.login.id, manual.id] });
  const username = () => find('textbox', /^Username on the host/);
  async function logIn(password: string) {
    await enter(await username(), 'practice');
    await enter(document.querySelector('[type=password]'), password);
    await press('{Enter}');
  }
  await openPage(`/luna/?login_to=${host.id}`, 'manual');
  expect(await find('radio', /^practice/)).toHaveFocus();
  await click('radio', 'own account');
  await logIn('not-the-password');
  await see(/practice.*(refused|password)|(refused|password).*practice/i, status);
  await click('button', 'Connect again');
  expect(await username()).toHaveFocus();
  await logIn(HOST_PASSWORD);
  await see('Connected as practice@practice-1', status);
});

test('a link may name the account, and never signs in as another one unasked', async () => {
  const other = await admin.post('/assets/system-users/', { name: 'other account', login_mode: 'manual' });
  await addOperator('chooser', { system_users: [practice.login.id, other.id] });
  await openPage(`/luna/?login_to=${host.id}&system_user=${practice.login.id}`, 'chooser');
  await see('Connected as practice@practice-1', status);
  cleanup();

  const { id } = await addOperator('refused');
  await openPage(`/luna/?login_to=${host.id}&system_user=${other.id}`, 'refused');
  await find('heading', 'Connect to practice-1');
  expect(await admin.get(`/terminal/sessions/?user_id=${id}`)).toEqual([]);
});

test('the file manager makes, renames and deletes a folder, and refuses a name with a slash', async () => {
  await addOperator('filer');
  await openPage(`/koko/elfinder/sftp/?login_to=${host.id}`, 'filer');
  await find('button', 'README.txt');
  await click('button', 'New folder');
  await fill({ name: 'a/b' });
  await press('{Enter}');
  await until(async () => expect(await input('name')).toHaveAccessibleDescription(/cannot hold a slash/));
  await fill({ name: 'drafts' });
  await press('{Enter}');
  await noDialog();
  (await find('button', 'drafts')).focus();
  await press('e');
  await fill({ name: 'reports' });
  await press('{Enter}');
  await noDialog();
  (await find('button', 'reports')).focus();
  await press('{Delete}');
  await confirm('Delete reports from the host?');
  await until(() => expect(all('button', /^(drafts|reports)$/)).toEqual([]));
});

test('a grant for downloads alone says why nothing can be uploaded or changed', async () => {
  await addOperator('reader', { actions: ['connect', 'download_file'] });
  await openPage(`/koko/elfinder/sftp/?login_to=${host.id}`, 'reader');
  await find('button', 'README.txt');
  for (const name of ['Upload', 'New folder'])
    expect(await find('button', name)).toHaveAccessibleDescription(/does not include uploading or changing files/);
});

describe("somebody else's session", () => {
  let shell: Awaited<ReturnType<typeof openShell>>;

  beforeAll(async () => {
    shell = await openShell((await addOperator('worker')).api, host.id);
    await shell.type('whoami\r');
    await addPerson('curious');
  });

  test.each(['monitor', 'replay'])('a user gets no %s of it', async (page) => {
    await openPage(`/luna/${page}/${shell.id}`, 'curious');
    await see('You cannot see this');
    expect(document.querySelector('.xterm')).toBeNull();
  });

  test('an admin is led from its replay to watching it, terminates it, and gets the replay with its commands', async () => {
    await openPage(`/luna/replay/${shell.id}`, 'admin');
    await see('This session is still going on');
    await click('link', 'Watch');
    await click('button', 'Terminate');
    await confirm('practice-1');
    await shell.frame('ended');
    await click('link', 'Replay');
    await find('option', /whoami/);
  });
});
