import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { addPracticeHosts } from '@testing/practiceHosts';
import { openConsole } from '@testing/screens';
import { openFiles, openShell } from '@testing/terminal';
import {
  all,
  click,
  confirm,
  field,
  fill,
  find,
  heading,
  noDialog,
  palette,
  pick,
  pointAt,
  press,
  row,
  rows,
  save,
  search,
  see,
  textOn,
  until,
} from '@testing/user';
import { openedBy } from '@testing/windows';

const { admin } = server;

describe('sessions', () => {
  let shell: Awaited<ReturnType<typeof openShell>>;

  beforeAll(async () => {
    const { hosts, login, grant } = await addPracticeHosts('practice-1');
    const filter = await admin.post('/assets/cmd-filters/', { name: 'Careful', system_users: [login.id] });
    await admin.post(`/assets/cmd-filters/${filter.id}/rules/`, {
      filter: filter.id,
      type: 'command',
      content: 'reboot',
    });
    const operator = await addPerson('operator');
    await grant(operator);
    await addPerson('auditor', { org_roles: ['Auditor'] });
    shell = await openShell(operator.api, hosts[0].id);
    await shell.type('whoami\r');
    await shell.type('reboot\r', 'denies reboot');
  });

  test('an auditor can watch a live session, and is told that only an admin can end it', async () => {
    await openConsole('/terminal/sessions?activeTab=OnlineList', 'auditor');
    await pointAt('practice-1');
    expect(await openedBy(() => press('p'))).toContain(`/luna/monitor/${shell.id}`);
    await press('{Delete}');
    await see('Only an admin can terminate a session.');
    expect(await admin.get(`/terminal/sessions/${shell.id}/`)).toMatchObject({ is_finished: false });
  });

  test('an admin terminates it, after which it is a past session with its commands and a replay', async () => {
    await openConsole('/terminal/sessions?activeTab=OnlineList');
    await pointAt('practice-1');
    await press('{Delete}');
    await confirm(/Terminate the session on practice-1/);
    expect((await shell.frame('ended')).message).toBe('Administrator(admin) terminated this session.');
    await click('tab', 'Past');
    await pointAt('practice-1');
    expect(await openedBy(() => palette(['Replay', /^Replay(?! stor)/]))).toContain(`/luna/replay/${shell.id}`);
    await press('{Enter}');
    await click('tab', 'Commands');
    await row('whoami');
    await row('reboot');
  });

  test('an auditor finds the refused command, and replays from there', async () => {
    await openConsole('/users/profile', 'auditor');
    await palette('Dangerous commands');
    await heading('Commands');
    await rows('reboot');
    await pointAt('Refused');
    expect(await openedBy(() => press('p'))).toMatch(new RegExp(`/luna/replay/${shell.id}\\?.*command=`));
    await search('whoami');
    await rows();
  });
});

describe('storages', () => {
  const bucket = {
    BUCKET: 'replays',
    ACCESS_KEY: 'id',
    SECRET_KEY: 'hidden',
    ENDPOINT: 'https://storage.example.test',
  };
  const azure = { CONTAINER_NAME: 'replays', ACCOUNT_NAME: 'me', ACCOUNT_KEY: 'hidden' };

  async function describeStorage(kind: string, type: string, meta: Record<string, string>) {
    await openConsole(`/terminal/storages/${kind}-storage/create?type=${type}`);
    await fill({ name: `my-${type}` });
    for (const [name, value] of Object.entries(meta)) await fill({ [`meta.${name}`]: value });
    await save();
    await row(`my-${type}`);
  }

  test.each([
    ['s3', bucket],
    ['ceph', bucket],
    ['oss', bucket],
    ['swift', { ...bucket, REGION: 'north' }],
    ['obs', { ...bucket, ENDPOINT: 'obs.example.test' }],
  ])('one of the type %s is described', async (type, meta) => {
    await describeStorage('replay', type, meta);
    expect(await admin.get(`/terminal/replay-storages/?type=${type}`)).toMatchObject([
      { meta: { BUCKET: 'replays', ENDPOINT: meta.ENDPOINT } },
    ]);
  });

  test('an Azure one is changed without its key, cannot be the default here, and is deleted', async () => {
    await describeStorage('replay', 'azure', azure);
    await pointAt('my-azure');
    await press('e');
    await see('needs a JumpServer core', await field('is_default'));
    await fill({ 'meta.CONTAINER_NAME': 'other' });
    await save();
    await pointAt('my-azure');
    expect((await admin.get('/terminal/replay-storages/?type=azure'))[0].meta).toEqual({
      CONTAINER_NAME: 'other',
      ACCOUNT_NAME: 'me',
      ENDPOINT_SUFFIX: 'core.chinacloudapi.cn',
    });
    await press('{Delete}');
    await confirm('my-azure');
    await until(async () => expect(textOn(await find('grid'))).not.toContain('my-azure'));
  });

  test('an Elasticsearch one takes several hosts, and the command list says that it cannot be reached', async () => {
    await describeStorage('command', 'es', { HOSTS: 'https://a.example.test:9200, https://b.example.test:9200' });
    expect((await admin.get('/terminal/command-storages/?type=es'))[0].meta).toEqual({
      HOSTS: ['https://a.example.test:9200', 'https://b.example.test:9200'],
      INDEX: 'jumpserver',
      IGNORE_VERIFY_CERTS: false,
    });
    await palette('Commands');
    await heading('Commands');
    await click('button', /my-es/);
    await see('The command storage cannot be reached');
  });

  test("a terminal's storages are set from its list", async () => {
    await openConsole('/terminal/terminal');
    await pointAt('%');
    await press('{Shift>}U{/Shift}');
    for (const name of ['command_storage', 'replay_storage']) await pick(name, 'null');
    await save();
    await noDialog();
    expect(await admin.get('/terminal/terminals/')).toMatchObject([
      { command_storage: 'null', replay_storage: 'null' },
    ]);
  });
});

test('a file connection is under Live, has nothing to watch, and lists its transfers', async () => {
  const [host] = await admin.get('/assets/assets/?hostname=practice-1');
  const files = await openFiles(await server.signIn('operator'), host.id);
  await files.upload('/report.txt', 'text');
  await openConsole('/terminal/sessions', 'admin');
  expect((await row('Files')).textContent).toContain('Web');
  await openConsole(`/terminal/sessions/${(await files.frame('ready')).id}`, 'admin');
  await find('button', 'Terminate');
  expect([...all('button', /Watch|Replay/), ...all('tab', 'Commands')]).toEqual([]);
  await click('tab', 'File transfers');
  await see(/report\.txt/);
  files.close();
});
