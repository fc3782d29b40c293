import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import { taskAction } from '@features/jobs/public';
import { listTab } from '@kit/detail/listTab';
import { operationApi } from '@store/operationApi';
import { accountList } from './list';

const testAll = taskAction({
  id: 'testAll',
  title: 'accounts:testAll',
  icon: <PlugConnectedRegular />,
  target: 'none',
  applies: ({ source }) => source.parameters?.asset !== undefined,
  start: ({ send, source }) =>
    send(operationApi('verifyAccounts'), { parameters: { asset: source.parameters?.asset }, body: { action: 'test' } }),
});

const definition = { ...accountList, actions: [testAll, ...(accountList.actions ?? [])] };

export default listTab(({ id, source }) => ({
  source: { resource: 'accounts', parameters: { [source.resource === 'assets' ? 'asset' : 'systemuser']: id } },
  definition,
}));
