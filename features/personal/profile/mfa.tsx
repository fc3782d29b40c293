import type { ReactNode } from 'react';
import { SERVER_PAGES } from '@contract/api/http';
import type { Profile } from '@contract/identity/identity';
import type { Command } from '@kit/commands/commandRegistry';
import { useText } from '@kit/text/useText';
import type { Tools } from '@kit/ui/useTools';
import { Status, type Tone } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

const TONES = { off: 'off', notSetUp: 'unknown', on: 'good', required: 'good' } satisfies Record<string, Tone>;

/** `mfa_level` alone misleads: the settings may require MFA, and an admin may have reset the authenticator. */
function stateOf(profile: Profile): keyof typeof TONES {
  if (!profile.mfa_enabled) return 'off';
  if (!profile.is_otp_secret_key_bound) return 'notSetUp';
  return profile.mfa_force_enabled ? 'required' : 'on';
}

export function MfaValue({ row }: FormatterProps<Profile>): ReactNode {
  const t = useText();
  const state = stateOf(row);
  return <Status tone={TONES[state]}>{t(`personal:mfa.${state}`)}</Status>;
}

export function mfaCommand(profile: Profile, { t }: Tools): Command {
  const state = stateOf(profile);
  return {
    id: 'mfa',
    title: t(state === 'on' || state === 'required' ? 'personal:mfa.turnOff' : 'personal:mfa'),
    blocked: state === 'required' ? t('personal:blocked.mfaForced') : undefined,
    run: () => window.location.assign(SERVER_PAGES.mfa),
  };
}
