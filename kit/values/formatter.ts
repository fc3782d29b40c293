import type { ReactNode } from 'react';
import type { AnyRow, FieldPath } from '@contract/api/fieldPaths';
import type { ResourceName } from '@contract/endpoints';
import type { Json, Row } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import type { Access } from '../registry/access';
import type { MessageKey } from '../text/useText';

export interface FormatterProps<Item = AnyRow> {
  resource: ResourceName;
  row: Item;
  /** A dotted path. */
  field: string;
  value: Json | undefined;
  label: string;
  metadata: FieldMetadata | undefined;
}

/** Shows one field of one record, as a grid cell or as a fact on a detail page. */
export type Formatter<Item = AnyRow> = (props: FormatterProps<Item>) => ReactNode;

export interface ShownField<Item = Row, Path = FieldPath<Item>> {
  field: Path;
  /** Where the field's usual title, from `titles/`, does not fit. */
  title?: MessageKey;
  cell?: Formatter<Item>;
  access?: Access;
}

/** Marks a column or a fact that is no field of the row, and that its cell works out. */
export interface ComputedCell<Item> {
  isComputed: true;
  cell: Formatter<Item>;
}

/** A bare name takes everything from the metadata. */
export function expand<Declared extends { field: string }>(declared: string | Declared): Declared {
  return typeof declared === 'string' ? ({ field: declared } as Declared) : declared;
}
