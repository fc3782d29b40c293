import type { ReactNode } from 'react';
import { isList, type Row, textOf } from '@contract/api/json';
import { update } from '@kit/actions/standard';
import type { ListDefinition } from '@kit/list/definition';
import { PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

export const levelsOf = ({ rules }: Row): Row[] =>
  (isList(rules) ? (rules as Row[]) : []).toSorted((left, right) => Number(left.level) - Number(right.level));

function Approvers({ row }: FormatterProps): ReactNode {
  const names = levelsOf(row).map((level) =>
    textOf(level.strategy === 'custom_user' ? level.assignees_display : level.strategy_display),
  );
  return <PlainText text={names.join(' → ')} />;
}

export const flowList: ListDefinition = {
  id: 'ticketFlows',
  columns: [
    'type',
    { field: 'rules', title: 'tickets:approvers', cell: Approvers, width: 280 },
    'org_name',
    'created_by',
    'date_created',
    'date_updated',
  ],
  searchAs: false,
  actions: [update],
};
