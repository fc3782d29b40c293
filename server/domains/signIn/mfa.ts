import { Secret as OtpSecret, TOTP } from 'otpauth';
import { readCode } from '@contract/identity/mfa';
import type { Context } from '../../engine/requests/context';
import { defineOperation, Reply, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { Secret } from '../../storage/vault';
import { referenced } from '../common/beyondScope';
import { requireRecentMfa } from '../identity/recentMfa';
import { authenticatorOf, type User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { submitted } from './attempt';
import { countFailure, refuseWhenLockedOut } from '../identity/lockout';
import type { SignIn } from '../identity/signIns';

const STEP = 30_000;

function generatorFor(user: User, secret: Secret, context: Context): TOTP {
  return new TOTP({ issuer: settingsOf(context).OTP_ISSUER_NAME, label: user.username, secret: secret.reveal() });
}

/** Accepts each code once: the step that it belongs to, and every earlier one, is then used up. */
export function acceptCode(user: User, secret: Secret | null, code: string, context: Context): boolean {
  const token = readCode(code);
  if (!secret || !token) return false;
  const { time } = context.request;
  const drift = generatorFor(user, secret, context).validate({
    token,
    timestamp: time,
    window: settingsOf(context).OTP_VALID_WINDOW,
  });
  const step = Math.floor(time / STEP) + (drift ?? 0);
  // A secret that is being enrolled has no used codes yet.
  const isUsed = secret.reveal() === user.otp_secret?.reveal() && step <= user.otp_last_step;
  if (drift === null || isUsed) return false;
  context.records('users').set(user, { otp_last_step: step });
  return true;
}

/** The secret to enrol. It stays the same for one sign-in, so a reload does not void a scanned code. */
export function offerSecret(user: User, signIn: SignIn, context: Context): { secret: Secret; uri: string } {
  const secret = signIn.offered_otp_secret ?? Secret.of(new OtpSecret({ size: 20 }).base32);
  if (!signIn.offered_otp_secret) context.records('signIns').set(signIn, { offered_otp_secret: secret });
  return { secret, uri: generatorFor(user, secret, context).toString() };
}

export const mfaOperations: Route[] = [
  defineOperation('checkMfa', {
    rule: signedIn,
    run(context) {
      requireRecentMfa(context);
      return { ok: '1' };
    },
  }),
  defineOperation('verifyMfa', {
    rule: signedIn,
    run(context) {
      const { id, signIn } = context.caller;
      const user = referenced(context, 'users', id);
      if (!signIn) return new Reply(400, { error: context.t('mfa.notWithKey') });
      if (!authenticatorOf(user, context)) return new Reply(400, { error: context.t('login.mfa_unset') });
      refuseWhenLockedOut(context, user.username);
      if (!acceptCode(user, user.otp_secret, submitted(context, 'code'), context)) {
        countFailure(context, user.username);
        return new Reply(400, { error: context.t('login.mfa_failed') });
      }
      context.records('signIns').set(signIn, { date_mfa_verified: context.request.time });
      return { ok: '1' };
    },
  }),
];
