import { makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { API_VERSION } from '@contract/http';
import { isLicensed } from '@contract/publicSettings';
import { VERSION } from '@contract/version';
import { useText } from '@kit/text/useText';
import { PHONE } from '@kit/ui/layout';
import { useViewer } from '@store/hooks';

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    display: 'flex',
    flexWrap: 'wrap',
    columnGap: '16px',
    padding: '4px 24px',
    color: tokens.colorNeutralForeground3,
    fontSize: '11px',
    lineHeight: '16px',
    [PHONE]: { padding: '4px 12px' },
  },
  zone: { marginLeft: 'auto' },
});

export function Footer(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { settings } = useViewer();
  const [year] = useState(() => new Date().getFullYear());
  return (
    <footer className={styles.root}>
      <span>
        Gatehouse {VERSION} · API {API_VERSION}
      </span>
      {!isLicensed(settings) && (
        <span>
          {t(settings.GATEHOUSE ? 'footer.community' : 'footer.communityCore')} · {t('footer.copyright', { year })}
        </span>
      )}
      <span className={styles.zone}>
        {t('footer.zone', { zone: Intl.DateTimeFormat().resolvedOptions().timeZone })}
      </span>
    </footer>
  );
}
