import { type ReactNode, useRef, useState } from 'react';
import type { Branding } from '@contract/endpoints/settings';
import { BRAND_IMAGES } from '@contract/settings/branding';
import type { FieldMap } from '@contract/api/metadata';
import type { FieldOf, FormDefinition, FormValues } from '@kit/form/definition';
import { FormLayout } from '@kit/form/FormLayout';
import { TextInput } from '@kit/form/inputs/textInputs';
import { type Destination, saveThrough } from '@kit/form/saveChanges';
import { useForm } from '@kit/form/useForm';
import { useFresh } from '@kit/form/useFresh';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { useOperation } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { refreshViewerQuietly } from '@store/startUp';
import { chosenFile, ImageInput } from './ImageInput';

const NO_FIELDS: FieldMap = {};

const definition: FormDefinition<Branding> = {
  groups: [
    {
      title: 'group.basic',
      fields: [
        { field: 'login_title', title: 'settings:branding.title', input: TextInput, metadata: { type: 'string' } },
      ],
    },
    {
      title: 'settings:group.images',
      fields: BRAND_IMAGES.map((field): FieldOf<Branding> => ({
        field,
        title: `settings:branding.${field}`,
        hint: `settings:branding.${field}.hint`,
        input: ImageInput,
        required: false,
        metadata: { type: 'field' },
      })),
    },
  ],
};

const destination: Destination = {
  operation: 'saveBranding',
  readWith: 'branding',
  toBody(changes, current) {
    const body = new FormData();
    const title = changes.login_title ?? current.login_title;
    // A core takes this as a PUT, and expects the title in each.
    body.set('login_title', typeof title === 'string' ? title : '');
    for (const name of BRAND_IMAGES) {
      if (name in changes) body.set(name, chosenFile(changes[name]) ?? '');
    }
    return body;
  },
};

function BrandingForm({
  fields,
  record,
  onChanged,
}: {
  fields: FieldMap;
  record: Branding;
  onChanged: () => void;
}): ReactNode {
  const tools = useTools();
  const { send, dialogs, dispatch, notify, reportFailure, t } = tools;
  const form = useForm({ definition, fields, record });
  const isLeaving = useRef(false);
  const finish = async (text: string): Promise<void> => {
    await dispatch(refreshViewerQuietly());
    notify({ intent: 'success', text });
    onChanged();
  };
  const save = async (changes: FormValues): Promise<boolean> => {
    if (!(await saveThrough(destination, { original: record, changes, fields }, tools))) return false;
    await finish(t('settings:saved'));
    return true;
  };
  const restore = async (): Promise<void> => {
    const question = { title: t('settings:branding.restoreQuestion'), body: t('settings:branding.restoreWarning') };
    if (!(await dialogs.confirm({ ...question, confirm: t('settings:branding.restore'), isDangerous: true }))) return;
    try {
      await finish((await send(operationApi('restoreBranding'))).success);
    } catch (error) {
      reportFailure(error, t('form.updateFailed'));
    }
  };
  const commands = [
    { id: 'reset', title: t('form.reset'), run: form.reset },
    { id: 'restore', title: t('settings:branding.restore'), run: () => void restore() },
  ];
  return (
    <FormLayout
      form={form}
      onSave={() => void form.submit(save, 'form.updateFailed')}
      commands={commands}
      isLeaving={isLeaving}
    />
  );
}

function StoredBranding({ onChanged }: { onChanged: () => void }): ReactNode {
  const metadata = useOperation('brandingMetadata');
  const values = useOperation('branding');
  const record = useFresh(values);
  if (values.error && !record) return <LoadFailure error={values.error} onRetry={values.refetch} />;
  if (!record || !(metadata.data ?? metadata.error)) return <Loading />;
  return <BrandingForm fields={metadata.data?.actions?.PUT ?? NO_FIELDS} record={record} onChanged={onChanged} />;
}

export default function BrandingPage(): ReactNode {
  // A core's answer to a save does not hold the new addresses, so they are read again.
  const [round, setRound] = useState(0);
  return (
    <PageFrame>
      <StoredBranding key={round} onChanged={() => setRound(round + 1)} />
    </PageFrame>
  );
}
