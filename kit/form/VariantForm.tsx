import { type ComponentProps, type ReactNode, useMemo } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import type { ResourceName } from '@contract/endpoints';
import { textOf } from '@contract/api/json';
import { useRecord } from '@store/hooks';
import { PageFrame } from '../ui/PageFrame';
import { LoadFailure, Loading } from '../ui/Placeholder';
import { FormPage } from './FormPage';

interface VariantFormProps {
  resource: ResourceName;
  /** The fields that decide the layout. */
  keys: readonly string[];
  /** Must keep its identity between renders. */
  choose: (values: (string | undefined)[]) => ComponentProps<typeof FormPage>;
}

/** A form whose layout depends on the kind of record: that of the stored or cloned one, else the one in the query. */
export function VariantForm({ resource, keys, choose }: VariantFormProps): ReactNode {
  const [query] = useSearchParams();
  const id = useParams().id ?? query.get('clone_from') ?? undefined;
  const { data, error, refetch } = useRecord({ resource }, id);
  const variant = keys.map((key) => textOf(data?.[key] ?? query.get(key))).join('\n');
  const props = useMemo(() => choose(variant.split('\n').map((value) => value || undefined)), [choose, variant]);
  if (id && !data)
    return <PageFrame>{error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />}</PageFrame>;
  return <FormPage key={variant} {...props} />;
}
