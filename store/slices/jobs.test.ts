import { jobResources } from '@contract/endpoints/jobs';
import { fillDemo } from '@server/demo';
import { server } from '@testing/console';
import { testSlices } from '@testing/slices';

beforeAll(() => server.asSystem((context) => fillDemo(context, 'unused')));

testSlices(jobResources, {
  views: {
    tasks: () => [{}, { name: 'Test connectivity: Staging', summary: { total: 3, success: 2, failed: 1 } }],
    taskVersions: () => [{}, { run_as_admin: true }],
    taskExecutions: () => [{}, { stat: { total: 6, success: 5, failed: 1 } }],
    batchCommandLogs: () => [{}, { command: 'uptime', run_as_display: 'deploy(deploy)' }],
    batchCommandHosts: () => [{ search: 'web-01' }, { asset_display: expect.stringContaining('staging-web-01(') }],
    gatheredUsers: () => [{ present: false }, { username: 'old-backup' }],
    jobs: () => [{ state: 'failed' }, { name: 'Read hardware facts: Staging' }],
    hostKeys: () => [{ is_changed: true }, { hosts: ['shop-staging-web-01'] }],
  },
  own: ['batchCommands'],
});
