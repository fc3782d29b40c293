import type { ReactNode } from 'react';
import type { FieldPath } from '@contract/api/fieldPaths';
import type { ResourceName } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { useViewer } from '@store/hooks';
import { allows } from '../registry/access';
import { FactRows } from './FactRows';
import { FieldValue } from './fieldValue';
import { type ComputedCell, expand, type ShownField } from './formatter';
import { useTitleOf } from './useTitleOf';

export type FactList<Item = Row> = readonly (
  FieldPath<Item> | ShownField<Item> | (ShownField<Item, string> & ComputedCell<Item>)
)[];

export interface FactsProps<Item = Row> {
  resource: ResourceName;
  row: Item;
  facts: NoInfer<FactList<Item>>;
  fields: FieldMap | undefined;
}

export function Facts<Item>(props: FactsProps<Item>): ReactNode;
export function Facts({ facts, ...record }: FactsProps): ReactNode {
  const titleOf = useTitleOf(record.resource, record.fields);
  const viewer = useViewer();
  const rows = facts
    .map(expand)
    .filter(({ access }) => allows(access, viewer))
    .map((shown) => {
      const label = titleOf(shown);
      return { field: shown.field, label, value: <FieldValue {...record} shown={shown} label={label} /> };
    });
  return <FactRows rows={rows} />;
}
