import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { allUsers } from '../common/beyondScope';
import { settingsOf } from '../settings/values';

type User = Stored<'users'>;
type Membership = Stored<'organisationMembers'>;

/** An admin signs in from their own source alone, so that has to be switched on. */
function canSignIn({ is_active, date_expired, source }: User, context: Context): boolean {
  const { AUTH_LDAP, AUTH_OPENID } = settingsOf(context);
  const hasSource = source === 'local' || (source === 'ldap' && AUTH_LDAP) || (source === 'openid' && AUTH_OPENID);
  return is_active && date_expired > context.request.time && hasSource;
}

function requireOtherOrganisationAdmin(user: User, organisationId: string, context: Context): void {
  // A system admin can always name another, and must be able to shut somebody out at once.
  const caller = context.signedIn;
  if (!caller || (caller.role === 'Admin' && caller.id !== user.id)) return;
  const admins = context.records('organisationMembers').select('user', { org: organisationId, role: 'Admin' });
  const others = allUsers(context).all(sql`users.id in (${admins}) and users.id != ${user.id}`);
  if (others.some((other) => canSignIn(other, context))) return;
  const organisation = context.describe('organisations', organisationId);
  throw refusal(400, 'last_admin', context.t('organisation.lastAdmin', { name: user.username, organisation }));
}

function requireOtherSystemAdmin(user: User, context: Context): void {
  const admins = allUsers(context).all({ role: 'Admin' });
  if (!admins.some((other) => other.id !== user.id && canSignIn(other, context)))
    throw refusal(400, 'last_admin', context.t('user.lastSystemAdmin', { name: user.username }));
}

/** For a change to a user. Call it while they still hold the roles in organisations that they had. */
export function keepAdminsOnChange(before: User, after: User, context: Context): void {
  if (!canSignIn(before, context)) return;
  const isShutOut = !canSignIn(after, context);
  if (before.role === 'Admin' && (isShutOut || after.role !== 'Admin')) requireOtherSystemAdmin(before, context);
  if (!isShutOut) return;
  const adminRoles = context.records('organisationMembers').all({ user: before.id, role: 'Admin' });
  // An organisation that invited them must not keep their own admins from shutting them out.
  const binding = adminRoles.filter(({ is_guest }) => !is_guest || context.signedIn?.id === before.id);
  for (const { org } of binding) requireOtherOrganisationAdmin(before, org, context);
}

/** For a role that is about to be taken away. The last member can go, since an organisation has to be empty before it is deleted. */
export function keepAdminsOnRemoval({ id, org, user: userId, role }: Membership, context: Context): void {
  if (role !== 'Admin') return;
  const user = context.lookup('users', userId);
  if (!user || !canSignIn(user, context)) return;
  const isLastMember = !context.records('organisationMembers').first(sql`org = ${org} and id != ${id}`);
  if (!isLastMember) requireOtherOrganisationAdmin(user, org, context);
}
