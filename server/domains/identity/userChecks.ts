import { isObject, type Json, membersIn, valueText } from '@contract/api/json';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import type { Context } from '../../engine/requests/context';
import { forbidden, invalidField } from '../../engine/requests/errors';
import type { Change } from '../../engine/models/model';
import { afterSets } from '../../engine/records/sets';
import { announce } from '../../engine/work/events';
import { recheckSoon } from '../../engine/work/system';
import type { Values } from '../../engine/models/tables';
import { hasMail } from '../settings/values';
import { alertOfSystemAdmin } from './alerts';
import { isExternal, isWaiting, unlink } from './outsideIdentities';
import { checkGuestChange } from './guests';
import { keepAdminsOnChange } from './lastAdmin';
import { enrolSoon, setRoles } from './membership';
import { workAhead } from './passwordWork';
import { afterPasswordChange, questionAbout, requirePolicy, valuesForPassword } from './passwords';
import { requireStrongKey, storeMainKey } from './publicKeys';
import { shutOutOnChange } from './shutOut';
import { canDelete, canUpdate, isAdminAnywhere, requireControlOf, rightsOver, type User } from './userState';

type UserChange = Change<User, Values<'users'>>;

/** The fields that decide whether and how a user signs in, in every organisation. */
const SIGN_IN_FIELDS = [
  'username',
  'email',
  'source',
  'mfa_level',
  'is_active',
  'date_expired',
  'need_update_password',
] as const;

/** The fields that decide whether a user can still approve, or wait for approval. */
const STANDING_FIELDS = ['is_active', 'date_expired', 'role'] as const;

/** Otherwise an organisation's admin could keep a key to an account, and then hand it to anybody in the directory. */
function checkWhomItWaitsFor({ existing, record }: UserChange, context: Context): void {
  if (!context.signedIn || context.signedIn.role === 'Admin') return;
  const deciding = ['source', 'username', ...(record.source === 'openid' ? (['email'] as const) : [])] as const;
  const changed = deciding.find((name) => record[name] !== existing?.[name]);
  if (changed && isWaiting(record, context)) throw invalidField(changed, context.t('user.linkedBySystemAdmin'));
}

function checkAuthority({ values, existing, record }: UserChange, context: Context): void {
  const caller = context.signedIn;
  if (!caller) return;
  if (caller.role !== 'Admin' && record.role !== 'User') throw invalidField('role', context.t('user.roleTooHigh'));
  if (!existing) return;
  const changesKey = values.public_key !== undefined;
  if (values.password || changesKey || SIGN_IN_FIELDS.some((name) => record[name] !== existing[name])) {
    requireControlOf(existing, context);
  }
  if (existing.id !== caller.id) return;
  if (record.role !== existing.role) throw invalidField('role', context.t('user.ownRole'));
  if (record.date_expired <= context.request.time) throw invalidField('date_expired', context.t('user.ownExpiry'));
}

export function checkUser(change: UserChange, context: Context): Values<'users'> {
  const { values, existing, record } = change;
  const password = values.password?.reveal();
  const caller = context.signedIn;
  if (caller && existing && !canUpdate(existing, context)) throw forbidden(context.t('user.outranks'));
  if (values.org_roles?.length === 0 && !context.isRoot) throw invalidField('org_roles', context.t('invalid.required'));
  if (caller && existing && rightsOver(caller, existing, context) === 'none')
    return checkGuestChange(existing, change, context);
  checkAuthority(change, context);
  checkWhomItWaitsFor(change, context);
  requireStrongKey(values.public_key, context);
  if (!existing && record.source === 'local') {
    const strategy = values.password_strategy ?? (password ? 'custom' : 'email');
    // One who is copied from a core gets no mail, and has no password until somebody sets one.
    if (strategy === 'email' && caller && !hasMail(context))
      throw invalidField('password_strategy', context.t('mail.notSet'));
    if (strategy === 'email') return {};
    if (!password) throw invalidField('password', context.t('invalid.required'));
  }
  // As on a core, an attempt to deactivate oneself is ignored.
  const kept = existing && existing.id === context.signedIn?.id ? { is_active: existing.is_active } : {};
  if (!password) return kept;
  const isAdmin = values.org_roles?.includes('Admin') === true || isAdminAnywhere(record, context);
  requirePolicy(password, record, isAdmin, 'password', context);
  return { ...kept, ...valuesForPassword(password, existing?.password_hashes ?? [], context) };
}

/** Guesses from the unchecked items what `checkUser` will ask. After a wrong guess, that works the answer out itself. */
export function preparePasswords(items: readonly Json[], context: Context): Promise<void> {
  const questions = items.filter(isObject).flatMap((item) => {
    if (typeof item.password !== 'string' || item.password === '') return [];
    const existing = context.records('users').find(valueText(item.id ?? item.pk));
    const given = (name: 'username' | 'name' | 'email'): string => valueText(item[name] ?? existing?.[name]).trim();
    const names = { username: given('username'), name: given('name'), email: given('email') };
    const isAdmin =
      item.role === 'Admin' ||
      membersIn(item, 'org_roles').includes('Admin') ||
      (existing !== undefined && isAdminAnywhere(existing, context));
    return [questionAbout(item.password, names, isAdmin, context)];
  });
  return workAhead(questions, context);
}

function storeRoles({ values, existing, record, isLate }: UserChange, context: Context): void {
  if (existing && (context.isRoot || !values.org_roles)) return;
  const organisationId = context.isRoot ? DEFAULT_ORGANISATION_ID : context.organisationId;
  const roles = context.isRoot || !values.org_roles ? (['User'] as const) : values.org_roles;
  context.keepForDescribing('users', record);
  if (isLate) enrolSoon(context, record.id, roles, organisationId);
  else setRoles(context, record.id, roles, organisationId);
}

function afterRoles({ values, existing, record }: UserChange, context: Context): void {
  if (record.role === 'Admin' && existing?.role !== 'Admin') alertOfSystemAdmin(context, record);
  if (existing && STANDING_FIELDS.some((name) => record[name] !== existing[name])) recheckSoon(context);
  storeMainKey(context, record, values.public_key);
  if (values.password_hashes) afterPasswordChange(record, context);
  else if (!existing && record.source === 'local') announce(context, 'userCreatedWithoutPassword', { user: record });
}

export function afterUserSaved(change: UserChange, context: Context): void {
  const { existing, record, isLate } = change;
  if (existing) keepAdminsOnChange(existing, record, context);
  if (existing) shutOutOnChange(existing, record, context);
  if (existing && existing.source !== record.source && isExternal(existing.source))
    unlink(context, record, existing.source);
  storeRoles(change, context);
  // A password's log entry, for one, goes to the user's organisations.
  if (isLate) afterSets('enrolled', () => afterRoles(change, context));
  else afterRoles(change, context);
}

export function checkUserDeletion(user: User, context: Context): void {
  if (!canDelete(user, context)) throw forbidden(context.t('user.cannotDelete', { name: user.username }));
  recheckSoon(context);
}
