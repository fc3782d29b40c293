import type { Domain } from '../../engine/requests/route';
import { idsOfOrdinaryUsers } from '../identity/membership';
import { approvalGaps, reportApprovalGaps } from './approvalGaps';
import {
  askForConfirmation,
  closeOvertakenConfirmations,
  closeTerminalConfirmations,
  giveUpConfirmation,
} from './confirmations';
import { ticketBriefing } from './briefing';
import { followOwners } from './owners';
import { addGlobalFlows, leaveFlows, requestLimits, saveTicketFlow, ticketFlows } from './flows';
import { approvalsOf, handOverApprovals, withdrawLapsedRequests, withdrawRequestsOfAll } from './leavers';
import { findStrandedTickets, leaveTickets, reassignmentRoutes } from './reassignment';
import { ticketRoutes } from './routes';
import { suggestionRoutes } from './suggestions';
import { ticketAssignees, ticketComments, tickets } from './tickets';

export const ticketsDomain: Domain = {
  models: [tickets, ticketAssignees, ticketComments, ticketFlows, approvalGaps],
  routes: [...ticketRoutes, ...reassignmentRoutes, saveTicketFlow, requestLimits, ticketBriefing, ...suggestionRoutes],
  writes: [askForConfirmation, giveUpConfirmation],
  capabilities: () => ['tickets', 'ticketTracking', 'requestTerms'],
  start(context) {
    addGlobalFlows(context);
    closeTerminalConfirmations(context);
  },
  recheck(context) {
    closeOvertakenConfirmations(context);
    followOwners(context);
    withdrawLapsedRequests(context);
    findStrandedTickets(context);
    reportApprovalGaps(context);
  },
  hears: {
    usersDeactivated: ({ users }, context) => withdrawRequestsOfAll(users, context),
    dutiesSought: ({ userId, duties }, context) => duties.push(...approvalsOf(userId, context)),
    handingOver: ({ userId, successorId }, context) => handOverApprovals(userId, successorId, context),
    membersLeaving({ users }, context) {
      const leavers = new Set(idsOfOrdinaryUsers(users));
      leaveFlows(leavers, context);
      leaveTickets(leavers, context);
    },
  },
};
