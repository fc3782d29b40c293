import type { ReactNode } from 'react';
import { buildUrl } from '@contract/api/http';
import type { Row } from '@contract/api/json';
import { DETAIL_PATHS } from '@contract/tickets/ticketPages';
import { type Outcome, outcomeOf, type TicketRow } from '@contract/tickets/tickets';
import { useText } from '@kit/text/useText';
import { Status, type Tone } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

export const source = { resource: 'tickets' } as const;

export const asTicket = (row: Row): TicketRow => row as TicketRow;

/** A core may have types that are not known here. They show as general tickets. */
export const pathOf = ({ id, type }: TicketRow): string =>
  buildUrl(Object.hasOwn(DETAIL_PATHS, type) ? DETAIL_PATHS[type] : DETAIL_PATHS.general, { id });

const TONES: Record<Outcome, Tone> = { pending: 'unknown', approved: 'good', rejected: 'bad', closed: 'off' };

export function OutcomeStatus({ outcome }: { outcome: Outcome }): ReactNode {
  return <Status tone={TONES[outcome]}>{useText()(`tickets:outcome.${outcome}`)}</Status>;
}

export function OutcomeValue({ row }: Pick<FormatterProps, 'row'>): ReactNode {
  const t = useText();
  const ticket = asTicket(row);
  if (ticket.cause_display) return <Status tone="off">{ticket.cause_display}</Status>;
  if (ticket.needs_approver) return <Status tone="bad">{t('tickets:stranded')}</Status>;
  return <OutcomeStatus outcome={outcomeOf(ticket)} />;
}
