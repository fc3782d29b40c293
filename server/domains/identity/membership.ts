import { ROLE_NAMES, type RoleName } from '@contract/identity/identity';
import { commaList, contains, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { displayOf } from '../../engine/models/derived';
import { acrossOrganisations, reference } from '../../engine/fields/relations';
import { boolean, choice } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { keepPastName } from '../../engine/records/pastNames';
import { superAdmin } from '../../engine/requests/rules';
import { announce } from '../../engine/work/events';
import { recheckSoon } from '../../engine/work/system';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { allReferenced, referenced } from '../common/beyondScope';
import { alertOfOrganisationAdmin } from './alerts';
import { keepAdminsOnRemoval } from './lastAdmin';

const fields = {
  org: reference('organisations', { required: true, filter: true }),
  user: acrossOrganisations(reference('users', { required: true, filter: true })),
  role: choice('organisationRole', ROLE_NAMES, { default: 'User', filter: true }),
  /** They were invited, and their account is another organisation's. Alike in all their rows for one organisation. */
  is_guest: boolean({ hidden: true }),
};

declare module '../../engine/models/tables' {
  interface Tables {
    organisationMembers: typeof fields;
  }
}

/** One row for each role that a user holds in an organisation. */
export const organisationMembers = defineModel('organisationMembers', {
  scope: 'global',
  fields,
  derived: { role_display: displayOf('role'), org_display: displayOf('org'), user_display: displayOf('user') },
  unique: [['org', 'user', 'role']],
  ignoreDuplicates: true,
  filters: { org_id: (ids) => isIn('org', commaList(ids)), user_id: (ids) => isIn('user', commaList(ids)) },
  search: [
    (term) => sql`user in (select id from users where ${contains('name', term)} or ${contains('username', term)})`,
  ],
  order: 'rowid',
  deleteBy: [['id']],
  describe: ({ org, user, role }, context) =>
    `${context.describe('users', user)} – ${context.describe('organisations', org)} (${role})`,
  rules: { read: superAdmin, create: superAdmin, delete: superAdmin },
  check({ existing, record }, context) {
    if (existing) return undefined;
    const held = membershipsOf(context, record.user).find(({ org }) => org === record.org);
    return held && { is_guest: held.is_guest };
  },
  saved({ record: { role, user, org } }, context) {
    if (role !== 'Admin') return;
    recheckSoon(context);
    alertOfOrganisationAdmin(context, referenced(context, 'users', user), org);
  },
  removingTogether(memberships, context) {
    recheckSoon(context);
    const model = context.modelOf('users');
    for (const [org, ids] of whoLeaves(memberships, context)) {
      const users = allReferenced(context, model, ids) as Stored<'users'>[];
      dropLinks(context.within(org), users);
      for (const user of users) keepPastName(context, model, user, [org]);
    }
  },
  removing: keepAdminsOnRemoval,
});

/** For each organisation, the ids of those who hold no other role in it than these. */
function whoLeaves(lost: readonly Stored<'organisationMembers'>[], context: Context): Map<string, string[]> {
  const lostIds = new Set(lost.map(({ id }) => id));
  const userIds = lost.map(({ user }) => user);
  const held = context.records('organisationMembers').all(isIn('user', userIds));
  const settled = new Set(held.filter(({ id }) => !lostIds.has(id)).map(({ org, user }) => `${org}/${user}`));
  const leavers = new Map<string, string[]>();
  for (const { org, user } of lost) {
    if (settled.has(`${org}/${user}`)) continue;
    settled.add(`${org}/${user}`);
    if (!leavers.has(org)) leavers.set(org, []);
    leavers.get(org)?.push(user);
  }
  return leavers;
}

/** System admins and auditors belong to every organisation without being listed in it, and so never leave one. */
export const idsOfOrdinaryUsers = (users: readonly Stored<'users'>[]): string[] =>
  users.filter(({ role }) => role === 'User').map(({ id }) => id);

/** Whoever leaves an organisation leaves its groups, grants and reviewer lists too, so no access lingers. */
export function dropLinks(context: Context, users: readonly Stored<'users'>[]): void {
  announce(context, 'membersLeaving', { users });
  const ids = users.map(({ id }) => id);
  for (const model of context.services.models.values()) {
    if (model.scope !== 'org' || !model.ignoreDuplicates) continue;
    for (const [name, { column }] of Object.entries(model.fields)) {
      if (column?.references?.table === 'users') context.recordsOf(model).erase(isIn(`${model.table}.${name}`, ids));
    }
  }
}

export function membershipsOf(context: Context, userId: string): Stored<'organisationMembers'>[] {
  const members = context.records('organisationMembers');
  return members.remembered(`of/${userId}`, () => members.all({ user: userId }));
}

/** The organisations whose admins look after the account. */
export function ownOrganisationsOf(context: Context, userId: string): string[] {
  return [...new Set(membershipsOf(context, userId).flatMap(({ org, is_guest }) => (is_guest ? [] : [org])))];
}

export function isGuest(context: Context, userId: string, organisationId = context.organisationId): boolean {
  return membershipsOf(context, userId).some(({ org, is_guest }) => org === organisationId && is_guest);
}

/** The account stays with its own organisations. Only a system admin can bring in, for good, one that has none. */
export function invite(context: Context, user: string, role: RoleName): void {
  const isAdopted = context.signedIn?.role === 'Admin' && ownOrganisationsOf(context, user).length === 0;
  context.records('organisationMembers').create({ org: context.organisationId, user, role, is_guest: !isAdopted });
}

export function rolesOf(context: Context, userId: string, organisationId = context.organisationId): RoleName[] {
  const held = membershipsOf(context, userId).filter(({ org }) => org === organisationId);
  return ROLE_NAMES.filter((role) => held.some((membership) => membership.role === role));
}

/** Adds before it removes, so that a change of role never counts as leaving. */
export function setRoles(
  context: Context,
  userId: string,
  roles: readonly RoleName[],
  organisationId = context.organisationId,
): void {
  const members = context.records('organisationMembers');
  const held = membershipsOf(context, userId).filter(({ org }) => org === organisationId);
  for (const role of roles) {
    if (!held.some((membership) => membership.role === role))
      members.create({ org: organisationId, user: userId, role });
  }
  removeMemberships(
    held.filter(({ role }) => !roles.includes(role)),
    context,
  );
}

/** The first roles of a user whom a bulk write has just made, and who so holds no other. */
export function enrolSoon(context: Context, user: string, roles: readonly RoleName[], org: string): void {
  for (const role of new Set(roles)) context.records('organisationMembers').createSoon({ org, user, role });
}

/** The admins go last, so that one call can empty an organisation. */
export function removeMemberships(memberships: readonly Stored<'organisationMembers'>[], context: Context): void {
  const admins = memberships.filter(({ role }) => role === 'Admin');
  const others = memberships.filter(({ role }) => role !== 'Admin');
  context.records('organisationMembers').removeAll([...others, ...admins]);
}
