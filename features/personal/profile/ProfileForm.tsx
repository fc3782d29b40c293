import { type ReactNode, useRef, useState } from 'react';
import type { OperationName } from '@contract/endpoints';
import type { JsonObject } from '@contract/json';
import type { FieldMap, Metadata } from '@contract/metadata';
import type { Command } from '@kit/commands/commandRegistry';
import type { FormDefinition } from '@kit/form/definition';
import { FormLayout } from '@kit/form/FormLayout';
import { useForm } from '@kit/form/useForm';
import type { MessageKey } from '@kit/text/useText';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { useOperation } from '@store/hooks';
import { refreshViewer } from '@store/startUp';

interface ProfileFormProps {
  definition: FormDefinition;
  operation: OperationName;
  /** Sent along with the changed values. */
  extra?: JsonObject;
  done: MessageKey;
  /** Where to go afterwards. Without it the form starts afresh. */
  next?: string;
  commands?: readonly Command[];
}

function LoadedForm({
  definition,
  operation,
  extra,
  done,
  next,
  commands,
  fields,
  onSaved,
}: ProfileFormProps & { fields: FieldMap; onSaved: () => void }): ReactNode {
  const { viewer, client, dispatch, navigate, notify, t } = useTools();
  const form = useForm({ definition, fields, record: viewer.profile });
  const isLeaving = useRef(false);
  const save = (): Promise<boolean> =>
    form.submit(async (values) => {
      await client.call(operation, {}, { ...values, ...extra });
      isLeaving.current = true;
      await dispatch(refreshViewer());
      notify({ intent: 'success', text: t(done) });
      return next ? navigate(next, { replace: true }) : onSaved();
    }, 'form.updateFailed');
  return <FormLayout form={form} onSave={() => void save()} commands={commands} isLeaving={isLeaving} />;
}

/** A form about the viewer themselves. Saving also refreshes the profile that the whole console reads. */
export function ProfileForm(props: ProfileFormProps): ReactNode {
  const { data, error, refetch } = useOperation<Metadata>('profileMetadata');
  const [round, setRound] = useState(0);
  const fields = data?.actions.PUT;
  if (!fields) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
  return <LoadedForm key={round} {...props} fields={fields} onSaved={() => setRound(round + 1)} />;
}
