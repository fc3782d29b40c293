import { groupedBy } from '@contract/access/coverage';
import { membersIn } from '@contract/api/json';
import type { RowOf } from '@contract/endpoints';
import { DEFAULT_ORGANISATION_ID, type RoleName } from '@contract/identity/identity';
import { wholeSite } from '../../domains/common/beyondScope';
import { removeMemberships, rolesOf, setRoles } from '../../domains/identity/membership';
import type { Context } from '../../engine/requests/context';
import type { CoreData } from '../reading/coreData';
import { changeOf, type Copier } from './copier';
import { instant, named, pick, withoutSlashes } from './fields';
import { copyLoginRules } from './loginRules';
import type { Subject } from './tally';

type Membership = RowOf<'organisationMembers'>;

/** Whether its grants, its admins or its hosts would mix with the core's. */
function isInUse(home: Context): boolean {
  const kinds = ['assets', 'applications', 'systemUsers', 'assetPermissions'] as const;
  const hasOwnStaff = home
    .records('users')
    .all({ role: 'User' })
    .some(({ id }) => rolesOf(home, id).some((role) => role !== 'User'));
  return hasOwnStaff || kinds.some((kind) => home.records(kind).count() > 0);
}

export function copyOrganisations(context: Context, { organisations }: CoreData, copier: Copier): void {
  for (const { row } of organisations) {
    const subject: Subject = { kind: 'organisations', id: row.id, name: row.name };
    const known = copier.ledger.localId('organisations', row.id);
    const isOurDefault = row.id === DEFAULT_ORGANISATION_ID && (known ? known === row.id : !isInUse(context));
    const name = withoutSlashes(row.name);
    if (isOurDefault) copier.match(subject, row.id);
    else copier.copy(context, subject, { name, comment: row.comment }, named({ ...row, name }));
  }
}

/** The core's policy is held in each user, so that it does not change how those who were here sign in. */
function mfaLevelOf(user: RowOf<'users'>, memberships: readonly Membership[], { settings }: CoreData): number {
  const policy = Number(settings.SECURITY_MFA_AUTH);
  const isAdmin = user.role === 'Admin' || memberships.some(({ role }) => role === 'Admin');
  return policy === 1 || (policy === 2 && isAdmin) ? 2 : (user.mfa_level ?? 0);
}

function followMemberships(
  context: Context,
  subject: Subject,
  memberships: readonly Membership[],
  copier: Copier,
): void {
  const user = copier.find(context, 'users', subject.id)?.id;
  if (!user) return;
  const held = memberships.map(({ org, role }) => `${org} ${role}`);
  const members = context.records('organisationMembers');
  const rowsOf = (entries: string[]): { org: string; user: string; role: RoleName }[] =>
    entries.flatMap((entry) => {
      const [coreId = '', role] = entry.split(' ');
      const org = copier.find(context, 'organisations', coreId)?.id;
      return org ? [{ org, user, role: role as RoleName }] : [];
    });
  copier.follow(context, 'roles', subject, held, (earlier) => {
    const { added, removed } = changeOf(membersIn({ earlier }, 'earlier'), held);
    for (const row of rowsOf(added)) members.create(row);
    removeMemberships(
      rowsOf(removed).flatMap((row) => members.all(row)),
      context,
    );
  });
}

function copyUser(
  context: Context,
  row: RowOf<'users'>,
  memberships: readonly Membership[],
  coreData: CoreData,
  copier: Copier,
): void {
  const subject: Subject = { kind: 'users', id: row.id, name: row.username };
  const isNew = !copier.ledger.get('users', row.id);
  const [first] = memberships.filter(({ org }) => copier.find(context, 'organisations', org));
  const home = first ? context.within(copier.ledger.localId('organisations', first.org) ?? '') : context;
  const noMail = { email: `${row.id}@imported.invalid` };
  const stem = row.username.replace(/[\s\p{C}]/gu, '_').slice(0, 120);
  const fields = {
    ...pick(row, 'username', 'email', 'source', 'role', 'phone', 'wechat', 'comment'),
    name: row.name.trim() || row.username,
    mfa_level: mfaLevelOf(row, memberships, coreData),
    date_expired: instant(row.date_expired),
    // Later runs settle it together with the login rules.
    is_active: isNew ? row.is_active : undefined,
  };
  copier.copy(home, subject, fields, {
    initial: { ...pick(row, 'date_joined', 'last_login', 'created_by'), org_roles: [first?.role ?? 'User'] },
    optional: ['phone', 'wechat', 'comment'],
    substitutes: {
      // A namesake may be somebody else. Neither the directory nor a mailed link opens the account that is made instead.
      username: (attempt) => ({ username: `${stem}-core${attempt > 1 ? attempt : ''}`, source: 'local', ...noMail }),
      email: () => noMail,
    },
  });
  const user = copier.find(context, 'users', row.id);
  if (user && isNew && !first) setRoles(context, user.id, []);
  if (user && isNew && user.username !== row.username)
    copier.tally.note(subject, 'The namesake here gained nothing. To use the copy, an admin sets its password');
  followMemberships(context, subject, memberships, copier);
}

export function copyUsers(context: Context, coreData: CoreData, copier: Copier): void {
  const byUser = <Row extends { user: string }>(rows: Row[]): Map<string, Row[]> =>
    new Map(groupedBy(rows, ({ user }) => user).map((group) => [group[0].user, group]));
  const memberships = byUser(coreData.organisationMembers);
  const loginRules = byUser(coreData.loginRules);
  // Of two names that are one here, the older keeps it.
  const users = coreData.users.toSorted((left, right) =>
    (instant(left.date_joined) ?? '').localeCompare(instant(right.date_joined) ?? ''),
  );
  for (const row of users) copyUser(context, row, memberships.get(row.id) ?? [], coreData, copier);
  for (const row of users.filter(({ id }) => copier.find(context, 'users', id))) {
    const subject: Subject = { kind: 'users', id: row.id, name: row.username };
    const areRulesKept = copyLoginRules(wholeSite(context), row, loginRules.get(row.id) ?? [], coreData.zone, copier);
    if (row.is_active && !areRulesKept)
      copier.tally.note(subject, 'Deactivated, since their login rules would let them in where the core does not');
    copier.copy(wholeSite(context), subject, { is_active: row.is_active && areRulesKept });
  }
}
