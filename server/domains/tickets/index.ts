import type { Domain } from '../../engine/route';
import { closeStaleConfirmations, closeTerminalConfirmations } from './confirmations';
import { addGlobalFlows, saveTicketFlow, ticketFlows } from './flows';
import { ticketRoutes } from './routes';
import { suggestionRoutes } from './suggestions';
import { ticketAssignees, ticketComments, tickets } from './tickets';

export const ticketsDomain: Domain = {
  models: [tickets, ticketAssignees, ticketComments, ticketFlows],
  routes: [...ticketRoutes, saveTicketFlow, ...suggestionRoutes],
  capabilities: () => ['tickets'],
  start(context) {
    addGlobalFlows(context);
    closeTerminalConfirmations(context);
  },
  everyMinute: closeStaleConfirmations,
};
