import type { ReactNode } from 'react';
import type { TicketRow } from '@contract/tickets/tickets';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { allows } from '@kit/registry/access';
import { defineScreens } from '@kit/screens';
import { PageFrame } from '@kit/ui/PageFrame';
import { type TabEntry, Tabs } from '@kit/ui/Tabs';
import { useTools } from '@kit/ui/useTools';
import { openQueue, requestActions, requestAgain } from './actions';
import TicketPage from './detail/TicketPage';
import { flowList } from './flows/list';
import { ticketList } from './list';
import { reassign } from './reassign';
import { source } from './ticket';
import { STRANDED, useStrandedCount, useWaiting } from './waiting';

const initialFilters = { status: 'open' };

const mine: ListDefinition<TicketRow> = {
  ...ticketList,
  id: 'myTickets',
  initialFilters,
  actions: [...requestActions, requestAgain],
};
const waiting: ListDefinition<TicketRow> = {
  ...ticketList,
  id: 'waitingTickets',
  actions: [openQueue],
  empty: 'tickets:clear',
};
const assigned: ListDefinition<TicketRow> = {
  ...ticketList,
  id: 'assignedTickets',
  initialFilters,
  actions: [openQueue],
};
const stranded: ListDefinition<TicketRow> = { ...ticketList, id: 'strandedTickets', actions: [reassign] };

function TicketLists(): ReactNode {
  const { viewer, t } = useTools();
  const { count, filter } = useWaiting();
  const strandedCount = useStrandedCount();
  const { id } = viewer.profile;
  const tabs: TabEntry[] = [
    {
      key: 'MyTicketList',
      title: t('tickets:mine'),
      content: <ResourceList source={{ ...source, parameters: { applicant: id } }} definition={mine} />,
    },
    {
      key: 'WaitingTicketList',
      title: count > 0 ? t('tickets:waitingTabCount', { number: count }) : t('tickets:waitingTab'),
      content: <ResourceList source={{ ...source, parameters: filter }} definition={waiting} />,
    },
    {
      key: 'AssignedTicketList',
      title: t('tickets:assigned'),
      content: <ResourceList source={{ ...source, parameters: { assignees__id: id } }} definition={assigned} />,
    },
  ];
  if (strandedCount > 0)
    tabs.push({
      key: 'StrandedTicketList',
      title: t('tickets:strandedTab', { number: strandedCount }),
      content: <ResourceList source={{ ...source, parameters: STRANDED }} definition={stranded} />,
    });
  if (allows({ permission: 'superAdmin' }, viewer))
    tabs.push({
      key: 'TicketFlow',
      title: t('navigation:ticketFlows'),
      content: <ResourceList source={{ resource: 'ticketFlows' }} definition={flowList} />,
    });
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}

export default defineScreens('tickets', { list: TicketLists, detail: TicketPage, actions: [requestAgain, reassign] });
