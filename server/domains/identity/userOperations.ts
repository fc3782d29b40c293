import { ROLE_NAMES } from '@contract/identity/identity';
import { isList } from '@contract/api/json';
import { allOf, anyOf, contains, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { forbidden, invalidField, Refusal } from '../../engine/requests/errors';
import { acrossOrganisations, reference } from '../../engine/fields/relations';
import { choice } from '../../engine/fields/scalars';
import { parseBody } from '../../engine/records/input';
import { logOperation } from '../../engine/records/operationLog';
import { explicitSelection } from '../../engine/requests/resourceRoutes';
import { created, defineOperation, noContent, type Reply, type Route } from '../../engine/requests/route';
import { admin, superAdmin } from '../../engine/requests/rules';
import { allUsers } from '../common/beyondScope';
import { clearFailures, isLockedOut } from './lockout';
import { invite, isGuest, removeMemberships } from './membership';
import { users } from './users';
import { canDelete, requireControlOf, type User } from './userState';

const MOST_SUGGESTIONS = 6;

const invitation = { user: acrossOrganisations(reference('users')), role: choice('organisationRole', ROLE_NAMES) };

export function controlledUser(context: Context): User {
  const user = context.records('users').get(context.parameter('id'));
  requireControlOf(user, context);
  return user;
}

function requireOneOrganisation(context: Context): void {
  if (context.isRoot) throw new Refusal(400, { error: context.t('error.needsOrganisation') });
}

function removeMembers(leavers: readonly User[], context: Context): Reply {
  for (const user of leavers) {
    if (!canDelete(user, context)) throw forbidden(context.t('user.cannotRemove', { name: user.username }));
  }
  const ids = leavers.map(({ id }) => id);
  const theirs = allOf([equals('org', context.organisationId), isIn('user', ids)]);
  removeMemberships(context.records('organisationMembers').all(theirs), context);
  return noContent();
}

export const userOperations: Route[] = [
  defineOperation('suggestUsers', {
    rule: admin,
    run(context) {
      const term = context.request.query.search?.trim();
      if (!term) return [];
      const everybody = allUsers(context);
      const whole = [everybody.named({ username: term }), everybody.named({ email: term })];
      // By a part of their name, one finds only those whom one could list anyway.
      const listable = context.caller.role === 'Admin' ? everybody : context.records('users');
      const byPart = listable.all(anyOf([contains('name', term), contains('username', term)]), {
        limit: MOST_SUGGESTIONS,
      });
      const found = new Map([...whole, ...byPart].flatMap((user) => (user ? [[user.id, user] as const] : [])));
      return [...found.values()].slice(0, MOST_SUGGESTIONS).map(({ id, name, username }) => ({ id, name, username }));
    },
  }),
  defineOperation('inviteUsers', {
    rule: admin,
    run(context) {
      requireOneOrganisation(context);
      const { body } = context.request;
      if (!isList(body)) throw invalidField('non_field_errors', context.t('invalid.list'));
      const invitations = body.map((item) => parseBody(invitation, context, item));
      for (const { user, role } of invitations) invite(context, user, role);
      return created(invitations);
    },
  }),
  defineOperation('adoptUser', {
    rule: superAdmin,
    run(context) {
      const user = context.records('users').get(context.parameter('id'));
      if (!isGuest(context, user.id))
        throw new Refusal(400, { error: context.t('user.noGuest', { name: user.username }) });
      const members = context.records('organisationMembers');
      for (const membership of members.all({ org: context.organisationId, user: user.id }))
        members.update(membership, { is_guest: false });
      return noContent();
    },
  }),
  defineOperation('removeMember', {
    rule: admin,
    run(context) {
      requireOneOrganisation(context);
      return removeMembers([context.records('users').get(context.parameter('id'))], context);
    },
  }),
  defineOperation('removeMembers', {
    rule: admin,
    run(context) {
      requireOneOrganisation(context);
      return removeMembers(explicitSelection(users, context) as User[], context);
    },
  }),
  defineOperation('unblockUser', {
    rule: admin,
    run(context) {
      const user = controlledUser(context);
      if (isLockedOut(context, 'user', user.username))
        logOperation(context, users, 'update', user, { login_blocked: { old: 'true', new: 'false' } });
      clearFailures(context, user.username);
      return { msg: context.t('done') };
    },
  }),
  defineOperation('resetMfa', {
    rule: admin,
    run(context) {
      const user = controlledUser(context);
      if (user.id === context.caller.id) throw new Refusal(400, { error: context.t('mfa.notOwn') });
      if (!user.otp_secret) return { msg: context.t('mfa.nothingToReset') };
      context.records('users').update(user, { otp_secret: null, otp_last_step: 0 });
      return { msg: context.t('done') };
    },
  }),
];
