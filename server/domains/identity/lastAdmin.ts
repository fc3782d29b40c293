import { sql } from 'kysely';
import type { Context } from '../../engine/context';
import { refusal } from '../../engine/errors';
import type { Stored } from '../../engine/tables';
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
  const admins = context.records('organisationMembers').select('user', { org: organisationId, role: 'Admin' });
  const others = context
    .unscoped()
    .records('users')
    .all(sql`users.id in (${admins}) and users.id != ${user.id}`);
  if (others.some((other) => canSignIn(other, context))) return;
  const organisation = context.describe('organisations', organisationId);
  throw refusal(400, 'last_admin', context.t('organisation.lastAdmin', { name: user.username, organisation }));
}

function requireOtherSystemAdmin(user: User, context: Context): void {
  const admins = context.unscoped().records('users').all({ role: 'Admin' });
  if (!admins.some((other) => other.id !== user.id && canSignIn(other, context)))
    throw refusal(400, 'last_admin', context.t('user.lastSystemAdmin', { name: user.username }));
}

const adminRolesOf = (user: User, context: Context): Membership[] =>
  context.records('organisationMembers').all({ user: user.id, role: 'Admin' });

/** For a change to a user. Call it while they still hold the roles in organisations that they had. */
export function keepAdminsOnChange(before: User, after: User, context: Context): void {
  if (!canSignIn(before, context)) return;
  const isShutOut = !canSignIn(after, context);
  if (before.role === 'Admin' && (isShutOut || after.role !== 'Admin')) requireOtherSystemAdmin(before, context);
  if (!isShutOut) return;
  for (const { org } of adminRolesOf(before, context)) requireOtherOrganisationAdmin(before, org, context);
}

/** The last admin can go only as the last member, since an organisation has to be empty before it is deleted. */
export function keepAdminsOnDeletion(user: User, context: Context): void {
  if (!canSignIn(user, context)) return;
  if (user.role === 'Admin') requireOtherSystemAdmin(user, context);
  for (const { org } of adminRolesOf(user, context)) {
    const isLastMember = !context.records('organisationMembers').first(sql`org = ${org} and user != ${user.id}`);
    if (!isLastMember) requireOtherOrganisationAdmin(user, org, context);
  }
}

/** For a role that is about to be taken away. Here too the last member can go. */
export function keepAdminsOnRemoval({ id, org, user: userId, role }: Membership, context: Context): void {
  const user = context.lookup('users', userId);
  if (role !== 'Admin' || !user || !canSignIn(user, context)) return;
  const isLastMember = !context.records('organisationMembers').first(sql`org = ${org} and id != ${id}`);
  if (!isLastMember) requireOtherOrganisationAdmin(user, org, context);
}
