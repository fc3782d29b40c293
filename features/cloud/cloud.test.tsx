import userEvent from '@testing-library/user-event';
import { server } from '@testing/console';
import { instance, startEc2 } from '@testing/ec2';
import { openConsole } from '@testing/screens';
import {
  all,
  click,
  confirm,
  field,
  fill,
  heading,
  input,
  palette,
  pick,
  row,
  rows,
  save,
  see,
  until,
} from '@testing/user';
import { logOpenedBy } from '@testing/windows';

const { admin } = server;
const ACCOUNTS = '/xpack/cloud/accounts/';
const TASKS = '/xpack/cloud/sync-instance-tasks/';

let cloud: Awaited<ReturnType<typeof startEc2>>;

const addAccount = (name: string, attrs = {}) =>
  admin.post(ACCOUNTS, { name, provider: 'aws_international', attrs: { ...cloud.attrs, ...attrs } });

beforeAll(async () => {
  cloud = await startEc2();
  cloud.fleet = { 'eu-west-1': [1, 2, 3].map((number) => instance(number)), 'eu-central-1': [] };
});
afterAll(() => cloud.stop());

test('an account of a cloud that cannot be synced says so, and takes its key from a file but not from just any text', async () => {
  const KEY = 'attrs.service_account_key';
  await openConsole('/xpack/cloud/account/create');
  await pick('provider', 'Google');
  await field(KEY);
  await see('syncs only with AWS', await field('provider'));
  await fill({ name: 'Stored only', [KEY]: 'not JSON' });
  await save();
  await see('not a valid JSON object', await field(KEY));
  const file = new File(['{ "type": "service_account" }'], 'key.json', { type: 'application/json' });
  file.text = async () => '{ "type": "service_account" }';
  await userEvent.upload((await field(KEY)).querySelector<HTMLElement>('[type=file]'), file);
  await until(async () => expect(await input(KEY)).toHaveDisplayValue(/service_account/));
  await save();
  await rows('Stored only');
});

test('a new account is tested, and one with a wrong secret shows as invalid with the cause', async () => {
  await addAccount('Wrong', { access_key_secret: 'wrong' });
  await openConsole('/xpack');
  await heading('Cloud centre');
  await click('tab', 'Accounts');
  await row('Wrong');
  await click('button', 'Create');
  await until(() => expect(all('menuitem')).toHaveLength(13));
  await click('menuitem', 'AWS account');
  await fill({ name: 'Second' });
  for (const [name, text] of Object.entries(cloud.attrs)) await fill({ [`attrs.${name}`]: text });
  await save();
  await click('link', 'Second', await row('Second'));
  await see('Not tested');
  await click('button', 'Test the connection');
  await see('The cloud accepted Second');
  await see(/Valid(?!ity)/);

  history.back();
  await click('link', 'Wrong', await row('Wrong'));
  await heading('Cloud account: Wrong');
  await click('button', 'Test the connection');
  await see(/The test of Wrong failed.*AuthFailure/);
  await see('Invalid');
});

test('a new task takes every network and runs daily', async () => {
  await addAccount('Nightly cloud');
  await admin.post('/assets/nodes/', { value: 'Fleet' });
  await openConsole('/xpack/cloud/sync-instance-tasks/create');
  await fill({ name: 'Nightly' });
  await pick('account', 'Nightly cloud');
  await pick('regions', 'central');
  await pick('node', 'Fleet');
  await save();
  await heading('Cloud centre');
  expect(await admin.get(`${TASKS}?search=Nightly`)).toMatchObject([
    {
      account_display: 'Nightly cloud',
      regions: ['eu-central-1'],
      ip_network_segment_group: ['*'],
      is_periodic: true,
      interval: 24,
    },
  ]);
});

test('a sync makes assets, and only those of released instances can be deleted', async () => {
  const account = await addAccount('Synced');
  const [node] = await admin.get('/assets/nodes/');
  const values = { name: 'By hand', account: account.id, regions: ['eu-west-1'], node: node.id, is_periodic: false };
  const task = await admin.post(TASKS, values);
  const hostnames = async () => (await admin.get('/assets/assets/')).map(({ hostname }) => hostname);
  const sync = () => logOpenedBy(() => palette('Sync now'));
  await openConsole(`/xpack/cloud/sync-instance-tasks/${task.id}?activeTab=detail`);
  await see('By hand');
  expect(await sync()).toContain('New: 3, synced: 0, not synced: 0, released: 0');
  await click('tab', 'Instances');
  await rows('i-0001', 'i-0002', 'i-0003');
  await click('button', 'Delete released assets');
  await see('Nothing was deleted: this task has no released instance.');

  cloud.fleet['eu-west-1'] = [2, 3, 4].map((number) => instance(number));
  expect(await sync()).toContain('New: 1, synced: 2, not synced: 0, released: 1');
  await row('Released');
  await click('button', 'Delete released assets');
  await confirm(/whatever the list shows.*web-2\.1/);
  await rows('i-0002', 'i-0003', 'i-0004');
  expect(await hostnames()).toEqual(['web-2.2', 'web-2.3', 'web-2.4']);
  await click('tab', 'History');
  await see('2 records');
});
