import { personLabel, ROLE_NAMES, type RoleName } from '@contract/identity/identity';
import { allOf, ALWAYS, anyOf, type Condition, equals, not, when } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, yesOrNoFilter } from '../../engine/models/derived';
import { forbidden } from '../../engine/requests/errors';
import { createdBy, EMAIL_FORMAT, inSeventyYears, now, recordName } from '../../engine/fields/common';
import { manyOf } from '../../engine/fields/relations';
import { clearable } from '../../engine/fields/clearable';
import { boolean, choice, datetime, integer, parseBoolean, secret, text } from '../../engine/fields/scalars';
import { list, nullable, transient } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import { admin, superAdmin } from '../../engine/requests/rules';
import { choiceName } from '../../engine/requests/texts';
import { sql } from '../../storage/sql';
import { activityChoices, byActivity } from '../common/activity';
import { settingsOf } from '../settings/values';
import { isLockedOut } from './lockout';
import { describeIdentity, identitiesOf } from './outsideIdentities';
import { isNoMereGuest, keptFromHosts, privateFields } from './guests';
import { isGuest, rolesOf } from './membership';
import { memberTotals } from './memberTotals';
import { passwordHashes } from './passwords';
import { publicKeyText } from './publicKeys';
import { afterUserSaved, checkUser, checkUserDeletion, preparePasswords } from './userChecks';
import {
  canDelete,
  canUpdate,
  isExpired,
  isMfaEnabled,
  isMfaForced,
  isValid,
  rightsOver,
  type User,
} from './userState';

const anyRole = choice('anyRole', ['system_admin', 'system_auditor', 'org_admin', 'org_auditor', 'user']);

export const userFields = {
  name: recordName(),
  username: text({
    required: true,
    max: 128,
    filter: true,
    order: true,
    format: { test: (name) => !/[\s\p{C}]/u.test(name), message: 'invalid.noSpaces' },
  }),
  email: text({ type: 'email', required: true, max: 128, filter: true, format: EMAIL_FORMAT }),
  password: transient(secret({ max: 128 })),
  password_strategy: transient(choice('passwordStrategy', ['email', 'custom'], { writeOnly: true, default: 'email' })),
  password_hashes: passwordHashes(),
  need_update_password: boolean({ default: false }),
  public_key: transient(clearable(publicKeyText())),
  mfa_level: choice('mfaLevel', [0, 1, 2], { default: 0 }),
  otp_secret: secret({ hidden: true }),
  /** The 30-second step of the last accepted code. It and all earlier ones are used up. */
  otp_last_step: integer({ hidden: true }),
  source: choice('source', ['local', 'ldap', 'openid', 'radius', 'cas'], { default: 'local', filter: true }),
  role: choice('systemRole', ROLE_NAMES, {
    default: 'User',
    offered: ({ caller }) => (caller.role === 'Admin' ? ROLE_NAMES : ['User']),
  }),
  org_roles: transient(list(choice('organisationRole', ROLE_NAMES), { default: ['User'] })),
  groups: manyOf('groups', { through: 'groupMembers', own: 'user', other: 'usergroup', isWrittenLate: true }),
  is_active: boolean({ initial: true, filter: true }),
  is_first_login: boolean({ readOnly: true, default: true }),
  receive_backends: list(choice('messageChannel', ['email', 'site_msg']), {
    hidden: true,
    initial: ['email', 'site_msg'],
  }),
  /** The one that they last used the console in, if any. Their mail is written in it. */
  language: text({ hidden: true }),
  wechat: text({ max: 128 }),
  phone: nullable(
    text({ max: 20, format: { test: (phone) => /^\+?\d[\d -]{4,}$/.test(phone), message: 'invalid.phone' } }),
  ),
  wecom_id: nullable(text({ readOnly: true, max: 128 })),
  dingtalk_id: nullable(text({ readOnly: true, max: 128 })),
  feishu_id: nullable(text({ readOnly: true, max: 128 })),
  comment: nullable(text()),
  date_expired: datetime({ default: inSeventyYears }),
  date_joined: datetime({ readOnly: true, default: now }),
  date_password_last_updated: datetime({ readOnly: true, initial: now }),
  last_login: nullable(datetime({ readOnly: true })),
  created_by: createdBy(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    users: typeof userFields;
  }
}

function isMember(context: Context, role?: RoleName): Condition {
  const where = { ...(context.isRoot ? {} : { org: context.organisationId }), ...(role ? { role } : {}) };
  return sql`exists (${context.records('organisationMembers').select('user', where)} and organisation_members.user = users.id)`;
}

/** `all` lifts the scope for a system admin, who picks members for any organisation. */
function visibleUsers(context: Context): Condition | undefined {
  const { all } = context.request.query;
  const wantsAll = context.request.url.startsWith('/api/v1/users/users') && all && parseBoolean(all, context);
  if (wantsAll && context.caller.role !== 'Admin') throw forbidden(context.t('error.forbidden'));
  return wantsAll || context.isRoot ? undefined : isMember(context);
}

/** The admins here who can sign in, and have no `authenticatorOf`. A guest's MFA is not this organisation's to know. */
function isAdminWithoutMfa(context: Context): Condition {
  const isAsked = settingsOf(context).SECURITY_MFA_AUTH === 0 ? sql`users.mfa_level > 0` : ALWAYS;
  return allOf([
    anyOf([equals('users.role', 'Admin'), isMember(context, 'Admin')]),
    sql`users.is_active and users.date_expired > ${context.request.time}`,
    not(allOf([isAsked, sql`users.otp_secret is not null`])),
    anyOf([equals('users.id', context.caller.id), isNoMereGuest('users.id', context) ?? ALWAYS]),
  ]);
}

function roleNames(user: User, context: Context, withSystemRole: boolean): string {
  const { language } = context.request;
  const here = rolesOf(context, user.id).map((role) => choiceName(language, 'organisationRole', role));
  const showsSystemRole = withSystemRole && (user.role !== 'User' || here.length === 0);
  return [...(showsSystemRole ? [choiceName(language, 'systemRole', user.role)] : []), ...here].join(', ');
}

export const users = defineModel('users', {
  scope: visibleUsers,
  fields: userFields,
  derived: {
    source_display: displayOf('source'),
    role_display: displayOf('role'),
    groups_display: displayOf('groups'),
    org_roles: computed((user, context) => rolesOf(context, user.id)),
    org_role_display: computed((user, context) => roleNames(user, context, false)),
    total_role_display: computed((user, context) => roleNames(user, context, true)),
    system_or_org_role: { metadata: (context) => anyRole.metadata(context) },
    activity: activityChoices,
    admin_without_mfa: yesOrNoFilter,
    is_valid: computed(isValid),
    is_expired: computed(isExpired, 'boolean'),
    can_public_key_auth: computed((_, context) => settingsOf(context).TERMINAL_PUBLIC_KEY_AUTH),
    can_update: computed(canUpdate),
    can_delete: computed(canDelete),
    is_guest: computed((user, context) => isGuest(context, user.id), 'boolean'),
    account_rights: { value: (user, context) => rightsOver(context.caller, user, context) },
    ...keptFromHosts({
      ...privateFields(userFields),
      mfa_level_display: displayOf('mfa_level'),
      mfa_enabled: computed(isMfaEnabled, 'boolean'),
      mfa_force_enabled: computed(isMfaForced, 'boolean'),
      login_blocked: computed((user, context) => isLockedOut(context, 'user', user.username), 'boolean'),
      outside_identities: computed((user, context) =>
        identitiesOf(context, user.id).map((identity) => describeIdentity(identity, context)),
      ),
      is_otp_secret_key_bound: computed((user) => user.otp_secret !== null),
      is_wecom_bound: computed((user) => user.wecom_id !== null),
      is_dingtalk_bound: computed((user) => user.dingtalk_id !== null),
      is_feishu_bound: computed((user) => user.feishu_id !== null),
    }),
  },
  filters: {
    id: (id) => equals('users.id', id),
    activity: byActivity('users'),
    admin_without_mfa: (given, context) => when(parseBoolean(given, context), isAdminWithoutMfa(context)),
    system_or_org_role(given, context) {
      const role = anyRole.parse(given, context);
      if (role === 'system_admin' || role === 'system_auditor')
        return equals('users.role', role === 'system_admin' ? 'Admin' : 'Auditor');
      return isMember(context, role === 'org_admin' ? 'Admin' : role === 'org_auditor' ? 'Auditor' : 'User');
    },
  },
  modifiers: ['all'],
  unique: [['username'], ['email']],
  isWrittenLate: true,
  indexes: [['name']],
  textIndex: ['name', 'username', 'email'],
  derivedTables: [memberTotals],
  shortcuts: (filterKeys, context) =>
    filterKeys.length === 0 && visibleUsers(context)
      ? { count: sql`select coalesce(sum(total), 0) from member_totals where org = ${context.organisationId}` }
      : undefined,
  mini: ['name', 'username'],
  search: ['name', 'username', 'email'],
  order: 'name',
  loggedAs: { name: 'name', qualifier: 'username' },
  describe: ({ name, username }) => personLabel(name, username),
  rules: { read: admin, create: admin, update: admin, delete: superAdmin },
  prepareBulk: preparePasswords,
  check: checkUser,
  saved: afterUserSaved,
  removing: checkUserDeletion,
  isRemovedInSets: true,
});
