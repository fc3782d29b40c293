import type { ReactNode } from 'react';
import { useText } from '@kit/text/useText';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';
import { useViewer } from '@store/hooks';
import { PanelTab } from './PanelForms';
import { tabsFor } from './tabs';

export default function SettingsPage(): ReactNode {
  const t = useText();
  const tabs = tabsFor(useViewer()).map(({ key, title, panel, Content }) => ({
    key,
    title: t(title),
    content: panel ? <PanelTab panel={panel} /> : <Content />,
  }));
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}
