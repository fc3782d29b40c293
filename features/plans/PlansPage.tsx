import type { ReactNode } from 'react';
import { ResourceList } from '@kit/list/ResourceList';
import { useText } from '@kit/text/useText';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';
import { appPlanList } from './appPlans';
import { assetPlanList } from './assetPlans';

export default function PlansPage(): ReactNode {
  const t = useText();
  const tabs = [
    {
      key: 'AssetChangeAuthPlanList',
      title: t('navigation:assets'),
      content: <ResourceList source={{ resource: 'assetPlans' }} definition={assetPlanList} />,
    },
    {
      key: 'AppChangeAuthPlanList',
      title: t('navigation:databases'),
      content: <ResourceList source={{ resource: 'appPlans' }} definition={appPlanList} />,
    },
  ];
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}
