import { listTab } from '@kit/detail/listTab';
import { accountList } from './list';

export default listTab(({ id, source }) => ({
  source: { resource: 'accounts', parameters: { [source.resource === 'assets' ? 'asset' : 'systemuser']: id } },
  definition: accountList,
}));
