import type { AccountRights } from '@contract/identity/identity';
import type { Context } from '../../engine/requests/context';
import { forbidden } from '../../engine/requests/errors';
import type { Stored } from '../../engine/models/tables';
import { settingsOf } from '../settings/values';
import { membershipsOf, ownOrganisationsOf, rolesOf } from './membership';

export type User = Stored<'users'>;

export const BUILT_IN_ADMIN = 'admin';

export const isExpired = (user: User, { request }: Context): boolean => user.date_expired <= request.time;

export const isValid = (user: User, context: Context): boolean => user.is_active && !isExpired(user, context);

export function isAdminAnywhere(user: User, context: Context): boolean {
  return user.role === 'Admin' || membershipsOf(context, user.id).some(({ role }) => role === 'Admin');
}

export function isMfaForced(user: User, context: Context): boolean {
  const policy = settingsOf(context).SECURITY_MFA_AUTH;
  return user.mfa_level === 2 || policy === 1 || (policy === 2 && isAdminAnywhere(user, context));
}

export const isMfaEnabled = (user: User, context: Context): boolean => user.mfa_level > 0 || isMfaForced(user, context);

/** The authenticator in force. One that is left from before MFA was turned off counts for nothing. */
export function authenticatorOf(user: User, context: Context): User['otp_secret'] {
  return isMfaEnabled(user, context) ? user.otp_secret : null;
}

export function canUpdate(user: User, { caller, organisationId }: Context): boolean {
  return caller.role === 'Admin' || (caller.rolesIn(organisationId).includes('Admin') && user.role === 'User');
}

/** Also decides who can be removed from the organisation. */
export function canDelete(user: User, context: Context): boolean {
  if (user.id === context.caller.id || user.username.toLowerCase() === BUILT_IN_ADMIN) return false;
  return context.caller.role === 'Admin' || (canUpdate(user, context) && !rolesOf(context, user.id).includes('Admin'));
}

/**
 * What an admin may change of the account itself, which every organisation shares. Whoever controls how a user signs
 * in can act as them everywhere, so that takes an admin of all their own organisations. An invitation counts for nothing.
 */
export function rightsOver(admin: Pick<User, 'id' | 'role'>, user: User, context: Context): AccountRights {
  if (admin.role === 'Admin') return 'all';
  const own = ownOrganisationsOf(context, user.id);
  const administered = own.filter((org) => rolesOf(context, admin.id, org).includes('Admin'));
  if (administered.length === 0) return 'none';
  return user.role === 'User' && administered.length === own.length ? 'all' : 'details';
}

export function requireControlOf(user: User, context: Context): void {
  const rights = context.signedIn ? rightsOver(context.signedIn, user, context) : 'all';
  if (rights !== 'all') throw forbidden(context.t(rights === 'none' ? 'user.isGuest' : 'user.belongsElsewhere'));
}
