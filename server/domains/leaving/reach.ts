import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { Context } from '../../engine/requests/context';
import { forbidden } from '../../engine/requests/errors';
import { sql } from '../../storage/sql';
import { allUsers } from '../common/beyondScope';
import { membershipsOf } from '../identity/membership';
import { canUpdate, requireControlOf, type User } from '../identity/userState';

/** Whoever may deactivate somebody may offboard them. */
export function leaverIn(context: Context): User {
  const users = context.caller.role === 'Admin' ? allUsers(context) : context.records('users');
  const user = users.get(context.parameter('id'));
  if (!canUpdate(user, context)) throw forbidden(context.t('user.outranks'));
  requireControlOf(user, context);
  return user;
}

/** A context for each organisation that the caller administers. Offboarding shows and changes no other. */
export function administered(context: Context): Context[] {
  const { id, role } = context.caller;
  const ids =
    role === 'Admin'
      ? context.services.database.column(sql`select id from organisations where id != ${ROOT_ORGANISATION_ID}`)
      : membershipsOf(context, id).flatMap((held) => (held.role === 'Admin' ? held.org : []));
  return ids.map((org) => context.within(String(org)));
}

export function countOtherOrganisations(userId: string, context: Context): number {
  const reached = administered(context).map(({ organisationId }) => organisationId);
  return new Set(membershipsOf(context, userId).flatMap(({ org }) => (reached.includes(org) ? [] : org))).size;
}
