import type { ReactNode } from 'react';
import { buildUrl } from '@contract/api/http';
import { DETAIL_PATHS } from '@contract/tickets/ticketPages';
import { type Outcome, outcomeOf, type TicketRow } from '@contract/tickets/tickets';
import { useText } from '@kit/text/useText';
import { Status, type Tone } from '@kit/values/basicFormatters';

export const source = { resource: 'tickets' } as const;

/** A core may have types that are not known here. They show as general tickets. */
export const pathOf = ({ id, type }: TicketRow): string =>
  buildUrl(Object.hasOwn(DETAIL_PATHS, type) ? DETAIL_PATHS[type] : DETAIL_PATHS.general, { id });

const TONES: Record<Outcome, Tone> = { pending: 'unknown', approved: 'good', rejected: 'bad', closed: 'off' };

export function OutcomeStatus({ outcome }: { outcome: Outcome }): ReactNode {
  return <Status tone={TONES[outcome]}>{useText()(`tickets:outcome.${outcome}`)}</Status>;
}

export function OutcomeValue({ row: ticket }: { row: TicketRow }): ReactNode {
  const t = useText();

  if (ticket.cause_display) return <Status tone="off">{ticket.cause_display}</Status>;
  if (ticket.needs_approver) return <Status tone="bad">{t('tickets:stranded')}</Status>;
  return <OutcomeStatus outcome={outcomeOf(ticket)} />;
}
