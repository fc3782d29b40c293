import type { UserRow } from '@contract/endpoints/identity';

/** `notEnrolled`: it is on or required, yet whoever knows the password can still choose the authenticator. */
export type MfaState = 'on' | 'notEnrolled' | 'off' | 'unknown';

export function mfaStateOf({ mfa_enabled: isOn, is_otp_secret_key_bound: isEnrolled }: UserRow): MfaState {
  if (isOn === undefined) return 'unknown';
  if (!isOn) return 'off';
  return isEnrolled ? 'on' : 'notEnrolled';
}
