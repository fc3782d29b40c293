import type { Parameters } from '@contract/api/http';
import { hasExtension } from '@contract/settings/publicSettings';
import { type TicketRow, waitsFor } from '@contract/tickets/tickets';
import { type Loaded, usePage, useViewer } from '@store/hooks';
import { source } from './ticket';

/** An empty `ids` would be left out of the address, and every ticket would be listed. */
const NO_TICKET = '00000000-0000-0000-0000-000000000000';

function useIsTracked(): boolean {
  return hasExtension(useViewer().settings, 'ticketTracking');
}

/**
 * The tickets that the viewer can decide now, oldest first. A core has no filter for that: `assignees__id` also finds
 * those that they have passed on to the second level. So all of those are read, and sorted out here.
 */
export function useWaitingTickets(isWanted = true): Loaded<TicketRow[]> {
  const { id } = useViewer().profile;
  const filter = useIsTracked() ? { waiting_for: id } : { assignees__id: id, status: 'open' };
  const page = usePage({ ...source, parameters: { ...filter, order: 'date_created' } }, isWanted);
  return { ...page, data: page.data?.results.filter((ticket) => waitsFor(ticket, id)) };
}

/** How many tickets wait for the viewer, and the filter that lists exactly those. */
export function useWaiting(): { count: number; filter: Parameters } {
  const isTracked = useIsTracked();
  const filter = { waiting_for: useViewer().profile.id };
  const counted = usePage({ ...source, parameters: { ...filter, offset: 0, limit: 1 } }, isTracked);
  const ids = useWaitingTickets(!isTracked).data?.map(({ id }) => id) ?? [];
  if (isTracked) return { count: counted.data?.count ?? 0, filter };
  return { count: ids.length, filter: { ids: ids.join(',') || NO_TICKET } };
}

export const STRANDED = { needs_approver: 'true' };

/** How many of the tickets that the viewer sees have nobody left to decide them. */
export function useStrandedCount(): number {
  return usePage({ ...source, parameters: { ...STRANDED, offset: 0, limit: 1 } }, useIsTracked()).data?.count ?? 0;
}
