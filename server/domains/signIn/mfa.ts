import { Secret as OtpSecret, TOTP } from 'otpauth';
import { readCode } from '@contract/identity/mfa';
import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import { defineOperation, Reply, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { Secret } from '../../storage/vault';
import { authenticatorOf, type User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { submitted } from './attempt';
import { countFailure, refuseWhenLockedOut } from './lockout';
import type { SignIn } from './signIns';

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

export function requireRecentMfa(context: Context): void {
  const settings = settingsOf(context);
  const verifiedAt = context.caller.signIn?.date_mfa_verified ?? -Infinity;
  if (
    settings.SECURITY_VIEW_AUTH_NEED_MFA &&
    context.request.time - verifiedAt >= settings.SECURITY_MFA_VERIFY_TTL * 1000
  ) {
    throw refusal(400, 'mfa_verify_required', context.t('mfa.required'));
  }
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
      const user = context.unscoped().records('users').get(id);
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
