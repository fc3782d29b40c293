import { moment } from '../../engine/fields/common';
import { boolean, datetime, text } from '../../engine/fields/scalars';
import { computed, organisationFields, yesOrNoFilter } from '../../engine/models/derived';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel, defineView } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import type { Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { admin, signedIn } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { sessions } from '../sessions/sessions';
import { inThisOrganisation } from '../common/thisOrganisation';

const fields = {
  /** `Name(username)`. It holds bare ids and names, so that it outlives the person and the rule. */
  user: text({ order: true }),
  user_id: text({ filter: true }),
  rule: text({ order: true }),
  rule_id: text({ hidden: true }),
  reason: text(),
  hosts: text(),
  system_users: text(),
  remote_addr: text(),
  date_start: datetime({ order: true }),
  date_expired: datetime(),
  date_ended: moment(),
  is_closed: boolean({ filter: true }),
  closed_by: text(),
  date_closed: moment(),
  finding: text(),
};

const reviewerLink = { access: linkEnd('emergencyAccesses'), user: linkEnd('users') };

declare module '../../engine/models/tables' {
  interface Tables {
    emergencyAccesses: typeof fields;
    emergencyReviewers: typeof reviewerLink;
  }
}

/** Its grant has the same id. */
export type Access = Stored<'emergencyAccesses'>;

export function isRunning({ id, user_id, date_ended }: Access, context: Context): boolean {
  const grant = context.lookup('assetPermissions', id);
  if (date_ended !== null || !grant?.is_emergency) return false;
  return grant.is_active && grant.users.includes(user_id) && grant.date_expired > context.request.time;
}

/** The organisation's admins, and those who owned its hosts. Never whoever took it, whatever their role. */
export function isReviewer({ id, org_id, user_id }: Access, context: Context): boolean {
  const home = context.within(org_id);
  const user = context.caller.id;
  return user !== user_id && (admin.allows(home) || home.records('emergencyReviewers').count({ access: id, user }) > 0);
}

export const mayEnd = (access: Access, context: Context): boolean =>
  access.user_id === context.caller.id || isReviewer(access, context);

function stateOf(access: Access, context: Context): 'running' | 'open' | 'closed' {
  if (access.is_closed) return 'closed';
  return isRunning(access, context) ? 'running' : 'open';
}

/** Whatever organisation they have open, so that an alert's link always leads there. */
function visibleToCaller({ caller: { id, role } }: Context): Condition | undefined {
  if (role !== 'User') return undefined;
  return sql`(emergency_accesses.user_id = ${id}
    or emergency_accesses.id in (select access from emergency_reviewers where user = ${id})
    or emergency_accesses.org_id in (select org from organisation_members where user = ${id} and role != 'User'))`;
}

const emergencyAccesses = defineModel('emergencyAccesses', {
  scope: 'org',
  fields,
  indexes: [['user_id'], ['date_expired']],
  describe: ({ user, rule }) => `${user} – ${rule}`,
});

export const emergencyReviews = defineView('emergencyReviews', emergencyAccesses, {
  scope: visibleToCaller,
  rules: { read: signedIn },
  derived: {
    state: computed(stateOf),
    can_end: computed((access, context) => isRunning(access, context) && mayEnd(access, context), 'boolean'),
    can_close: computed((access, context) => !access.is_closed && isReviewer(access, context), 'boolean'),
    in_this_org: yesOrNoFilter,
    ...organisationFields,
  },
  filters: { in_this_org: inThisOrganisation('emergency_accesses.org_id') },
  search: ['user', 'rule', 'reason', 'hosts'],
  order: '-date_start',
});

/** Answers 404 for one that the caller may not see. */
export const visibleAccess = (context: Context, id: string): Access =>
  context.recordsOf(emergencyReviews).get(id) as Access;

/** An owner is no auditor, so this tells where and when, and not what was typed. */
const emergencySessions = defineView('emergencySessions', sessions, {
  scope: 'global',
  rules: { list: signedIn },
  where(context) {
    const { id, org_id, user_id, date_start } = visibleAccess(context, context.parameter('review'));
    return sql`sessions.user_id = ${user_id} and sessions.date_start >= ${date_start} and sessions.org_id = ${org_id}
      and exists (select 1 from json_each(allowed_by, '$.grants') where value ->> 'id' = ${id})`;
  },
  expose: ['id', 'asset', 'system_user', 'kind', 'kind_display', 'date_start', 'date_end', 'command_amount', 'org_id'],
  search: ['asset', 'system_user'],
  order: 'date_start',
});

export const accessModels = [
  emergencyAccesses,
  emergencyReviews,
  emergencySessions,
  defineLink('emergencyReviewers', reviewerLink, { describe: false }),
];
