import { reviewResources } from '@contract/endpoints/review';
import { server } from '@testing/console';
import { testSlices } from '@testing/slices';

let systemUser: string;
beforeAll(async () => {
  const { admin } = server;
  await admin.post('/assets/assets/', { hostname: 'web', ip: '192.0.2.1', platform: 'Linux' });
  await admin.post('/users/groups/', { name: 'On call' });
  const attrs = { cluster: 'https://192.0.2.9' };
  await admin.post('/applications/applications/?type=k8s', { name: 'cluster', category: 'cloud', type: 'k8s', attrs });
  const { id: filter } = await admin.post('/assets/cmd-filters/', { name: 'careful' });
  await admin.post(`/assets/cmd-filters/${filter}/rules/`, { filter, content: 'rm' });
  const account = { name: 'deploy', username: 'deploy', login_mode: 'manual', cmd_filters: [filter] };
  systemUser = (await admin.post('/assets/system-users/', account)).id;
});

testSlices(reviewResources, {
  views: {
    reviewUsers: () => [{}, { username: 'admin' }],
    reviewGroups: () => [{ search: 'call' }, { name: 'On call' }],
    reviewNodes: () => [{ search: 'Default' }, { full_value: '/Default' }],
    reviewAssets: () => [{ search: '192.0.2' }, { hostname: 'web' }],
    reviewApplications: () => [{}, { name: 'cluster' }],
    reviewSystemUsers: () => [{}, { name: 'deploy' }],
    reviewCommandRules: () => [{ systemUser }, { content: 'rm' }],
  },
});
