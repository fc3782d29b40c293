import type { Context } from '../../../engine/requests/context';
import { findReferenced } from '../../common/beyondScope';
import { isExpired, type User } from '../../identity/userState';
import { settingsOf } from '../../settings/values';
import { barTo } from '../../signIn/authenticate';
import { markOfPassword, type Progress } from './steps';
import { markOfAuthenticator } from './trustedCodes';

export interface SignedIn {
  context: Context;
  progress: Progress;
}

function isProofGone({ keyId, password, authenticator }: Progress, user: User, context: Context): boolean {
  const settings = settingsOf(context);
  if (authenticator !== undefined && authenticator !== markOfAuthenticator(user, context)) return true;
  return keyId === undefined
    ? !settings.TERMINAL_PASSWORD_AUTH || password !== markOfPassword(user)
    : !settings.TERMINAL_PUBLIC_KEY_AUTH || !findReferenced(context, 'publicKeys', keyId);
}

/** Why a connection has to end now, if it does. It can open new sessions for as long as it lasts, as a token can. */
export function whySignedOut({ context, progress }: SignedIn): string | undefined {
  return context.transaction((now) => {
    const user = findReferenced(now, 'users', progress.userId);
    if (!user?.is_active) return now.t('login.user_inactive');
    if (isExpired(user, now)) return now.t('login.user_expired');
    if (isProofGone(progress, user, now)) return now.t('ssh.proofGone');
    const bar = barTo(user, { kind: 'token', address: now.request.address, is_approved: progress.is_approved }, now);
    return bar && now.t(`login.${bar}`);
  });
}
