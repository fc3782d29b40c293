import type { ReactNode } from 'react';
import type { UserRow } from '@contract/endpoints/identity';
import { Highlights } from '@kit/detail/Highlights';
import type { ShownRecord } from '@kit/detail/record';
import { useText } from '@kit/text/useText';
import { PlainText, Status, type Tone } from '@kit/values/basicFormatters';
import { RelativeTime } from '@kit/values/RelativeTime';
import { useTitleOf } from '@kit/values/useTitleOf';
import { type MfaState, mfaStateOf } from './mfaState';

const ACCOUNT_TONES = { active: 'good', inactive: 'off', expired: 'off', lockedOut: 'bad' } as const;

const MFA_TONES: Record<MfaState, Tone> = { on: 'good', notEnrolled: 'warning', off: 'off', unknown: 'unknown' };

function accountStateOf(user: UserRow): keyof typeof ACCOUNT_TONES {
  if (!user.is_active) return 'inactive';
  if (user.is_expired) return 'expired';
  return user.login_blocked ? 'lockedOut' : 'active';
}

function LastSignIn({ time }: { time: UserRow['last_login'] }): ReactNode {
  const t = useText();
  if (time === undefined) return <Status tone="unknown">{t('users:status.unknown')}</Status>;
  return time ? <RelativeTime time={time} /> : t('users:status.never');
}

export default function UserStatus({ source, record: user, fields }: ShownRecord<UserRow>): ReactNode {
  const t = useText();
  const titleOf = useTitleOf(source.resource, fields);
  const account = accountStateOf(user);
  const mfa = mfaStateOf(user);
  const items = [
    { label: t('detail.status'), value: <Status tone={ACCOUNT_TONES[account]}>{t(`users:status.${account}`)}</Status> },
    { label: titleOf({ field: 'last_login' }), value: <LastSignIn time={user.last_login} /> },
    {
      label: titleOf({ field: 'mfa_level' }),
      value: <Status tone={MFA_TONES[mfa]}>{t(`users:status.${mfa}`)}</Status>,
      note: user.mfa_force_enabled && t('users:status.required'),
    },
    { label: titleOf({ field: 'total_role_display' }), value: <PlainText text={user.total_role_display} /> },
  ];
  return <Highlights items={items} />;
}
