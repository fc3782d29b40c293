import { matchesAddress } from '@contract/access/addresses';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { isObject, valueText } from '@contract/api/json';
import { DirectoryError } from '../../adapters/ldap';
import type { Context } from '../../engine/requests/context';
import { Invalid } from '../../engine/requests/errors';
import { checkAtDirectory } from './ldap/directory';
import { verifyPassword } from '../identity/passwords';
import { isExpired, type User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { judgeRules } from './approval';
import { acceptsSource, accountOf, findUser, settle } from './externalUsers';
import { followAtSignIn } from './groups/following';
import { clearFailures, countFailure, isLockedOut, lockoutLimit } from '../identity/lockout';
import { noteIdentity, type Outsider } from '../identity/outsideIdentities';
import { logAttempt } from './signInLog';
import type { Backend } from '../identity/signIns';

export type FailureReason =
  | 'password_failed'
  | 'key_failed'
  | 'mfa_failed'
  | 'mfa_required'
  | 'mfa_unset'
  | 'block_login'
  | 'block_global_ip_login'
  | 'address_blocked'
  | 'user_inactive'
  | 'user_expired'
  | 'acl_not_allow'
  | 'password_expired'
  | 'login_confirm_rejected'
  | 'login_confirm_closed'
  | 'login_confirm_timed_out'
  | 'login_confirm_abandoned'
  | 'login_confirm_rule_lifted'
  | 'login_confirm_no_reviewer'
  | 'directory_barred'
  | 'directory_failed'
  | 'user_not_exist'
  | 'backend_not_match'
  | 'details_unusable';

/** These count towards a lockout. A directory may call an account barred only when the password was right. */
const GUESSES: readonly FailureReason[] = ['password_failed', 'mfa_failed', 'directory_barred'];

export interface Failure {
  reason: FailureReason;
  message: string;
}

export interface CheckedPassword {
  username: string;
  backend: Backend;
  /** The stored hash that the password matched, if it did. */
  matchedHash?: string;
  /** Whom the directory accepted the password for, if it did. */
  person?: Outsider;
  /** A second account that the password was tried on, as the typed name meant another one in the directory. */
  alsoTried?: string;
  /** Why the directory gave no word on the password, if so. */
  directoryFault?: 'directory_barred' | 'directory_failed';
}

/** A field of a sign-in form or body. It is cut short, since it may end up in the log. */
export function submitted({ request: { body } }: Context, name: string): string {
  return (isObject(body) ? valueText(body[name]) : '').slice(0, 128);
}

function lockout(context: Context, username: string): FailureReason | undefined {
  const { address } = context.request;
  const settings = settingsOf(context);
  if (matchesAddress(settings.SECURITY_LOGIN_IP_BLACK_LIST, address)) return 'address_blocked';
  if (!matchesAddress(settings.SECURITY_LOGIN_IP_WHITE_LIST, address) && isLockedOut(context, 'address', address))
    return 'block_global_ip_login';
  return isLockedOut(context, 'user', username) ? 'block_login' : undefined;
}

const localHash = (user: User | undefined): string | undefined =>
  user?.source === 'local' ? user.password_hashes[0] : undefined;

export async function checkLocalPassword(context: Context, username: string): Promise<CheckedPassword> {
  const hash = localHash(findUser(context, username));
  const isRight = await verifyPassword(hash, submitted(context, 'password'));
  return { username, backend: 'Password', matchedHash: isRight ? hash : undefined };
}

/** A password goes to the directory only if that could open some account. */
function asksDirectory(context: Context, username: string): boolean {
  if (!settingsOf(context).AUTH_LDAP) return false;
  const user = findUser(context, username);
  if (!user || acceptsSource(user, 'ldap', context)) return true;
  const namesakes = context.records('outsideIdentities').all({ source: 'ldap', username });
  return namesakes.some(({ owner }) => owner !== null && owner !== user.id);
}

export async function checkPassword(
  context: Context,
  username = submitted(context, 'username').trim(),
): Promise<CheckedPassword> {
  const local = await checkLocalPassword(context, username);
  const isOpen = (name: string): boolean => lockout(context, name) === undefined;
  if (local.matchedHash || !isOpen(username) || !asksDirectory(context, username)) return local;
  const hash = localHash(findUser(context, username));
  // A directory finds one entry under many spellings, so failures are counted against the entry's own account.
  const accountName = (person: Outsider): string =>
    accountOf(context, person).user?.username ?? person.username.slice(0, 128);
  try {
    const password = submitted(context, 'password');
    const { person, verdict } = await checkAtDirectory(context, username, password, (each) =>
      isOpen(accountName(each)),
    );
    if (!person) return local;
    if (verdict === 'accepted') return { username: accountName(person), backend: 'LDAP', person };
    // Somebody with a local password has mistyped it, whatever has become of a namesake in the directory.
    if (hash) return { ...local, alsoTried: accountName(person) };
    const directoryFault = verdict === 'barred' ? 'directory_barred' : undefined;
    return { username: accountName(person), backend: 'LDAP', directoryFault };
  } catch (error) {
    if (!(error instanceof DirectoryError)) throw error;
    context.services.background.onFailure(error);
    // A guess at a local password has to count while the directory is down too.
    return hash ? local : { username, backend: 'LDAP', directoryFault: 'directory_failed' };
  }
}

export function fail(
  context: Context,
  username: string,
  reason: FailureReason,
  backend: Backend,
  alsoTried = username,
): Failure {
  if (GUESSES.includes(reason)) countFailure(context, username, alsoTried);
  logAttempt(context, username, reason, backend);
  return failureFor(context, reason);
}

export function failureFor(context: Context, reason: FailureReason): Failure {
  const { minutes } = lockoutLimit(context, reason === 'block_global_ip_login' ? 'address' : 'user');
  return { reason, message: context.t(`login.${reason}`, { minutes }) };
}

export function succeed(context: Context, user: User, backend: Backend): void {
  // A key proves nothing that can be guessed, and a script that uses one must not keep giving a guesser new tries.
  if (backend !== 'PublicKey') clearFailures(context, user.username);
  context.records('users').set(user, { last_login: context.request.time });
  logAttempt(context, user.username, '', backend);
}

/** Why a user who has proved who they are still cannot come in. Asked again at every later step. */
export function obstacle(context: Context, user: User): FailureReason | undefined {
  if (!user.is_active) return 'user_inactive';
  if (isExpired(user, context)) return 'user_expired';
  return judgeRules(context, user).action === 'reject' ? 'acl_not_allow' : lockout(context, user.username);
}

/** The user for somebody whom another system has vouched for, who is created if need be. */
export function userFor(context: Context, outsider: Outsider): User | FailureReason {
  const { user, isTheirs } = accountOf(context, outsider);
  const blocked = lockout(context, user?.username ?? outsider.username);
  if (blocked) return blocked;
  const isRefused = user
    ? !isTheirs || !acceptsSource(user, outsider.source, context)
    : settingsOf(context).ONLY_ALLOW_EXIST_USER_AUTH;
  if (isRefused) {
    noteIdentity(context, outsider);
    return user ? 'backend_not_match' : 'user_not_exist';
  }
  // The request's own organisation is the visitor's choice, and so must not decide where they land.
  const stored = settle(context.within(DEFAULT_ORGANISATION_ID), outsider, user);
  const known = stored instanceof Invalid ? user : stored;
  if (known) followAtSignIn(context, known, outsider);
  return known ?? 'details_unusable';
}

function identify(context: Context, checked: CheckedPassword): User | FailureReason {
  const { username, matchedHash, person } = checked;
  const blocked = lockout(context, username);
  if (blocked) return blocked;
  if (checked.directoryFault) return checked.directoryFault;
  if (person) return userFor(context, person);
  const user = findUser(context, username);
  return user && matchedHash && user.password_hashes[0] === matchedHash ? user : 'password_failed';
}

/** Runs in the transaction, so guesses that were hashed in parallel still meet the lockout one by one. */
export function admit(context: Context, checked: CheckedPassword): User | Failure {
  const user = identify(context, checked);
  if (typeof user === 'string') return fail(context, checked.username, user, checked.backend, checked.alsoTried);
  const reason = obstacle(context, user);
  return reason ? fail(context, user.username, reason, checked.backend) : user;
}
