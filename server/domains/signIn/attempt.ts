import { matchesAddress } from '@contract/addresses';
import { judgeLogin } from '@contract/loginRules';
import { isObject, textOf } from '@contract/json';
import type { Context } from '../../engine/context';
import { verifyPassword } from '../identity/passwords';
import { isExpired, isMfaEnabled, type User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { clearFailures, countFailure, isLockedOut, lockoutLimit } from './lockout';

export type FailureReason =
  | 'password_failed'
  | 'mfa_failed'
  | 'mfa_required'
  | 'mfa_unset'
  | 'block_login'
  | 'block_global_ip_login'
  | 'address_blocked'
  | 'user_inactive'
  | 'user_expired'
  | 'acl_not_allow'
  | 'password_expired';

export interface Failure {
  reason: FailureReason;
  message: string;
}

export interface CheckedPassword {
  username: string;
  /** The stored hash that the password matched, if it did. */
  matchedHash?: string;
}

/** A field of a sign-in form or body. It is cut short, since it may end up in the log. */
export function submitted({ request: { body } }: Context, name: string): string {
  return (isObject(body) ? textOf(body[name]) : '').slice(0, 128);
}

const findUser = (context: Context, username: string): User | undefined =>
  context.unscoped().records('users').first({ username });

export async function checkPassword(context: Context): Promise<CheckedPassword> {
  const username = submitted(context, 'username').trim();
  const user = findUser(context, username);
  const hash = user?.source === 'local' ? user.password_hashes[0] : undefined;
  return { username, matchedHash: (await verifyPassword(hash, submitted(context, 'password'))) ? hash : undefined };
}

function logAttempt(context: Context, username: string, reason: FailureReason | ''): void {
  const { address, headers, url } = context.request;
  const user = findUser(context, username);
  context
    .records('loginLogs')
    .insert({
      username,
      type: url.startsWith('/api/') ? 'U' : 'W',
      ip: address,
      user_agent: headers['user-agent']?.slice(0, 254),
      mfa: user ? (isMfaEnabled(user, context) ? 1 : 0) : 2,
      backend: 'Password',
      status: reason === '',
      reason,
    });
}

export function fail(context: Context, username: string, reason: FailureReason): Failure {
  if (reason === 'password_failed' || reason === 'mfa_failed') countFailure(context, username);
  logAttempt(context, username, reason);
  const { minutes } = lockoutLimit(context, reason === 'block_global_ip_login' ? 'address' : 'user');
  return { reason, message: context.t(`login.${reason}`, { minutes }) };
}

export function succeed(context: Context, user: User): void {
  clearFailures(context, user.username);
  context.records('users').set(user, { last_login: context.request.time });
  logAttempt(context, user.username, '');
}

function lockout(context: Context, username: string): FailureReason | undefined {
  const { address } = context.request;
  const settings = settingsOf(context);
  if (matchesAddress(settings.SECURITY_LOGIN_IP_BLACK_LIST, address)) return 'address_blocked';
  if (!matchesAddress(settings.SECURITY_LOGIN_IP_WHITE_LIST, address) && isLockedOut(context, 'address', address))
    return 'block_global_ip_login';
  return isLockedOut(context, 'user', username) ? 'block_login' : undefined;
}

/** Why a user who has shown the right password still cannot come in. Asked again at every later step. */
export function obstacle(context: Context, user: User): FailureReason | undefined {
  if (!user.is_active) return 'user_inactive';
  if (isExpired(user, context)) return 'user_expired';
  const { address, time } = context.request;
  // Login rules speak of the server's own zone.
  const date = new Date(time);
  const moment = { address, weekday: date.getDay(), minute: date.getHours() * 60 + date.getMinutes() };
  const { action } = judgeLogin(context.unscoped().records('loginRules').all({ user: user.id }), moment);
  return action === 'allow' ? lockout(context, user.username) : 'acl_not_allow';
}

/** Runs in the transaction, so guesses that were hashed in parallel still meet the lockout one by one. */
export function admit(context: Context, { username, matchedHash }: CheckedPassword): User | Failure {
  const blocked = lockout(context, username);
  if (blocked) return fail(context, username, blocked);
  const user = findUser(context, username);
  if (!user || !matchedHash || user.password_hashes[0] !== matchedHash)
    return fail(context, username, 'password_failed');
  const reason = obstacle(context, user);
  return reason ? fail(context, user.username, reason) : user;
}
