import { jobResources } from '@contract/endpoints/jobs';
import { fillDemo } from '@server/demo';
import { server, startStore } from '@testing/console';
import { testSlices } from '@testing/slices';
import { resourceApi } from '../resourceApi';

const first = async (path: string) => (await server.admin.get(`/xpack/${path}/`))[0];

let [assetPlan, appPlan, gathering] = [] as any[];
beforeAll(async () => {
  server.asSystem((context) => fillDemo(context, 'unused'));
  assetPlan = await first('change-auth-plan/plan');
  appPlan = await first('change-auth-plan/app-plan');
  gathering = await first('gathered-user/tasks');
});

testSlices(jobResources, {
  records: {
    gatheringTasks: () => [{ name: 'nightly', nodes: gathering.nodes, crontab: '0 3 * * *' }],
    assetPlans: () => [{ name: 'root', username: 'root', password: 'Given-1', assets: assetPlan.assets }],
    appPlans: () => [
      {
        name: 'pg',
        type: 'postgresql',
        password_strategy: 'random_one',
        is_periodic: false,
        password_rules: { length: 12 },
      },
    ],
  },
  views: {
    tasks: () => [{}, { name: 'Test connectivity: Staging', summary: { total: 3, success: 2, failed: 1 } }],
    taskVersions: () => [{}, { run_as_admin: true }],
    taskExecutions: () => [{}, { stat: { total: 6, success: 5, failed: 1 } }],
    batchCommandLogs: () => [{}, { command: 'uptime', run_as_display: 'deploy(deploy)' }],
    batchCommandHosts: () => [{ search: 'web-01' }, { asset_display: expect.stringContaining('staging-web-01(') }],
    gatheredUsers: () => [{ present: false }, { username: 'old-backup' }],
    assetPlanHosts: () => [{ assetPlan: assetPlan.id }, { hostname: 'shop-staging-web-01' }],
    assetPlanSubtasks: () => [{ is_success: false }, { asset_info: { hostname: 'shop-staging-web-06' } }],
    appPlanSystemUsers: () => [{ appPlan: appPlan.id }, { username: 'reporting' }],
    appPlanSubtasks: () => [{}, { app_display: 'Orders', is_success: true }],
    jobs: () => [{ state: 'failed' }, { name: 'Read hardware facts: Staging' }],
    hostKeys: () => [{ is_changed: true }, { hosts: ['shop-staging-web-01'] }],
  },
  own: ['gatheringExecutions', 'assetPlanExecutions', 'appPlanExecutions', 'batchCommands'],
});

// The sample hosts lie outside what a test server may dial, so each run ends at once.
test.each([
  ['gatheringExecutions', () => ({ task: gathering.id })],
  ['assetPlanExecutions', () => ({ plan: assetPlan.id })],
  ['appPlanExecutions', () => ({ plan: appPlan.id })],
] as const)('%s: a watched list gains the run that is started', async (resource, body) => {
  const app = await startStore();
  const rows = await app.watch(resource);
  expect(await rows()).toHaveLength(1);
  const { task } = await app.send(resourceApi(resource).create, { body: body() });
  expect((await rows())[0].id).toBe(task);
});

test('batchCommands: the audit list follows a new command', async () => {
  const [{ id: user }] = await server.admin.get('/users/users/?username=admin');
  const [{ id: run_as }] = await server.admin.get('/assets/system-users/?name=deploy');
  const hosts = assetPlan.assets;
  await server.admin.post('/perms/asset-permissions/', {
    name: 'own',
    users: [user],
    assets: hosts,
    system_users: [run_as],
  });
  const app = await startStore();
  const rows = await app.watch('batchCommandLogs');
  await app.send(resourceApi('batchCommands').create, { body: { hosts, run_as, command: 'hostname' } });
  expect((await rows())[0]).toMatchObject({ command: 'hostname', hosts_display: { length: 6 } });
});
