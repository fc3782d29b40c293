import type { ComponentType } from 'react';
import type { ResourceName } from '@contract/endpoints';
import type { Json, Row } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import type { Access } from '../registry/access';
import type { MessageKey } from '../text/useText';

export interface FormatterProps {
  resource: ResourceName;
  row: Row;
  /** A dotted path. */
  field: string;
  value: Json | undefined;
  label: string;
  metadata: FieldMetadata | undefined;
}

/** Shows one field of one record, as a grid cell or as a fact on a detail page. */
export type Formatter = ComponentType<FormatterProps>;

export interface ShownField {
  field: string;
  /** Where the field's usual title, from `titles/`, does not fit. */
  title?: MessageKey;
  cell?: Formatter;
  access?: Access;
}

/** A bare name takes everything from the metadata. */
export function expand<Declared extends { field: string }>(declared: string | Declared): Declared {
  return typeof declared === 'string' ? ({ field: declared } as Declared) : declared;
}
