import type { ReactNode } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { isList, type Row, valueAt } from '@contract/api/json';
import { fieldAt, type FieldMap } from '@contract/api/metadata';
import { CodeValue, DateValue, DisplayValue, ListValue, YesNo } from './basicFormatters';
import type { Formatter, FormatterProps, ShownField } from './formatter';

export function isDateField(field: string, type: string | undefined): boolean {
  return type === 'datetime' || (type === undefined && /^date(time|_)/.test(field));
}

function formatterFor({ field, value, metadata, row }: FormatterProps): Formatter {
  if (isDateField(field, metadata?.type)) return DateValue;
  if (metadata?.choices || valueAt(row, `${field}_display`) !== undefined) return DisplayValue;
  // A core describes several computed flags as `field`.
  if (metadata?.type === 'boolean' || typeof value === 'boolean') return YesNo;
  if (isList(value)) return ListValue;
  return /(^|_)(id|ip|addr)$/.test(field) ? CodeValue : DisplayValue;
}

interface FieldValueProps {
  resource: ResourceName;
  row: Row;
  shown: ShownField;
  label: string;
  fields: FieldMap | undefined;
}

/** One field of a record, by its own formatter or else by its type. */
export function FieldValue({ resource, row, shown: { field, cell }, label, fields }: FieldValueProps): ReactNode {
  const props = { resource, row, field, label, value: valueAt(row, field), metadata: fieldAt(fields, field) };
  const Formatter = cell ?? formatterFor(props);
  // eslint-disable-next-line react-hooks/static-components -- it is picked from fixed components, not made here
  return <Formatter {...props} />;
}
