import { type ReactNode, useMemo } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import type { FieldPath } from '@contract/api/fieldPaths';
import type { ResourceName, RowOf } from '@contract/endpoints';
import { valueText } from '@contract/api/json';
import { useRecord } from '@store/hooks';
import type { Source } from '@store/send';
import { PageFrame } from '../ui/PageFrame';
import { LoadFailure, Loading } from '../ui/Placeholder';
import { FormPage, type FormPageProps } from './FormPage';

/** Its source may be a narrower face of the same records. */
export type Variant<Name extends ResourceName> = Omit<FormPageProps<Name>, 'source'> & { source: Source };

interface VariantFormProps<Name extends ResourceName = ResourceName> {
  resource: Name;
  /** The fields that decide the layout. */
  keys: NoInfer<readonly FieldPath<RowOf<Name>>[]>;
  /** Must keep its identity between renders. */
  choose: (values: (string | undefined)[]) => NoInfer<Variant<Name>>;
}

/** A form whose layout depends on the kind of record: that of the stored or cloned one, else the one in the query. */
export function VariantForm<Name extends ResourceName>(props: VariantFormProps<Name>): ReactNode;
export function VariantForm({ resource, keys, choose }: VariantFormProps): ReactNode {
  const [query] = useSearchParams();
  const id = useParams().id ?? query.get('clone_from') ?? undefined;
  const { data, error, refetch } = useRecord({ resource }, id);
  const variant = keys.map((key) => valueText(data?.[key] ?? query.get(key))).join('\n');
  const props = useMemo(() => choose(variant.split('\n').map((value) => value || undefined)), [choose, variant]);
  if (id && !data)
    return <PageFrame>{error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />}</PageFrame>;
  return <FormPage key={variant} {...props} />;
}
