import type { Context } from '../../engine/context';
import { forbidden } from '../../engine/errors';
import type { Stored } from '../../engine/tables';
import { settingsOf } from '../settings/values';
import { membershipsOf, rolesOf } from './membership';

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
 * Whoever controls how a user signs in can act as that user everywhere. So an organisation's admin may do that only
 * for users whose every organisation they administer; otherwise inviting somebody would be a way to take them over.
 */
export function controls(admin: Pick<User, 'id' | 'role'>, user: User, context: Context): boolean {
  if (admin.role === 'Admin') return true;
  const administers = ({ org }: { org: string }): boolean => rolesOf(context, admin.id, org).includes('Admin');
  return user.role === 'User' && membershipsOf(context, user.id).every(administers);
}

export function requireControlOf(user: User, context: Context): void {
  const caller = context.signedIn;
  if (caller && !controls(caller, user, context)) throw forbidden(context.t('user.belongsElsewhere'));
}
