import type { ReactNode } from 'react';
import { OperationForm, type OperationFormProps } from '@kit/form/OperationForm';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useOperation, useViewer } from '@store/hooks';

/** A form about the viewer themselves. */
export function ProfileForm<Item>(props: Omit<OperationFormProps<Item>, 'fields' | 'record'>): ReactNode {
  const { profile } = useViewer();
  const { data, error, refetch } = useOperation('profileMetadata');
  const fields = data?.actions.PUT;
  if (!fields) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
  return <OperationForm {...props} fields={fields} record={profile} />;
}
