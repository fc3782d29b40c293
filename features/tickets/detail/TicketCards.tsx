import type { ReactNode } from 'react';
import { isRequestType, outcomeOf, type TicketRow, type TicketStep, waitsFor } from '@contract/tickets/tickets';
import { type MessageKey, useText } from '@kit/text/useText';
import { FoldingFacts } from '@kit/detail/FoldingFacts';
import { Card } from '@kit/ui/Card';
import { ListValue } from '@kit/values/basicFormatters';
import { Facts } from '@kit/values/Facts';
import type { ShownField } from '@kit/values/formatter';
import { useViewer } from '@store/hooks';
import { OutcomeValue } from '../ticket';
import { BriefingCard } from './BriefingCard';
import { ConnectCard } from './ConnectCard';
import { requestedFacts } from './facts';
import { GrantedCard } from './GrantedCard';
import { cutDown } from './terms';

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
  const me = useViewer().profile.id;
  const row = { ...ticket, step: ticket.process_map[ticket.approval_step - 1] };
  const requested = requestedFacts(ticket);
  const isRequest = isRequestType(ticket.type);
  const card = (title: MessageKey, facts: readonly ShownField<Shown>[], shown: Shown = row): ReactNode =>
    facts.length > 0 && (
      <Card title={t(title)}>
        <FoldingFacts>
          <Facts resource="tickets" row={shown} facts={facts} fields={undefined} />
        </FoldingFacts>
      </Card>
    );
  // Only the last approval grants anything, although `state` says `approved` from the first.
  const isGranted = isRequest && outcomeOf(ticket) === 'approved';
  const isForHosts = ticket.type === 'apply_asset';
  const isCut = ticket.status === 'open' && ticket.meta.approve_date_expired !== undefined;
  return (
    <>
      {isForHosts && isGranted && ticket.applicant === me && <ConnectCard ticket={ticket} />}
      {card('tickets:requested', isRequest ? [...requested, REASON] : requested)}
      {isCut && card('tickets:cuts.soFar', requested, cutDown(ticket))}
      {isGranted && <GrantedCard ticket={ticket} />}
      {isForHosts && waitsFor(ticket, me) && !ticket.needs_approver && <BriefingCard ticket={ticket} />}
      {card('detail.facts', requested.length === 0 ? [...BASICS, REASON, ...CURRENT_STEP] : BASICS)}
    </>
  );
}
