import type { Duty } from '@contract/identity/leaving';
import { isRequestType } from '@contract/tickets/tickets';
import type { Stored } from '../../engine/models/tables';
import { isIn } from '../../engine/queries/conditions';
import { logOperation } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { referenced, ticketsInProgress } from '../common/beyondScope';
import { isValid, type User } from '../identity/userState';
import { recordStep } from './history';
import { refreshParticipants, retireNotices } from './notices';
import type { Step, Ticket } from './tickets';
import { handToApprovers, settle, without } from './workflow';

const BY_ROLE: readonly string[] = ['super_admin', 'org_admin', 'super_org_admin'];

export const openRequestsOf = (userId: string, context: Context): Ticket[] =>
  ticketsInProgress(context)
    .all({ applicant: userId })
    .filter(({ type }) => isRequestType(type));

function withdrawRequests(user: User, context: Context): void {
  const cause = user.is_active ? 'applicant_barred' : 'applicant_deactivated';
  for (const ticket of openRequestsOf(user.id, context)) settle(ticket, 'closed', context, cause);
}

export function withdrawRequestsOfAll(users: readonly User[], context: Context): void {
  const ids = users.map(({ id }) => id);
  const asking = ticketsInProgress(context).select('applicant', isIn('applicant', ids));
  const applicants = new Set(context.services.database.column(asking));
  for (const user of users) if (applicants.has(user.id)) withdrawRequests(user, context);
}

/** For an expiry that has passed, and for those whom an earlier release deactivated. */
export function withdrawLapsedRequests(context: Context): void {
  const applicants = context.services.database.column(ticketsInProgress(context).select('applicant'));
  for (const id of new Set(applicants)) {
    const user = context.lookup('users', String(id));
    if (user && !isValid(user, context)) withdrawRequests(user, context);
  }
}

/** A level that goes by role needs no successor while another holder is on it, and one for owners follows them. */
const dependsOn = (step: Step, userId: string): boolean =>
  !step.decided &&
  !step.asks_owners &&
  step.assignees.includes(userId) &&
  (!BY_ROLE.includes(step.strategy) || step.assignees.length === 1);

const ticketsWith = (userId: string, context: Context): Ticket[] =>
  ticketsInProgress(context)
    .all({ org_id: context.organisationId })
    .filter(
      ({ applicant, process_map }) => applicant !== userId && process_map.some((step) => dependsOn(step, userId)),
    );

const flowsWith = (userId: string, context: Context): Stored<'ticketFlows'>[] =>
  context
    .records('ticketFlows')
    .all({ org_id: context.organisationId })
    .filter(({ rules }) => rules.some(({ assignees }) => assignees.includes(userId)));

export function approvalsOf(userId: string, context: Context): Duty[] {
  return [
    ...ticketsWith(userId, context).map(({ title }): Duty => ({ kind: 'ticket', name: title })),
    ...flowsWith(userId, context).map(({ id }): Duty => ({ kind: 'flow', name: context.describe('ticketFlows', id) })),
  ];
}

function handOverTicket(before: Ticket, userId: string, successorId: string, context: Context): void {
  // Nobody gets their own request, or both of its levels. If that leaves no approver, the admins are asked for one.
  const isBarred = before.applicant === successorId || before.process_map.some((s) => s.decided?.by === successorId);
  const steps = before.process_map.map((step): Step => {
    if (!dependsOn(step, userId)) return step;
    const rest = without(step, userId);
    if (isBarred || rest.assignees.includes(successorId)) return rest;
    return {
      ...rest,
      strategy: BY_ROLE.includes(step.strategy) ? 'custom_user' : step.strategy,
      assignees: [...rest.assignees, successorId],
      assignees_display: [...rest.assignees_display, context.describe('users', successorId)],
    };
  });
  ticketsInProgress(context).set(before, { process_map: steps, date_updated: context.request.time });
  const level = before.approval_step - 1;
  if (steps[level] === before.process_map[level]) return;
  const ticket = referenced(context, 'tickets', before.id);
  if (!isBarred) recordStep('reassigned', before, ticket, context);
  retireNotices(before, context);
  handToApprovers(ticket, context);
  refreshParticipants(ticket, context);
}

export function handOverApprovals(userId: string, successorId: string, context: Context): void {
  for (const ticket of ticketsWith(userId, context)) handOverTicket(ticket, userId, successorId, context);
  const flows = context.records('ticketFlows');
  const approvers = { added: context.describe('users', successorId), removed: context.describe('users', userId) };
  for (const flow of flowsWith(userId, context)) {
    const rules = flow.rules.map((level) => ({
      ...level,
      assignees: [...new Set(level.assignees.map((id) => (id === userId ? successorId : id)))],
    }));
    flows.set(flow, { rules, date_updated: context.request.time });
    logOperation(context, flows.model, 'update', flow, { rules: approvers });
  }
}
