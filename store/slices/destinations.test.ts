import { destinationResources } from '@contract/endpoints/destinations';
import { testSlices } from '@testing/slices';

testSlices(destinationResources, {
  records: { destinations: () => [{ name: 'Chat', type: 'slack', url: 'http://127.0.0.1/hook', is_active: false }] },
});
