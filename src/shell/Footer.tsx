import { makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { API_VERSION } from '@contract/api/http';
import { isLicensed } from '@contract/settings/publicSettings';
import { VERSION } from '@contract/api/version';
import { useText } from '@kit/text/useText';
import { PHONE } from '@kit/ui/layout';
import { useAppDispatch, useAppSelector, useViewer } from '@store/hooks';
import { preferencesChanged } from '@store/preferences';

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
  zone: {
    marginLeft: 'auto',
    padding: 0,
    border: 'none',
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
    textDecorationLine: 'underline',
    textDecorationStyle: 'dotted',
    cursor: 'pointer',
  },
});

export function Footer(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { settings } = useViewer();
  const dispatch = useAppDispatch();
  const isUtc = useAppSelector(({ preferences }) => preferences.isUtc);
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
      <button
        type="button"
        className={styles.zone}
        title={t(isUtc ? 'zone.local' : 'zone.utc')}
        onClick={() => dispatch(preferencesChanged({ isUtc: !isUtc }))}
      >
        {t('footer.zone', { zone: isUtc ? 'UTC' : Intl.DateTimeFormat().resolvedOptions().timeZone })}
      </button>
    </footer>
  );
}
