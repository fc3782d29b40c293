import type { ReactNode } from 'react';
import type { ApprovalLevel, TicketFlowRow } from '@contract/endpoints/tickets';
import { update } from '@kit/actions/standard';
import type { ListDefinition } from '@kit/list/definition';
import { PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { readableNames } from '@kit/values/NameParts';

export const levelsOf = ({ rules }: TicketFlowRow): ApprovalLevel[] =>
  rules.toSorted((left, right) => left.level - right.level);

function Approvers({ row }: FormatterProps<TicketFlowRow>): ReactNode {
  const names = levelsOf(row).map((level) =>
    level.strategy === 'custom_user' ? level.assignees_display.join(', ') : level.strategy_display,
  );
  return <PlainText text={names.map((level = '') => readableNames(level)).join(' → ')} />;
}

export const flowList: ListDefinition<TicketFlowRow> = {
  id: 'ticketFlows',
  columns: [
    'type',
    { field: 'rules', title: 'tickets:approvers', cell: Approvers },
    'org_name',
    'created_by',
    'date_created',
    'date_updated',
  ],
  searchAs: false,
  actions: [update],
};
