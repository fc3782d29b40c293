import type { ReactNode } from 'react';
import { FactsCard, WithCards } from '@kit/detail/overview';
import { useShownRecord } from '@kit/detail/record';
import { defineScreens } from '@kit/screens';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { ListValue } from '@kit/values/basicFormatters';
import { Facts } from '@kit/values/Facts';
import type { ShownField } from '@kit/values/formatter';
import { FlowFormPage } from './FlowForm';
import { flowList, levelsOf } from './list';

const LEVEL_FACTS: ShownField[] = [
  { field: 'strategy', title: 'tickets:strategy' },
  { field: 'assignees_display', title: 'tickets:approvers', cell: ListValue },
];

function Overview(): ReactNode {
  const t = useText();
  const { record } = useShownRecord();
  return (
    <WithCards cards={[]}>
      <FactsCard facts={['type', 'approval_level', 'org_name', 'created_by', 'date_created', 'date_updated']} />
      {levelsOf(record).map((level, index) => (
        <Card key={index} title={t('tickets:level', { level: index + 1 })}>
          <Facts resource="ticketFlows" row={level} facts={LEVEL_FACTS} fields={undefined} />
        </Card>
      ))}
    </WithCards>
  );
}

export default defineScreens('ticketFlows', {
  form: FlowFormPage,
  detail: { tabs: [{ key: 'TicketFlowDetail', title: 'detail.overview', content: Overview }] },
  actions: flowList.actions,
});
