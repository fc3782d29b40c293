import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import { settingsOf } from '../settings/values';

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
