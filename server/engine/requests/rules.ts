import type { RoleName } from '@contract/identity/identity';
import type { Context } from './context';

export interface Rule {
  name: string;
  /**
   * `organisation`: judged in the organisation that the request names, which has to exist. `caller`: about the caller
   * alone, so it spans organisations. `public`: needs no sign-in.
   */
  kind: 'organisation' | 'caller' | 'public';
  allows(context: Context): boolean;
  /** A credential that belongs to no user, and opens this rule's routes alone. */
  acceptsToken?(context: Context): boolean;
}

function holdsHere(context: Context, roles: readonly RoleName[]): boolean {
  return context.caller.rolesIn(context.organisationId).some((role) => roles.includes(role));
}

export const anyone: Rule = { name: 'anyone', kind: 'public', allows: () => true };

export const signedIn: Rule = { name: 'signedIn', kind: 'caller', allows: () => true };

export const superAdmin: Rule = {
  name: 'superAdmin',
  kind: 'organisation',
  allows: ({ caller }) => caller.role === 'Admin',
};

/** System admins and system auditors, who see every organisation. */
export const superAuditor: Rule = {
  name: 'superAuditor',
  kind: 'organisation',
  allows: ({ caller }) => caller.role !== 'User',
};

export const admin: Rule = {
  name: 'admin',
  kind: 'organisation',
  allows: (context) => context.caller.role === 'Admin' || holdsHere(context, ['Admin']),
};

export const auditor: Rule = {
  name: 'auditor',
  kind: 'organisation',
  allows: (context) => context.caller.role !== 'User' || holdsHere(context, ['Admin', 'Auditor']),
};

export const everyVerb = (rule: Rule): Record<'read' | 'create' | 'update' | 'delete', Rule> => ({
  read: rule,
  create: rule,
  update: rule,
  delete: rule,
});
