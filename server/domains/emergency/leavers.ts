import type { Context } from '../../engine/requests/context';
import type { Listeners } from '../../engine/work/events';
import { sql } from '../../storage/sql';
import { membershipsOf } from '../identity/membership';
import type { Access } from './accesses';
import { endAccess } from './reviewing';
import { isEmpty } from './rules';

function withdraw(userId: string, home: Context): void {
  for (const access of home.records('emergencyAccesses').all({ user_id: userId })) endAccess(access, home);
  const rules = home.records('emergencyRules');
  const naming = sql`emergency_rules.id in (select rule from emergency_rule_users where user = ${userId})`;
  // Unnamed even in a rule that has lost its hosts, which a checked update would refuse.
  for (const rule of rules.all(naming)) {
    const users = rule.users.filter((id) => id !== userId);
    if (isEmpty(rule)) rules.set(rule, { users });
    else rules.update(rule, { users });
  }
}

const openReviewsOf = (userId: string, home: Context): Access[] =>
  home
    .records('emergencyAccesses')
    .all(
      sql`not is_closed and emergency_accesses.id in (select access from emergency_reviewers where user = ${userId})`,
    );

export const leaverListeners: Listeners = {
  memberLeaving: ({ userId }, context) => withdraw(userId, context),
  userDeactivated({ user }, context) {
    // System admins and auditors belong to every organisation without being listed in it.
    const organisations =
      user.role === 'User'
        ? membershipsOf(context, user.id).map(({ org }) => org)
        : context.records('organisations').ids({});
    for (const organisation of new Set(organisations)) withdraw(user.id, context.within(organisation));
  },
  dutiesSought({ userId, duties }, context) {
    for (const { id } of openReviewsOf(userId, context))
      duties.push({ kind: 'emergency', name: context.describe('emergencyAccesses', id) });
  },
  handingOver({ userId, successorId }, context) {
    const reviewers = context.records('emergencyReviewers');
    for (const { id, user_id } of openReviewsOf(userId, context)) {
      reviewers.erase({ access: id, user: userId });
      // A successor who took it cannot review it, which leaves it to the admins.
      if (user_id !== successorId) reviewers.create({ access: id, user: successorId });
    }
  },
};
