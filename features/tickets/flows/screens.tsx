import type { ReactNode } from 'react';
import type { ApprovalLevel, TicketFlowRow } from '@contract/endpoints/tickets';
import { FactsCard, WithCards } from '@kit/detail/overview';
import type { ShownRecord } from '@kit/detail/record';
import { defineScreens } from '@kit/screens';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { ListValue, YesNo } from '@kit/values/basicFormatters';
import { Facts } from '@kit/values/Facts';
import type { ShownField } from '@kit/values/formatter';
import { FlowFormPage } from './FlowForm';
import { flowList, levelsOf } from './list';

const access = { permission: 'everyone', extension: 'requestTerms' } as const;

const LIMITS: ShownField<TicketFlowRow>[] = [
  { field: 'longest_hours', access },
  { field: 'needs_reason', access },
];

const LEVEL_FACTS: ShownField<ApprovalLevel>[] = [
  { field: 'asks_owners', title: 'tickets:flow.asksOwners', cell: YesNo, access },
  { field: 'strategy', title: 'tickets:strategy' },
  { field: 'assignees_display', title: 'tickets:approvers', cell: ListValue },
];

function Overview(shown: ShownRecord<TicketFlowRow>): ReactNode {
  const t = useText();

  return (
    <WithCards cards={[]} cardProps={shown}>
      <FactsCard
        {...shown}
        facts={['type', 'approval_level', ...LIMITS, 'org_name', 'created_by', 'date_created', 'date_updated']}
      />
      {levelsOf(shown.record).map((level, index) => (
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
