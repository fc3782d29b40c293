import { listTab } from '@kit/detail/listTab';
import { applicationAccountList } from './list';

export default listTab(({ id }) => ({
  source: { resource: 'applicationAccounts', parameters: { systemuser: id } },
  definition: applicationAccountList,
}));
