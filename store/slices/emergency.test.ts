import { emergencyResources } from '@contract/endpoints/emergency';
import { groupMappingResources } from '@contract/endpoints/groupMappings';
import { server } from '@testing/console';
import { newAsset, newSystemUser } from '@testing/server';
import { testSlices } from '@testing/slices';

let asset: string, login: string, group: string;

beforeAll(async () => {
  asset = (await server.admin.post('/assets/assets/', newAsset('shop-1'))).id;
  login = (await server.admin.post('/assets/system-users/', newSystemUser('deploy'))).id;
  group = (await server.admin.post('/users/groups/', { name: 'Operators' })).id;
});

testSlices(
  { emergencyRules: emergencyResources.emergencyRules, ...groupMappingResources },
  {
    records: {
      emergencyRules: () => [{ name: 'Outage', assets: [asset], system_users: [login] }],
      groupMappings: () => [{ source: 'openid', outside_group: 'ops', group }],
    },
  },
);
