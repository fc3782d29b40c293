import { makeStyles, MessageBar, MessageBarBody } from '@fluentui/react-components';
import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import { parseWireTime } from '@contract/time/datetime';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import type { Viewer } from '@store/viewer';

const WARNING_DAYS = 5;

const useStyles = makeStyles({ banner: { flexShrink: 0 } });

/** In calendar days. Undefined for a password that another system manages. */
function daysUntilPasswordExpires(
  { profile, settings }: Pick<Viewer, 'profile' | 'settings'>,
  now: DateTime,
): number | undefined {
  const changed = profile.source === 'local' ? parseWireTime(profile.date_password_last_updated ?? '') : undefined;
  return (
    changed &&
    settings.SECURITY_PASSWORD_EXPIRATION_TIME -
      Math.round(now.startOf('day').diff(changed.startOf('day'), 'days').days)
  );
}

export function PasswordBanner(): ReactNode {
  const styles = useStyles();
  const { viewer, catalogue, t } = useTools();
  const days = daysUntilPasswordExpires(viewer, DateTime.now());
  if (days === undefined || days > WARNING_DAYS) return null;
  return (
    <MessageBar className={styles.banner} shape="square" intent={days > 0 ? 'warning' : 'error'}>
      <MessageBarBody>
        {days > 0 ? t('password.expires', { count: days }) : t('password.expired')}{' '}
        <TextLink to={catalogue.linkToPage('profile', { activeTab: 'PasswordUpdate' })}>
          {t('password.change')}
        </TextLink>
      </MessageBarBody>
    </MessageBar>
  );
}
