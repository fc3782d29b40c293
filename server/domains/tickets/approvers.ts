import { type ApprovalStrategy, type TicketType, waitsFor } from '@contract/tickets/tickets';
import type { Context } from '../../engine/requests/context';
import { allUsers } from '../common/beyondScope';
import { ownOrganisationsOf } from '../identity/membership';
import { isValid, rightsOver } from '../identity/userState';

export interface Level {
  strategy: ApprovalStrategy;
  /** In a flow, it counts for `custom_user` alone. */
  assignees: readonly string[];
  /** In a flow: the hosts' owners decide, where they have any. On a ticket: its assignees are those owners. */
  asks_owners?: boolean;
}

/** What this file needs of a ticket. */
interface Assigned {
  type: TicketType;
  org_id: string;
  applicant: string | null;
  status: 'open' | 'closed';
  approval_step: number;
  process_map: readonly Level[];
}

export function isValidUser(id: string | null, context: Context): boolean {
  const user = context.lookup('users', id ?? '');
  return user !== undefined && isValid(user, context);
}

/** Who holds the role now, so that a flow follows promotions and departures without being saved again. */
export function approversOf({ strategy, assignees }: Level, context: Context): string[] {
  const org = context.organisationId;
  const systemAdmins = (): string[] => context.remember('systemAdmins', () => allUsers(context).ids({ role: 'Admin' }));
  const organisationAdmins = (): string[] =>
    context
      .remember(`admins/${org}`, () => context.records('organisationMembers').all({ org, role: 'Admin' }))
      .map(({ user }) => user);
  const candidates = {
    super_admin: systemAdmins,
    org_admin: organisationAdmins,
    super_org_admin: () => [...systemAdmins(), ...organisationAdmins()],
    custom_user: () => assignees,
  }[strategy]();
  return [...new Set(candidates)].filter((id) => isValidUser(id, context));
}

/** Those whom the ticket waits for, and who can still decide it. */
export function ableApprovers(ticket: Assigned, context: Context): string[] {
  const level = ticket.process_map[ticket.approval_step - 1];
  return level ? approversOf(level, context.within(ticket.org_id)).filter((id) => waitsFor(ticket, id)) : [];
}

export function adminsOf(organisationId: string, context: Context): string[] {
  return approversOf({ strategy: 'super_org_admin', assignees: [] }, context.within(organisationId));
}

/** The admins who may change how a user signs in. */
export function adminsOver(userId: string | null, context: Context): string[] {
  const user = context.lookup('users', userId ?? '');
  if (!user) return [];
  return adminsOf(ownOrganisationsOf(context, user.id)[0] ?? '', context).filter((id) => {
    const admin = context.lookup('users', id);
    return admin !== undefined && rightsOver(admin, user, context) === 'all';
  });
}

/** Who may give a ticket new approvers. A sign-in opens every organisation of its user, and not just the ticket's. */
export function adminsFor(ticket: Assigned, context: Context): string[] {
  return ticket.type === 'login_confirm' ? adminsOver(ticket.applicant, context) : adminsOf(ticket.org_id, context);
}
