import { categoryOf, protocolFor } from '@contract/assets/applications';
import { allOf, type Condition, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { countOf, displayOf } from '../../engine/models/derived';
import { Faults, invalidField } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { manyOf } from '../../engine/fields/relations';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel, defineView, type Filter, type Model } from '../../engine/models/model';
import { admin, everyVerb, type Rule, signedIn } from '../../engine/requests/rules';
import type { Stored, TableName } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { applications, kindFields } from '../applications/applications';
import { users } from '../identity/users';
import { checkDates, grantDerived, grantFields, GrantQueries } from './grantRules';
import { coveredUsers, ownId, ownName } from './ruleViews';

export const applicationGrants = new GrantQueries('application');

const members = (target: TableName, through: TableName, other: string): Field<string[]> =>
  manyOf(target, { through, own: 'applicationpermission', other });

const fields = {
  ...grantFields,
  ...kindFields,
  users: members('users', 'applicationPermissionUsers', 'user'),
  user_groups: members('groups', 'applicationPermissionGroups', 'usergroup'),
  applications: members('applications', 'applicationPermissionApplications', 'application'),
  system_users: members('systemUsers', 'applicationPermissionSystemUsers', 'systemuser'),
};

const applicationpermission = linkEnd('applicationPermissions');
const userLink = { applicationpermission, user: linkEnd('users') };
const groupLink = { applicationpermission, usergroup: linkEnd('groups') };
const applicationLink = { applicationpermission, application: linkEnd('applications') };
const systemUserLink = { applicationpermission, systemuser: linkEnd('systemUsers') };

declare module '../../engine/models/tables' {
  interface Tables {
    applicationPermissions: typeof fields;
    applicationPermissionUsers: typeof userLink;
    applicationPermissionGroups: typeof groupLink;
    applicationPermissionApplications: typeof applicationLink;
    applicationPermissionSystemUsers: typeof systemUserLink;
  }
}

/** Each is logged, so they cost what the records of a bulk write do. */
export const MOST_NEW_ACCOUNTS = 10_000;

type Members = Pick<Stored<'applicationPermissions'>, 'applications' | 'system_users'>;

function addAccounts(given: Members, context: Context): void {
  const missing = context.services.database.all<Record<'app' | 'systemuser', string>>(sql`
    select app.value as app, login.value as systemuser
    from json_each(${JSON.stringify(given.applications)}) as app cross join json_each(${JSON.stringify(given.system_users)}) as login
    where not exists (select 1 from application_accounts as held where held.app = app.value and held.systemuser = login.value)
    limit ${sql.lit(MOST_NEW_ACCOUNTS + 1)}`);
  if (missing.length > MOST_NEW_ACCOUNTS)
    throw invalidField('system_users', context.t('application.tooManyAccounts', { max: MOST_NEW_ACCOUNTS }));
  for (const account of missing) context.records('applicationAccounts').create(account);
}

/** Checks that some members fit the rule's type, and gives each application an account for each system user. */
function settleMembers(rule: Stored<'applicationPermissions'>, given: Members, context: Context): void {
  const faults = new Faults();
  const protocol = protocolFor(rule.type);
  if (categoryOf(rule.type) !== rule.category) faults.add('type', context.t('application.wrongCategory'));
  if (given.applications.some((id) => context.lookup('applications', id)?.type !== rule.type))
    faults.add('applications', context.t('application.wrongType', { type: rule.type }));
  if (given.system_users.some((id) => context.lookup('systemUsers', id)?.protocol !== protocol))
    faults.add('system_users', context.t('application.wrongProtocol', { protocol }));
  faults.throwIfAny();
  addAccounts(given, context);
}

const byApplication =
  (column: string): Filter =>
  (value, context) =>
    applicationGrants.has(
      'applications',
      sql`application in (select id from applications where ${context.records('applications').hasNames({ [column]: value })})`,
    );

const applicationPermissions = defineModel('applicationPermissions', {
  scope: 'org',
  fields,
  derived: {
    ...grantDerived,
    applications_amount: countOf('applications'),
    category_display: displayOf('category'),
    type_display: displayOf('type'),
  },
  filters: {
    ...applicationGrants.filters(),
    app: byApplication('id'),
    application_id: byApplication('id'),
    app_name: byApplication('name'),
    application: byApplication('name'),
  },
  modifiers: ['all'],
  unique: [['name']],
  mini: ['name'],
  search: ['name'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check: ({ record }, context) => void checkDates(record, context),
  saved: ({ record }, context) => settleMembers(record, record, context),
});

type NewLink = { applicationpermission: string } & Partial<Record<'application' | 'systemuser', string>>;

/** Settles the new member alone. With all of the rule's each time, a bulk write would grow with the square of its size. */
function settleNewMember({ applicationpermission, application, systemuser }: NewLink, context: Context): void {
  const rule = context.records('applicationPermissions').get(applicationpermission);
  const given = {
    applications: application ? [application] : rule.applications,
    system_users: systemuser ? [systemuser] : rule.system_users,
  };
  settleMembers(rule, given, context);
}

const settling = {
  rule: admin,
  saved({ record, throughOwner }: { record: NewLink; throughOwner?: boolean }, context: Context): void {
    if (!throughOwner) settleNewMember(record, context);
  },
};

const applicationsOfRules = (rules: Condition): Condition =>
  sql`applications.id in (${applicationGrants.membersOf('applications', 'application', rules)})`;

const ruleInPath = (context: Context): Condition =>
  equals(
    'application_permissions.id',
    context.records('applicationPermissions').get(context.parameter('permission')).id,
  );

function grantedView(
  name: 'myApplications' | 'userApplications',
  rule: Rule,
  userId: (context: Context) => string,
): Model {
  return defineView(name, applications, {
    rules: { list: rule },
    scope: rule === signedIn ? 'global' : 'org',
    where: (context) =>
      applicationsOfRules(
        allOf([applicationGrants.heldByUsers(sql`${userId(context)}`), applicationGrants.isLive(context)]),
      ),
    expose: [
      'id',
      'name',
      'domain',
      'category',
      'category_display',
      'type',
      'type_display',
      'attrs',
      'comment',
      'org_id',
      'org_name',
    ],
    filters: { comment: (comment) => equals('applications.comment', comment) },
  });
}

export const applicationPermissionModels: Model[] = [
  applicationPermissions,
  defineLink('applicationPermissionUsers', userLink, { rule: admin }),
  defineLink('applicationPermissionGroups', groupLink, { rule: admin }),
  defineLink('applicationPermissionApplications', applicationLink, settling),
  defineLink('applicationPermissionSystemUsers', systemUserLink, settling),
  defineView('applicationPermissionAllUsers', users, {
    ...coveredUsers,
    where: (context) => applicationGrants.holders(ruleInPath(context)),
  }),
  defineView('applicationPermissionAllApplications', applications, {
    rules: { list: admin },
    where: (context) => applicationsOfRules(ruleInPath(context)),
    expose: ['application', 'application_display'],
    derived: { application: ownId, application_display: ownName('applications') },
  }),
  grantedView('myApplications', signedIn, ({ caller }) => caller.id),
  grantedView('userApplications', admin, (context) => context.records('users').get(context.parameter('user')).id),
];
