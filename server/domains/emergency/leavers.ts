import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Listeners } from '../../engine/work/events';
import { sql } from '../../storage/sql';
import { recordsOfUsers } from '../common/beyondScope';
import type { Access } from './accesses';
import { endAccess } from './reviewing';
import { isEmpty } from './rules';

function withdraw(userIds: readonly string[], home: Context): void {
  for (const access of home.records('emergencyAccesses').all(isIn('user_id', userIds))) endAccess(access, home);
  const rules = home.records('emergencyRules');
  const naming = sql`emergency_rules.id in (select rule from emergency_rule_users where ${isIn('user', userIds)})`;
  // Unnamed even in a rule that has lost its hosts, which a checked update would refuse.
  for (const rule of rules.all(naming)) {
    const users = rule.users.filter((id) => !userIds.includes(id));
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
  membersLeaving({ users }, context) {
    const ids = users.map(({ id }) => id);
    withdraw(ids, context);
  },
  usersDeactivated({ users }, context) {
    const ids = users.map(({ id }) => id);
    const named = recordsOfUsers(context, 'emergencyRuleUsers', ids).from(undefined);
    const taken = recordsOfUsers(context, 'emergencyAccesses', ids).from(undefined);
    const involved = context.services.database.all<Record<'user' | 'org_id', string>>(
      sql`select user, org_id ${named} union select user_id, org_id ${taken}`,
    );
    for (const { user, org_id } of involved) withdraw([user], context.within(org_id));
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
