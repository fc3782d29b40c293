import { makeStyles, MessageBar, MessageBarBody } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { LICENCE_WARNING_DAYS, licenceDaysLeft } from '@contract/settings/licence';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { useOperation } from '@store/hooks';

const useStyles = makeStyles({ banner: { flexShrink: 0 } });

export default function LicenceBanner(): ReactNode {
  const styles = useStyles();
  const { viewer, catalogue, t } = useTools();
  const isConcerned = viewer.settings.XPACK_ENABLED && viewer.profile.role === 'Admin';
  const { data, loadedAt = 0 } = useOperation('licence', undefined, isConcerned);
  const licencePage = catalogue.linkToPage('settings', { activeTab: 'License' });
  const date = data?.date_expired ?? '';
  const days = licenceDaysLeft(date, loadedAt);
  if (days === undefined || days >= LICENCE_WARNING_DAYS) return null;
  return (
    <MessageBar className={styles.banner} shape="square" intent={days < 0 ? 'error' : 'warning'}>
      <MessageBarBody>
        {t(days < 0 ? 'settings:licence.expired' : 'settings:licence.expires', { date })}{' '}
        {licencePage && <TextLink to={licencePage}>{t('settings:licence.open')}</TextLink>}
      </MessageBarBody>
    </MessageBar>
  );
}
