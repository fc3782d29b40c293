import { type ReactNode, Suspense } from 'react';
import { dayNumberOf, instantOf } from '@kit/text/dates';
import { PartBoundary } from '@kit/ui/Boundary';
import { lazyPart } from '@kit/ui/lazyPart';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import type { Viewer } from '@store/viewer';

const WARNING_DAYS = 5;

const Banner = lazyPart(() => import('./Banner'));

/** In calendar days. Undefined for a password that another system manages. */
function daysUntilPasswordExpires({ profile, settings }: Viewer): number | undefined {
  const changed = profile.source === 'local' ? instantOf(profile.date_password_last_updated ?? '') : undefined;
  if (changed === undefined) return undefined;
  return settings.SECURITY_PASSWORD_EXPIRATION_TIME - (dayNumberOf(Date.now()) - dayNumberOf(changed));
}

export function PasswordBanner(): ReactNode {
  const { viewer, catalogue, t } = useTools();
  const days = daysUntilPasswordExpires(viewer);
  if (days === undefined || days > WARNING_DAYS) return null;
  return (
    <PartBoundary>
      <Suspense>
        <Banner intent={days > 0 ? 'warning' : 'error'}>
          {days > 0 ? t('password.expires', { count: days }) : t('password.expired')}{' '}
          <TextLink to={catalogue.linkToPage('profile', { activeTab: 'PasswordUpdate' })}>
            {t('password.change')}
          </TextLink>
        </Banner>
      </Suspense>
    </PartBoundary>
  );
}
