import type { ReactNode } from 'react';
import type { Row } from '@contract/json';
import type { Metadata } from '@contract/metadata';
import type { FormDefinition } from '@kit/form/definition';
import { OperationForm } from '@kit/form/OperationForm';
import { useFresh } from '@kit/form/useFresh';
import { useText } from '@kit/text/useText';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { Tabs } from '@kit/ui/Tabs';
import { useOperation } from '@store/hooks';
import { basicForm, otherForm, securityForm, terminalForm } from './forms';

const TABS = [
  { key: 'Basic', category: 'basic', definition: basicForm },
  { key: 'Terminal', category: 'terminal', definition: terminalForm },
  { key: 'Security', category: 'security', definition: securityForm },
  { key: 'Other', category: 'other', definition: otherForm },
] as const;

function CategoryForm({ category, definition }: { category: string; definition: FormDefinition }): ReactNode {
  const metadata = useOperation<Metadata>('settingsMetadata', { category });
  const values = useOperation<Row>('settings', { category });
  const record = useFresh(values);
  const fields = metadata.data?.actions.PUT;
  if (fields && record)
    return (
      <OperationForm
        definition={definition}
        fields={fields}
        record={record}
        operation="saveSettings"
        parameters={{ category }}
        done="settings:saved"
      />
    );
  const failed = [metadata, values].find(({ error }) => error);
  return failed ? <LoadFailure error={failed.error} onRetry={failed.refetch} /> : <Loading />;
}

export default function SettingsPage(): ReactNode {
  const t = useText();
  const tabs = TABS.map(({ key, ...form }) => ({
    key,
    title: t(`settings:tab.${form.category}`),
    content: <CategoryForm {...form} />,
  }));
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}
