import { CLOUD_ATTRIBUTES, CLOUD_PROVIDERS } from '@contract/assets/cloud';
import { type Caller, createTestServer, newSystemUser, type TestServer } from '@testing/server';
import { prepareDomains } from '../../engine/work/system';

const ACCOUNTS = '/xpack/cloud/accounts/';
const TASKS = '/xpack/cloud/sync-instance-tasks/';

let server: TestServer;
let admin: Caller;
beforeEach(async () => ({ admin } = server = await createTestServer()));

const isSecret = (name: string) => /(secret|password|account_key)$/.test(name);
const valueFor = (name: string) =>
  ({ port: 8443, host: 'localhost', service_account_key: { private_key: 'hidden-value' } })[name] ??
  (isSecret(name) ? 'hidden-value' : 'plain');
const newAccount = (provider: string) => ({
  name: provider,
  provider,
  attrs: Object.fromEntries(CLOUD_ATTRIBUTES[provider].map((name) => [name, valueFor(name)])),
});

test("every provider's account is described, checked and stored, and its secrets stay in and outlast an edit", async () => {
  for (const provider of CLOUD_PROVIDERS) {
    const names: readonly string[] = CLOUD_ATTRIBUTES[provider];
    const { children } = (await admin.send('OPTIONS', `${ACCOUNTS}?provider=${provider}`)).body.actions.POST.attrs;
    expect(names.map((name) => [children[name].label === name, children[name].write_only])).toEqual(
      names.map((name) => [false, isSecret(name)]),
    );
    const { body } = await admin.send('POST', ACCOUNTS, { ...newAccount(provider), attrs: { password: '' } });
    expect(Object.keys(body.attrs)).toEqual(names.filter((name) => name !== 'port'));
    const created = await admin.post(ACCOUNTS, newAccount(provider));
    expect(await admin.put(`${ACCOUNTS}${created.id}/`, created)).toEqual(created);
    const sealed = server.asSystem((context) => context.lookup('cloudAccounts', created.id).attrs_secrets.reveal());
    expect(Object.keys(JSON.parse(sealed))).toEqual(names.filter(isSecret));
  }
  expect(JSON.stringify([await admin.get(ACCOUNTS), await admin.get('/audits/operate-logs/')])).not.toContain(
    'hidden-value',
  );
});

test('a provider that this server cannot reach is refused by name', async () => {
  const { id } = await admin.post(ACCOUNTS, newAccount('vmware'));
  const [node] = await admin.get('/assets/nodes/');
  for (const { status, body } of [
    await admin.send('GET', `${ACCOUNTS}${id}/test-connective/`),
    await admin.send('GET', `/xpack/cloud/regions/?account_id=${id}`),
    await admin.send('POST', TASKS, { name: 'Any', account: id, regions: ['one'], node: node.id }),
  ])
    expect([status, body.detail]).toEqual([501, expect.stringContaining('VMware')]);
});

test('a task is checked, keeps its account, and a run that a crash cut short is marked so', async () => {
  const { id: account } = await admin.post(ACCOUNTS, newAccount('aws_china'));
  const [node] = await admin.get('/assets/nodes/');
  const values = { name: 'Fleet', account, regions: ['cn-north-1'], node: node.id, is_periodic: false };
  const faults = [
    { regions: ['example.test/'] },
    { regions: [] },
    { node: null },
    { protocols: ['ssh/22', 'ssh/23'] },
    { ip_network_segment_group: ['192.0.2.0/99'] },
    { unix_admin_user: (await admin.post('/assets/system-users/', newSystemUser('plain'))).id },
  ];
  for (const fault of faults)
    expect(Object.keys((await admin.send('POST', TASKS, { ...values, ...fault })).body)).toEqual(Object.keys(fault));
  const { id } = await admin.post(TASKS, values);
  expect((await admin.send('DELETE', `${ACCOUNTS}${account}/`)).body.detail).toContain('1 sync task');
  server.asSystem((context) => context.records('syncRuns').insert({ task: id, status: 'running' }));
  server.asSystem(prepareDomains);
  expect(await admin.get(`${TASKS}${id}/history/`)).toMatchObject([{ status: 'interrupted' }]);
});

test('a scheduled task shows that its last run failed, or that its node is gone, and cannot be saved so', async () => {
  const { id: account } = await admin.post(ACCOUNTS, newAccount('aws_china'));
  const [root] = await admin.get('/assets/nodes/');
  const { id: node } = await admin.post(`/assets/nodes/${root.id}/children/`, { value: 'Cloud' });
  const { id, problem } = await admin.post(TASKS, { name: 'Fleet', account, regions: ['cn-north-1'], node });
  const path = `${TASKS}${id}/`;
  expect(problem).toBe('');
  server.asSystem((context) => context.records('syncRuns').insert({ task: id, status: 'failed' }));
  expect((await admin.get(path)).problem).toContain('last run did not succeed');
  await admin.delete(`/assets/nodes/${node}/`);
  expect((await admin.get(path)).problem).toContain('node has been deleted');
  expect((await admin.send('PATCH', path, { interval: 2 })).body).toHaveProperty('node');
  await admin.patch(path, { is_periodic: false });
});
