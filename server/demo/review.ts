import { ensureNodePath } from '../domains/assets/nodePaths';
import type { Context } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';
import { sql } from '../storage/sql';

/** Gives the sample organisation a past, and a few things for a review to find. */
export function addFindings(context: Context): void {
  const { time } = context.request;
  const users = context.records('users');
  for (const user of users.all()) users.set(user, { date_joined: time - 400 * DAY });
  const rules = context.records('assetPermissions');
  for (const rule of rules.all(sql`date_start < date_created`)) rules.set(rule, { date_created: rule.date_start });
  rules.create({
    name: 'Contractors on desktops',
    comment: 'Its system user speaks SSH, and the desktops speak RDP',
    user_groups: context.records('groups').ids({ name: 'Contractors' }),
    nodes: [ensureNodePath(context, 'Office').id],
    system_users: context.records('systemUsers').ids({ name: 'readonly' }),
    date_expired: time + 200 * DAY,
  });
  for (const filter of context.records('commandFilters').ids({ name: 'No shutdowns' }))
    context.records('commandRules').create({ filter, content: 'shutdown -c', action: 1, priority: 60 });
}
