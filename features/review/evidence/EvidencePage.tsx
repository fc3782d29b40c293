import type { ReactNode } from 'react';
import { useText } from '@kit/text/useText';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';
import { IfServed } from '../parts/ReviewFrame';
import { CompareTab } from './CompareTab';
import { ExportTab } from './ExportTab';

/** Comparing needs no server, so an auditor can do it against a core too. */
export default function EvidencePage(): ReactNode {
  const t = useText();
  const exporting = (
    <IfServed>
      <ExportTab />
    </IfServed>
  );
  const tabs = [
    { key: 'Export', title: t('action.export'), content: exporting },
    { key: 'Compare', title: t('review:evidence.compare'), content: <CompareTab /> },
  ];
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}
