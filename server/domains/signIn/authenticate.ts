import { matchesAddress } from '@contract/access/addresses';
import type { Caller, Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import { defineWrite } from '../../engine/work/writes';
import { isValid, type User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { judgeRules } from './approval';
import { ownerOfSignature } from './signature';
import { logRefusedRequest } from './signInLog';
import { callerFor, findSignIn, LIFETIMES, SESSION_COOKIE, type SignIn } from '../identity/signIns';

/** Renewing on every request would turn each read into a write. */
const RENEWAL_INTERVAL = 60_000;

export const renewSignIn = defineWrite(
  'renewSignIn',
  (context, { id, date_expired }: Pick<SignIn, 'id' | 'date_expired'>) => {
    const signIns = context.records('signIns');
    const signIn = signIns.find(id);
    if (signIn) signIns.set(signIn, { date_expired });
  },
);

function credentialOf(context: Context): { userId?: string; signIn?: SignIn } {
  const { headers, cookies } = context.request;
  const [, scheme, rest = ''] = /^(Bearer|Signature) +(.*)$/i.exec(headers.authorization ?? '') ?? [];
  if (scheme?.toLowerCase() === 'signature') return { userId: ownerOfSignature(rest, context) };
  const signIn = scheme ? findSignIn(context, rest, 'token') : findSignIn(context, cookies[SESSION_COOKIE], 'browser');
  return { userId: signIn?.owner, signIn };
}

type Bar = 'address_blocked' | 'acl_not_allow' | 'key_needs_approval' | 'needs_approval';

/** Why a credential that is good in itself does not count from this address, or at this hour. A key has no sign-in. */
export function barTo(
  user: User,
  signIn: Pick<SignIn, 'kind' | 'address' | 'is_approved'> | undefined,
  context: Context,
): Bar | undefined {
  if (matchesAddress(settingsOf(context).SECURITY_LOGIN_IP_BLACK_LIST, context.request.address))
    return 'address_blocked';
  const hasMoved = signIn?.address !== context.request.address;
  // A browser stays where it met the rules, so that an admin can take back a rule that shuts them out.
  if (signIn?.kind === 'browser' && !hasMoved) return undefined;
  const { action } = judgeRules(context, user);
  if (action === 'reject') return 'acl_not_allow';
  if (action === 'allow') return undefined;
  if (!signIn) return 'key_needs_approval';
  return signIn.is_approved && !hasMoved ? undefined : 'needs_approval';
}

/** The user is read afresh each time, so deactivation, expiry and a change of role take effect at once. */
export function authenticate(context: Context): Caller | undefined {
  const { userId, signIn } = credentialOf(context);
  const user = userId ? context.lookup('users', userId) : undefined;
  if (!user || !isValid(user, context)) return undefined;
  const bar = barTo(user, signIn, context);
  if (bar) {
    logRefusedRequest(context, user, bar, !signIn ? 'AccessKey' : signIn.kind === 'token' ? 'Token' : 'Session');
    throw refusal(401, bar, context.t(`login.${bar}`));
  }
  const renewed = context.request.time + LIFETIMES.browser;
  // An open socket is no sign that anybody is there.
  if (
    signIn?.kind === 'browser' &&
    !context.request.headers.upgrade &&
    renewed - signIn.date_expired > RENEWAL_INTERVAL
  ) {
    // Apart from the request, so that reading goes on when the disk is full.
    context.afterCommit(() => renewSignIn(context, { id: signIn.id, date_expired: renewed }));
  }
  return callerFor(user, context, signIn);
}
