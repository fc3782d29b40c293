import type { ReactNode } from 'react';
import { isRequestType, outcomeOf, type TicketRow, type TicketStep } from '@contract/tickets/tickets';
import { type MessageKey, useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { ListValue } from '@kit/values/basicFormatters';
import { Facts } from '@kit/values/Facts';
import type { ShownField } from '@kit/values/formatter';
import { OutcomeValue } from '../ticket';
import { requestedFacts } from './facts';
import { GrantedCard } from './GrantedCard';

type Shown = TicketRow & { step?: TicketStep };

const BASICS: ShownField<Shown>[] = [
  { field: 'state', title: 'tickets:outcome', cell: OutcomeValue },
  { field: 'type', title: 'tickets:type' },
  { field: 'applicant_display', title: 'tickets:applicant' },
  { field: 'org_name', title: 'shell.organisation' },
  { field: 'date_created', title: 'tickets:opened' },
];

const REASON: ShownField<Shown> = { field: 'comment', title: 'tickets:reason' };

const CURRENT_STEP: ShownField<Shown>[] = [
  { field: 'step.assignees_display', title: 'tickets:approvers', cell: ListValue },
  { field: 'step.processor_display', title: 'tickets:decidedBy' },
];

export function TicketCards({ ticket }: { ticket: TicketRow }): ReactNode {
  const t = useText();
  const row = { ...ticket, step: ticket.process_map[ticket.approval_step - 1] };
  const requested = requestedFacts(ticket);
  const isRequest = isRequestType(ticket.type);
  const card = (title: MessageKey, facts: readonly ShownField<Shown>[]): ReactNode =>
    facts.length > 0 && (
      <Card title={t(title)}>
        <Facts resource="tickets" row={row} facts={facts} fields={undefined} />
      </Card>
    );
  const more = isRequest ? [REASON] : requested.length === 0 ? [REASON, ...CURRENT_STEP] : [];
  // Only the last approval grants anything, although `state` says `approved` from the first.
  const isGranted = isRequest && outcomeOf(ticket) === 'approved';
  return (
    <>
      {card('detail.facts', [...BASICS, ...more])}
      {card('tickets:requested', requested)}
      {isGranted && <GrantedCard ticket={ticket} />}
    </>
  );
}
