import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { HostCheck } from '@contract/endpoints/addHost';
import { useText } from '@kit/text/useText';

const useStyles = makeStyles({
  stack: { display: 'grid', gap: '10px' },
  code: {
    fontFamily: tokens.fontFamilyMonospace,
    fontSize: tokens.fontSizeBase200,
    overflowWrap: 'anywhere',
    userSelect: 'all',
  },
  fingerprint: {
    padding: '8px 10px',
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground3,
  },
  names: { margin: 0, paddingLeft: '20px', overflowWrap: 'anywhere' },
});

/** Where OpenSSH keeps a host key of this type. */
const keyFileOf = (type: string): string => `/etc/ssh/ssh_host_${/ed25519|ecdsa|rsa/.exec(type)?.[0] ?? 'dsa'}_key.pub`;

/** What somebody has to know before the host is sent a secret. */
export function KeyQuestion({ check }: { check: HostCheck }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { count, names } = check.inherited;
  return (
    <div className={styles.stack}>
      <div className={styles.fingerprint}>
        <code className={styles.code}>{check.fingerprint}</code>
      </div>
      {check.is_pinned ? (
        <div>{t('assets:addHost.isPinned')}</div>
      ) : (
        <>
          <div>{t('assets:addHost.compare')}</div>
          <code className={styles.code}>ssh-keygen -lf {keyFileOf(check.key_type)}</code>
          <div>{t('assets:addHost.willPin')}</div>
        </>
      )}
      {check.known_as !== null && <div>{t('assets:addHost.known', { name: check.known_as })}</div>}
      {count > 0 && (
        <div>
          {t('assets:addHost.inherited', { count })}
          <ul className={styles.names}>
            {names.map((name) => (
              <li key={name}>{name}</li>
            ))}
            {count > names.length && <li>{t('andMore', { count: count - names.length })}</li>}
          </ul>
        </div>
      )}
    </div>
  );
}
