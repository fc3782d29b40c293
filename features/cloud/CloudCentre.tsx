import type { ReactNode } from 'react';
import { ResourceList } from '@kit/list/ResourceList';
import { useText } from '@kit/text/useText';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';
import { accountList } from './accounts/screens';
import { taskList } from './tasks/screens';

export default function CloudCentre(): ReactNode {
  const t = useText();
  const tabs = [
    {
      key: 'SyncInstanceTaskList',
      title: t('cloud:tab.tasks'),
      content: <ResourceList source={{ resource: 'syncTasks' }} definition={taskList} />,
    },
    {
      key: 'AccountList',
      title: t('cloud:tab.accounts'),
      content: <ResourceList source={{ resource: 'cloudAccounts' }} definition={accountList} />,
    },
  ];
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}
