import type { Caller, Context } from '../../engine/context';
import { rolesOf } from '../identity/membership';
import { isValid, type User } from '../identity/userState';
import { ownerOfSignature } from './signature';
import { findSignIn, LIFETIMES, SESSION_COOKIE, type SignIn } from './signIns';

/** Renewing on every request would turn each read into a write. */
const RENEWAL_INTERVAL = 60_000;

export function callerFor(user: User, context: Context, signIn?: SignIn): Caller {
  const { id, name, username, role } = user;
  return { id, name, username, role, signIn, rolesIn: (organisationId) => rolesOf(context, id, organisationId) };
}

function credentialOf(context: Context): { userId?: string; signIn?: SignIn } {
  const { headers, cookies } = context.request;
  const [, scheme, rest = ''] = /^(Bearer|Signature) +(.*)$/i.exec(headers.authorization ?? '') ?? [];
  if (scheme?.toLowerCase() === 'signature') return { userId: ownerOfSignature(rest, context) };
  const signIn = scheme ? findSignIn(context, rest, 'token') : findSignIn(context, cookies[SESSION_COOKIE], 'browser');
  return { userId: signIn?.owner, signIn };
}

/** The user is read afresh each time, so deactivation, expiry and a change of role take effect at once. */
export function authenticate(context: Context): Caller | undefined {
  const { userId, signIn } = credentialOf(context);
  const user = userId ? context.lookup('users', userId) : undefined;
  if (!user || !isValid(user, context)) return undefined;
  const renewed = context.request.time + LIFETIMES.browser;
  // An open socket is no sign that anybody is there.
  if (
    signIn?.kind === 'browser' &&
    !context.request.headers.upgrade &&
    renewed - signIn.date_expired > RENEWAL_INTERVAL
  ) {
    // Apart from the request, so that reading goes on when the disk is full.
    context.afterCommit(() =>
      context.transaction((later) => later.records('signIns').set(signIn, { date_expired: renewed })),
    );
  }
  return callerFor(user, context, signIn);
}
