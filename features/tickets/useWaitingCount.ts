import { type TicketRow, waitsFor } from '@contract/tickets';
import { usePage, useViewer } from '@store/hooks';

/** The API also counts tickets that have moved on to a later level. Those among the ones it sends are taken off. */
export function useWaitingCount(): number {
  const { id } = useViewer().profile;
  const parameters = { assignees__id: id, status: 'open', offset: 0, limit: 15, display: 1, draw: 1 };
  const { count = 0, results = [] } = usePage({ resource: 'tickets', parameters }).data ?? {};
  return count - (results as TicketRow[]).filter((ticket) => !waitsFor(ticket, id)).length;
}
