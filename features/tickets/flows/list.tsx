import type { ReactNode } from 'react';
import type { ApprovalLevel, TicketFlowRow } from '@contract/endpoints/tickets';
import { update } from '@kit/actions/standard';
import type { ListDefinition } from '@kit/list/definition';
import { useText } from '@kit/text/useText';
import { PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { readableNames } from '@kit/values/NameParts';

export const levelsOf = ({ rules }: TicketFlowRow): ApprovalLevel[] =>
  rules.toSorted((left, right) => left.level - right.level);

function Approvers({ row }: FormatterProps<TicketFlowRow>): ReactNode {
  const t = useText();
  const names = levelsOf(row).map(({ strategy, strategy_display = '', assignees_display, asks_owners }) => {
    const others = strategy === 'custom_user' ? readableNames(assignees_display.join(', ')) : strategy_display;
    return asks_owners ? t('tickets:flow.ownersOr', { others }) : others;
  });
  return <PlainText text={names.join(' → ')} />;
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
