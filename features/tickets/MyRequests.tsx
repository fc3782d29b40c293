import type { ReactNode } from 'react';
import type { TicketRow } from '@contract/tickets/tickets';
import type { ListDefinition } from '@kit/list/definition';
import { ListPage } from '@kit/list/ResourceList';
import { useViewer } from '@store/hooks';
import { requestActions, requestAgain } from './actions';
import { ticketList } from './list';
import { OutcomeValue, source } from './ticket';

const definition: ListDefinition<TicketRow> = {
  ...ticketList,
  id: 'myRequests',
  columns: [...ticketList.columns.slice(0, 1), { field: 'state', cell: OutcomeValue }, 'type', 'date_created'],
  actions: [...requestActions, requestAgain],
  empty: 'tickets:noRequests',
};

/** The decided ones too, since an approved request is where its hosts are opened. */
export default function MyRequests(): ReactNode {
  return <ListPage source={{ ...source, parameters: { applicant: useViewer().profile.id } }} definition={definition} />;
}
