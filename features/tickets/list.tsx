import type { ReactNode } from 'react';
import type { TicketRow } from '@contract/tickets/tickets';
import type { ListDefinition } from '@kit/list/definition';
import { TextLink } from '@kit/ui/TextLink';
import type { FormatterProps } from '@kit/values/formatter';
import { OutcomeValue, pathOf } from './ticket';

function TitleLink({ row: ticket }: FormatterProps<TicketRow>): ReactNode {
  return <TextLink to={pathOf(ticket)}>{ticket.title}</TextLink>;
}

/** What all lists of tickets share. */
export const ticketList: Omit<ListDefinition<TicketRow>, 'id'> = {
  columns: [
    { field: 'title', cell: TitleLink },
    'applicant_display',
    'type',
    'status',
    { field: 'state', cell: OutcomeValue },
    'date_created',
  ],
  more: ['org_name', 'comment'],
  hiddenFilters: ['applicant', 'needs_approver'],
  // A core answers `search` with a 500.
  searchAs: 'title',
};
