import { secretResources } from '@contract/endpoints/secrets';
import { addRetiredAccounts } from '@server/demo/retiredAccounts';
import { server } from '@testing/console';
import { testSlices } from '@testing/slices';

beforeAll(() => void server.asSystem(addRetiredAccounts));

testSlices(secretResources, {
  views: { retiredAccounts: () => [{ search: 'wiki' }, { name: 'root@old-wiki-01', address: '203.0.113.42' }] },
});
