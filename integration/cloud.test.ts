import { endpointOf, listRegions, regionInEndpoint } from '@server/adapters/ec2';
import { instance, refuse, startEc2 } from '@testing/ec2';
import { freePort, startSilentHost } from '@testing/ports';
import { type Caller, createTestServer, eventually, newAsset, newSystemUser, type TestServer } from '@testing/server';
import { keepFor } from '@testing/trail';

const ACCOUNTS = '/xpack/cloud/accounts/';
const TASKS = '/xpack/cloud/sync-instance-tasks/';
const NOTHING = { new: 0, sync: 0, unsync: 0, released: 0 };

let server: TestServer;
let admin: Caller;
let ec2: Awaited<ReturnType<typeof startEc2>>;
let account: string;
let task: string;
let values;

beforeEach(async () => {
  ({ admin } = server = await createTestServer());
  ec2 = await startEc2();
  ec2.fleet = { 'eu-west-1': [1, 2, 3, 4, 5].map((number) => instance(number)), 'us-east-1': [instance(6)] };
  const { id } = await admin.post(ACCOUNTS, { name: 'Main', provider: 'aws_international', attrs: ec2.attrs });
  const [root] = await admin.get('/assets/nodes/');
  const node = await admin.post(`/assets/nodes/${root.id}/children/`, { value: 'Cloud' });
  values = { name: 'Fleet', account: id, regions: Object.keys(ec2.fleet), node: node.id, is_periodic: false };
  [account, task] = [`${ACCOUNTS}${id}/`, `${TASKS}${(await admin.post(TASKS, values)).id}/`];
});
afterEach(async () => {
  await server.close();
  await ec2.stop();
});

async function sync(path = task) {
  const { task: id } = await admin.get(`${path}run/`);
  await server.services.background.settled();
  const [run] = await admin.get(`${path}history/?id=${id}`);
  return { ...run.summary, status: run.status, log: (await admin.get(`/ops/celery/task/${id}/log/`)).data };
}

const assets = () => admin.get('/assets/assets/');
const hostnames = async () => (await assets()).map(({ hostname }) => hostname);
const released = async () =>
  (await admin.get(`${task}instances/?status=released`)).map(({ instance_id }) => instance_id);

test('a sync reads every page of every region, and counts new, synced, unsynced and released hosts', async () => {
  const [unix, windows] = await admin.post('/assets/admin-users/', [newSystemUser('root'), newSystemUser('chief')]);
  await admin.patch(task, {
    unix_admin_user: unix.id,
    windows_admin_user: windows.id,
    ip_network_segment_group: ['192.0.2.0/24'],
  });
  ec2.fleet['us-east-1'] = [
    instance(6, {
      name: '<b>报表</b> & $(x)',
      isWindows: true,
      privateAddresses: ['203.0.113.6', '192.0.2.6'],
      publicAddress: '198.51.100.6',
    }),
    instance(7, { privateAddresses: ['203.0.113.7'] }),
    instance(8, { state: 'terminated' }),
    instance(9, { name: '', state: 'stopped' }),
  ];
  expect(await sync()).toMatchObject({
    ...NOTHING,
    new: 7,
    unsync: 1,
    status: 'succeeded',
    log: expect.stringMatching(/i-0007.*no address/),
  });
  expect(ec2.calls.filter((call) => call.startsWith('eu'))).toHaveLength(3);
  expect((await assets()).slice(0, 3)).toMatchObject([
    {
      hostname: '<b>报表</b> & $(x)-2.6',
      ip: '192.0.2.6',
      public_ip: '198.51.100.6',
      platform: 'Windows',
      admin_user: windows.id,
    },
    { hostname: 'i-0009-2.9' },
    { hostname: 'web-2.1', platform: 'Linux', admin_user: unix.id, nodes: [values.node], protocols: ['ssh/22'] },
  ]);

  ec2.fleet['eu-west-1'] = [instance(1), instance(2, { state: 'terminated' }), instance(3), instance(10)];
  expect(await sync()).toMatchObject({ new: 1, sync: 4, unsync: 1, released: 3 });
  expect([await released(), (await assets()).length]).toEqual([['i-0002', 'i-0004', 'i-0005'], 8]);
  ec2.fleet['eu-west-1'].push(instance(5));
  expect(await sync()).toMatchObject({ new: 0, sync: 6, released: 0 });
  await admin.in('root').delete(`${task}released-assets/`);
  expect((await hostnames()).filter((name) => name.startsWith('web'))).toEqual([
    'web-2.1',
    'web-2.3',
    'web-2.5',
    'web-2.10',
  ]);
  expect(await admin.get(task)).toMatchObject({
    history_count: 3,
    instance_count: 7,
    date_last_sync: expect.any(String),
  });
});

test.each<[string, typeof ec2.interfere, string]>([
  ['is refused', (_, response) => refuse(response, 403, 'UnauthorizedOperation'), 'UnauthorizedOperation'],
  ['is throttled for good', (_, response) => refuse(response, 503, 'RequestLimitExceeded'), 'RequestLimitExceeded'],
  ['loses its connection', (_, response) => response.destroy(), 'socket hang up'],
  ['is empty', (_, response) => response.end(), 'not an EC2 listing'],
  ["is a proxy's page", (_, response) => response.end('<html><body>Sign in</body></html>'), 'not an EC2 listing'],
  ['is cut short', (_, response, answer) => response.end(answer.split('</reservationSet>')[0]), 'could not be read'],
  [
    'names itself as the next',
    (_, response, answer) => response.end(answer.replace('<nextToken>4', '<nextToken>2')),
    'circle',
  ],
])('when a later page %s, what was listed is added and nothing is released', async (_, fault, cause) => {
  await sync();
  ec2.fleet = { 'eu-west-1': [1, 11, 3, 4, 5].map((number) => instance(number)), 'us-east-1': [] };
  ec2.interfere = (call, ...rest) => call === 'eu-west-1 DescribeInstances 2' && fault(call, ...rest);
  expect(await sync()).toMatchObject({ new: 1, released: 0, status: 'failed', log: expect.stringContaining(cause) });
  expect(await released()).toEqual([]);
  ec2.interfere = () => undefined;
  expect(await sync()).toMatchObject({ released: 2, status: 'succeeded' });
});

test('wrong credentials, a dead port and an address that is not allowed fail clearly, in the test and in a sync', async () => {
  await sync();
  const expectFailure = async (cause: string) => {
    expect((await admin.send('GET', `${account}test-connective/`)).body.error).toContain(cause);
    expect((await admin.send('GET', `/xpack/cloud/regions/?account_id=${values.account}`)).body.error).toContain(cause);
    expect(await sync()).toMatchObject({ ...NOTHING, status: 'failed', log: expect.stringContaining(cause) });
    expect([(await admin.get(account)).validity, await released()]).toEqual([false, []]);
  };
  expect((await admin.patch(account, { attrs: { access_key_secret: 'wrong' } })).validity).toBeNull();
  await expectFailure('AuthFailure');
  await admin.patch(account, { attrs: { ...ec2.attrs, api_endpoint: `http://127.0.0.1:${await freePort()}` } });
  await expectFailure('ECONNREFUSED');
  await admin.put(account, {
    name: 'Main',
    provider: 'aws_international',
    attrs: { ...ec2.attrs, access_key_secret: '' },
  });
  await admin.get(`${account}test-connective/`);
  expect((await admin.get(account)).validity).toBe(true);
  server.services.dialOnly = ['127.0.0.2'];
  await expectFailure('--dial-only');
});

test('a host that hangs, before or in the middle of its answer, is given up', async () => {
  const silent = await startSilentHost();
  ec2.interfere = (_, response) => (response.write('<DescribeRegionsResponse>'), true);
  for (const endpoint of [`http://127.0.0.1:${silent.port}`, ec2.attrs.api_endpoint]) {
    const credentials = {
      keyId: ec2.attrs.access_key_id,
      secret: ec2.attrs.access_key_secret,
      isChina: false,
      region: '',
      endpoint,
    };
    const access = {
      account: credentials,
      allowed: ['127.0.0.0/8'],
      signal: new AbortController().signal,
      timeout: 500,
    };
    await expect(listRegions(access)).rejects.toThrow('did not answer in time');
  }
  await silent.stop();
});

test('a second click joins the run under way, and stopping it releases nothing', async () => {
  await sync();
  ec2.calls.length = 0;
  ec2.interfere = () => true;
  const { task: id } = await admin.get(`${task}run/`);
  await eventually(() => expect(ec2.calls).toHaveLength(1));
  expect(await admin.get(`${task}run/`)).toEqual({ task: id });
  await admin.post(`/gatehouse/jobs/${id}/stop/`);
  await server.services.background.settled();
  expect([(await admin.get(`${task}history/`))[0].status, await released()]).toEqual(['stopped', []]);
});

test('the China provider signs for its own regions, and has its own addresses', async () => {
  ec2.fleet = { 'cn-northwest-1': [instance(1)], 'cn-north-1': [] };
  const { id } = await admin.post(ACCOUNTS, { name: 'China', provider: 'aws_china', attrs: ec2.attrs });
  const { regions } = await admin.get(`/xpack/cloud/regions/?account_id=${id}&search=west&limit=10&offset=0`);
  expect(regions).toEqual([{ id: 'cn-northwest-1', name: 'cn-northwest-1' }]);
  await admin.patch(task, { account: id, regions: ['cn-northwest-1'] });
  expect(await sync()).toMatchObject({ new: 1 });
  expect(ec2.calls).toEqual(['cn-north-1 DescribeRegions', 'cn-northwest-1 DescribeInstances']);
  const addressFor = (isChina: boolean, region: string) =>
    endpointOf({ keyId: '', secret: '', endpoint: '', region: '', isChina }, region);
  expect([addressFor(true, 'cn-north-1'), addressFor(false, 'eu-west-1')]).toEqual([
    'https://ec2.cn-north-1.amazonaws.com.cn',
    'https://ec2.eu-west-1.amazonaws.com',
  ]);
});

describe('beyond the usual regions', () => {
  const GOVCLOUD = ['us-gov-east-1', 'us-gov-west-1'];
  const offered = async () =>
    (await admin.get(`/xpack/cloud/regions/?account_id=${values.account}`)).regions.map(({ id }) => id);

  beforeEach(async () => {
    ec2.fleet = { 'us-gov-east-1': [instance(1)], 'us-gov-west-1': [instance(2)] };
    // Each of AWS's addresses refuses what is signed for another region, and a GovCloud key is unknown elsewhere.
    ec2.interfere = (call, response) => {
      const [region] = call.split(' ');
      return (!GOVCLOUD.includes(region) || response.req.url !== `/${region}/`) && refuse(response, 401, 'AuthFailure');
    };
    await admin.patch(task, { regions: GOVCLOUD });
  });

  test('a regional address is asked in its own region, and a task that names another is told why it fails', async () => {
    await admin.patch(account, { attrs: { api_endpoint: `${ec2.attrs.api_endpoint}/us-gov-west-1/` } });
    await admin.get(`${account}test-connective/`);
    expect(await offered()).toEqual(GOVCLOUD);
    expect(await sync()).toMatchObject({
      new: 1,
      status: 'failed',
      log: expect.stringContaining('API address is that of us-gov-west-1'),
    });
  });

  test("the account's region is asked where the address names none", async () => {
    await admin.patch(account, { attrs: { api_endpoint: `${ec2.attrs.api_endpoint}/{region}/` } });
    await expect(offered()).rejects.toThrow('AuthFailure');
    await expect(admin.patch(account, { attrs: { region: 'example.test/' } })).rejects.toThrow('is not a region');
    await admin.patch(account, { attrs: { region: 'us-gov-west-1' } });
    expect(await offered()).toEqual(GOVCLOUD);
    expect(await sync()).toMatchObject({ new: 2, status: 'succeeded' });
  });

  test.each([
    ['https://ec2.us-gov-west-1.amazonaws.com', 'us-gov-west-1'],
    ['https://EC2-FIPS.US-EAST-2.amazonaws.com/', 'us-east-2'],
    ['https://ec2.cn-northwest-1.amazonaws.com.cn', 'cn-northwest-1'],
    ['https://ec2.ap-southeast-2.api.aws', 'ap-southeast-2'],
    ['https://ec2.eusc-de-east-1.amazonaws.eu', 'eusc-de-east-1'],
    ['https://vpce-0a1b-c2d3-eu-west-1a.ec2.eu-west-1.vpce.amazonaws.com', 'eu-west-1'],
    ['https://ec2.{region}.amazonaws.com', undefined],
    ['https://cloud-proxy-1.example.test', undefined],
  ])('the region in %s is %s', (endpoint, region) => {
    expect(regionInEndpoint({ keyId: '', secret: '', isChina: false, region: '', endpoint })).toBe(region);
  });
});

test('a region or an account that the task no longer names loses no hosts', async () => {
  await sync();
  await admin.patch(task, { regions: ['us-east-1'] });
  expect(await sync()).toMatchObject({ sync: 1, released: 0 });
  await admin.patch(task, {
    account: (await admin.post(ACCOUNTS, { name: 'Other', provider: 'aws_international', attrs: ec2.attrs })).id,
  });
  ec2.fleet = {};
  expect(await sync()).toMatchObject({ ...NOTHING, status: 'succeeded' });
});

test('hand edits last unless the task keeps assets up to date, and no host is made twice or overwritten', async () => {
  const [same, other] = await admin.post('/assets/assets/', [
    newAsset('db', { ip: '192.0.2.3' }),
    newAsset('web', { ip: '192.0.2.99' }),
  ]);
  ec2.fleet = { 'eu-west-1': [instance(1), instance(2), instance(3, { name: 'db' })] };
  await admin.patch(task, { hostname_strategy: 'instance_name' });
  expect(await sync()).toMatchObject({ new: 2, sync: 1 });
  expect(await hostnames()).toEqual(['db', 'web', 'web-i-0001', 'web-i-0002']);
  await admin.patch(`/assets/assets/${same.id}/`, { hostname: 'by-hand', protocols: ['ssh/2222'] });
  ec2.fleet['eu-west-1'][2].privateAddresses = ['192.0.2.33'];
  expect(await sync(`${TASKS}${(await admin.post(TASKS, { ...values, name: 'Second' })).id}/`)).toMatchObject({
    new: 0,
    sync: 3,
  });
  expect((await assets())[0]).toMatchObject({ hostname: 'by-hand', ip: '192.0.2.3' });
  await admin.patch(task, { is_always_update: true });
  await sync();
  expect((await assets()).slice(0, 2)).toMatchObject([
    { id: same.id, hostname: 'db', ip: '192.0.2.33', protocols: ['ssh/2222'] },
    other,
  ]);
});

test('a task follows its schedule, says when its node is gone, and its history is cleaned', async () => {
  const states = async () => (await admin.get(`${task}history/`)).map(({ status }) => status);
  const pass = async (hours: number) => {
    server.advanceClock(hours * 3_600_000);
    await server.tick();
    admin = await server.signIn('admin');
  };
  ec2.fleet = {};
  await pass(48);
  await admin.patch(task, { is_periodic: true, interval: 24 });
  await pass(23);
  expect(await states()).toEqual([]);
  await pass(1);
  await pass(0);
  expect(await states()).toEqual(['succeeded']);
  await admin.delete(`/assets/nodes/${values.node}/`);
  keepFor(server.services, { CLOUD_SYNC_TASK_EXECUTION_KEEP_DAYS: 1 });
  await pass(25);
  expect(await states()).toEqual(['failed']);
  expect((await sync()).log).toContain('node has been deleted');
});
