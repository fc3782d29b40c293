import { DEFAULT_ORGANISATION_ID, personLabel } from '@contract/identity/identity';
import { hostsText, systemUsersText } from '../domains/emergency/rules';
import { DAY } from '../engine/fields/common';
import type { Context } from '../engine/requests/context';

/** A rule that names the sample user, and a use of it whose review is open. */
export function addEmergency(context: Context): void {
  if (context.organisationId !== DEFAULT_ORGANISATION_ID) return;
  const user = context.records('users').named({ username: 'user' });
  if (!user) throw new Error('The demo has no user');
  const rule = context
    .records('emergencyRules')
    .create({
      name: 'Production outage',
      users: [user.id],
      nodes: context.records('nodes').ids({ value: 'Production' }),
      system_users: context.records('systemUsers').ids({ name: 'deploy' }),
      comment: 'For when customers are affected and no approver answers.',
    });
  const start = context.request.time - 3 * DAY;
  context
    .records('emergencyAccesses')
    .insert({
      user: personLabel(user.name, user.username),
      user_id: user.id,
      rule: rule.name,
      rule_id: rule.id,
      reason: 'Checkout is down, and nobody on call answers.',
      hosts: hostsText(rule, context),
      system_users: systemUsersText(rule, context),
      remote_addr: '192.0.2.40',
      date_start: start,
      date_expired: start + rule.minutes * 60_000,
    });
}
