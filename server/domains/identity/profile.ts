import { OPERATIONS } from '@contract/endpoints';
import { SERVER_PAGES } from '@contract/api/http';
import { type Organisation, ROOT_ORGANISATION_ID, type RoleName } from '@contract/identity/identity';
import type { Json } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import { formatWireTime } from '@contract/time/datetime';
import { generateKeyPair, type KeyFacts } from '../../adapters/sshKeys';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import { forbidden, invalidField, notFound } from '../../engine/requests/errors';
import { boolean, choice, text } from '../../engine/fields/scalars';
import { parseBody, updateFromInput } from '../../engine/records/input';
import { describeModel } from '../../engine/requests/metadata';
import { type Computed, defineView } from '../../engine/models/model';
import { presenter } from '../../engine/records/output';
import {
  defineHtmlPage,
  defineOperation,
  download,
  type Handler,
  Reply,
  type Route,
} from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { announce } from '../../engine/work/events';
import { Secret } from '../../storage/vault';
import { settingsOf } from '../settings/values';
import { countFailure, refuseWhenLockedOut } from './lockout';
import { membershipsOf, rolesOf } from './membership';
import { summarise } from './organisations';
import { chooseOwnPassword, passwordInput, verifyPassword } from './passwords';
import { factOf, mainKeyOf, requireStrongKey, storeMainKey } from './publicKeys';
import { userFields, users } from './users';
import { authenticatorOf, isMfaEnabled, isMfaForced, type User } from './userState';

const OWN_CHOICE = ['wechat', 'phone', 'comment', 'public_key'];

const ORGANISATION_ITEM: FieldMetadata = {
  type: 'nested object',
  required: false,
  read_only: true,
  children: {
    id: { type: 'string', required: true, label: 'ID' },
    name: { type: 'string', required: true, label: 'name' },
    is_default: { type: 'boolean', required: false, read_only: true, label: 'is_default' },
    is_root: { type: 'boolean', required: false, read_only: true, label: 'is_root' },
  },
};

/** System admins and auditors hold every organisation, and the root one. */
function organisationsOf(user: User, roles: readonly RoleName[], context: Context): Organisation[] {
  const all = context.records('organisations').all();
  const memberships = membershipsOf(context, user.id).filter(({ role }) => roles.includes(role));
  const held =
    user.role === 'User'
      ? all.filter(({ id }) => memberships.some(({ org }) => org === id))
      : [{ id: ROOT_ORGANISATION_ID, name: '' }, ...all];
  return held.map((organisation) => summarise(organisation, context));
}

const organisationList = (roles: readonly RoleName[]): Computed<User, Organisation[]> => ({
  metadata: () => ({ type: 'field', child: ORGANISATION_ITEM }),
  value: (user, context) => organisationsOf(user, roles, context),
});

const keyFact = (fact: keyof KeyFacts): Computed<User, string> => ({
  metadata: () => ({ type: 'string', max_length: 128 }),
  value: (user, context) => factOf(mainKeyOf(context, user.id), fact),
});

function isNamedForEmergency(context: Context): boolean {
  const rules: string[] = [];
  announce(context, 'emergencyRulesSought', { rules });
  return rules.length > 0;
}

const readOnlyFields = Object.fromEntries(
  Object.entries(userFields)
    .filter(([name]) => !OWN_CHOICE.includes(name))
    .map(([name, field]) => [name, { ...field, options: { ...field.options, readOnly: true, required: false } }]),
);

const profile = defineView('profile', users, {
  rules: {},
  scope: 'global',
  fields: {
    ...readOnlyFields,
    email: text({ type: 'email', readOnly: true }),
    role: choice('systemRole', ['User'], { readOnly: true }),
    mfa_level: choice('mfaLevel', [0, 1, 2], { default: 0, offered: () => [0, 1] }),
    is_first_login: boolean({ default: true }),
  },
  derived: {
    // Nobody is a guest to themselves, so these are always there.
    mfa_level: computed((user) => user.mfa_level),
    mfa_enabled: computed(isMfaEnabled, 'boolean'),
    mfa_force_enabled: computed(isMfaForced, 'boolean'),
    is_otp_secret_key_bound: computed((user) => user.otp_secret !== null),
    is_first_login: computed((user) => user.is_first_login),
    date_password_last_updated: computed((user, { request }) =>
      formatWireTime(user.date_password_last_updated, request.zone),
    ),
    public_key_comment: keyFact('comment'),
    public_key_hash_md5: keyFact('fingerprint'),
    admin_or_audit_orgs: organisationList(['Admin', 'Auditor']),
    user_all_orgs: organisationList(['Admin', 'Auditor', 'User']),
    current_org_roles: {
      metadata: () => ({ type: 'list', child: { type: 'field', required: true } }),
      value: (user, context) => rolesOf(context, user.id),
    },
    is_org_admin: computed((user, context) => user.role === 'Admin' || rolesOf(context, user.id).includes('Admin')),
    is_superuser: computed((user) => user.role === 'Admin'),
    is_named_for_emergency: { value: (_, context) => isNamedForEmergency(context) },
    guide_url: computed((_, context) => settingsOf(context).USER_GUIDE_URL),
    receive_backends: {
      metadata: () => ({ type: 'list', child: { type: 'string', required: true } }),
      value: (user) => user.receive_backends,
    },
  },
  check({ values, existing, record }, context) {
    requireStrongKey(values.public_key, context);
    // Turning MFA off takes a code, on its own page. A forced level is not the user's to change at all.
    const keepsLevel = existing && (existing.mfa_level === 2 || authenticatorOf(existing, context));
    if (existing && keepsLevel && record.mfa_level !== existing.mfa_level && context.request.method === 'PATCH') {
      throw invalidField('mfa_level', context.t('mfa.changeOnItsPage'));
    }
    // Whoever turns MFA on again enrols anew, as the earlier device may be why an admin turned it off.
    const isTurnedOn = !keepsLevel && record.mfa_level !== 0;
    return {
      otp_secret: isTurnedOn ? null : undefined,
      mfa_level: keepsLevel ? existing.mfa_level : record.mfa_level === 0 ? 0 : 1,
      is_first_login: existing?.is_first_login && record.is_first_login,
    };
  },
  saved: ({ record, values }, context) => storeMainKey(context, record, values.public_key),
});

const self = (context: Context): User => context.recordsOf(profile).get(context.caller.id) as User;

const update: Handler = {
  rule: signedIn,
  run: (context) => presenter(profile, context)(updateFromInput(profile, self(context), context.request.body, context)),
};

function keySummary(context: Context): Json {
  const { public_key_comment, public_key_hash_md5 } = presenter(profile, context)(self(context));
  return { public_key_comment, public_key_hash_md5 };
}

function storePublicKey(key: Secret | null, context: Context): void {
  if (!settingsOf(context).TERMINAL_PUBLIC_KEY_AUTH) throw forbidden(context.t('user.noPublicKeys'));
  context.recordsOf(profile).update(self(context), { public_key: key });
}

const passwordChange = {
  old_password: passwordInput(),
  new_password: passwordInput(),
  new_password_again: passwordInput(),
};

export const profileRoutes: Route[] = [
  defineOperation('profile', { rule: signedIn, run: (context) => presenter(profile, context)(self(context)) }),
  defineOperation('profileMetadata', {
    rule: signedIn,
    run(context) {
      const writable = describeModel(profile, 'write', context);
      return { actions: { GET: writable, PUT: writable, PATCH: writable } };
    },
  }),
  defineOperation('updateProfile', update),
  { ...update, method: 'PUT', path: OPERATIONS.profile.path },
  defineOperation('changePassword', {
    rule: signedIn,
    takes: { body: passwordChange },
    prepare: (context) =>
      verifyPassword(self(context).password_hashes[0], parseBody(passwordChange, context).old_password),
    run(context, isOldPasswordRight) {
      const user = self(context);
      if (user.source !== 'local') throw forbidden(context.t('password.notLocal'));
      refuseWhenLockedOut(context, user.username);
      if (!isOldPasswordRight) {
        countFailure(context, user.username);
        return new Reply(400, { old_password: [context.t('password.oldIsWrong')] });
      }
      chooseOwnPassword(user, parseBody(passwordChange, context), context);
      return {};
    },
  }),
  defineOperation('chooseMessageChannels', {
    rule: signedIn,
    run(context) {
      if (context.parameter('id') !== context.caller.id) throw notFound(context.t);
      const chosen = parseBody(
        { receive_backends: { ...userFields.receive_backends, options: {} } },
        context,
      ).receive_backends;
      // Messages in the console cannot be turned off.
      const receive_backends = [...new Set([...chosen, 'site_msg' as const])];
      context.recordsOf(profile).update(self(context), { receive_backends });
      return { user_id: context.caller.id, receive_backends };
    },
  }),
  defineOperation('publicKey', { rule: signedIn, run: keySummary }),
  defineOperation('changePublicKey', {
    rule: signedIn,
    run(context) {
      const { public_key: key } = parseBody({ public_key: userFields.public_key }, context);
      if (!key) throw invalidField('public_key', context.t('invalid.required'));
      storePublicKey(key, context);
      return keySummary(context);
    },
  }),
  defineHtmlPage('GET', SERVER_PAGES.generateKey, {
    rule: signedIn,
    changesState: true,
    run(context) {
      const pair = generateKeyPair(`${context.caller.username}@gatehouse`);
      storePublicKey(Secret.of(pair.public), context);
      return download('gatehouse.pem', 'application/x-pem-file', pair.private);
    },
  }),
];
