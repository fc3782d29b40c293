import { cloudResources } from '@contract/endpoints/cloud';
import { addCloud } from '@server/demo/cloud';
import { server } from '@testing/console';
import { testSlices } from '@testing/slices';

let task;
beforeAll(async () => {
  server.asSystem(addCloud);
  [task] = await server.admin.get('/xpack/cloud/sync-instance-tasks/');
});

testSlices(cloudResources, {
  records: {
    cloudAccounts: () => [
      { name: 'Other', provider: 'aliyun', attrs: { access_key_id: 'id', access_key_secret: 'secret' } },
    ],
    syncTasks: () => [{ name: 'Other', account: task.account, node: task.node, regions: ['eu-west-1'] }],
  },
  views: {
    syncHistory: () => [{ syncTask: task.id }, { summary: { new: 1, sync: 4, unsync: 1, released: 1 } }],
    syncInstances: () => [{ syncTask: task.id }, { status: 'released' }],
  },
});
