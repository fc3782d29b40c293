import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { safeUrl } from '@contract/api/http';
import { Logo } from '@kit/ui/Logo';
import { useViewer } from '@store/hooks';
import mark from '../mark.svg';
import { Navigation } from './Navigation';
import { OrganisationSelector } from './OrganisationSelector';
import { canSwitchOrganisation } from './useShellCommands';

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    display: 'flex',
    flexDirection: 'column',
    gap: '8px',
    width: '220px',
    height: '100%',
    padding: '0 8px',
    boxSizing: 'border-box',
    borderRight: `1px solid ${tokens.colorNeutralStroke2}`,
    backgroundColor: tokens.colorNeutralBackground2,
  },
  closed: { width: '54px' },
  logo: {
    flexShrink: 0,
    display: 'flex',
    alignItems: 'center',
    gap: '10px',
    height: '48px',
    padding: '0 6px',
    color: tokens.colorNeutralForeground1,
    fontSize: tokens.fontSizeBase400,
    fontWeight: tokens.fontWeightSemibold,
    textDecorationLine: 'none',
  },
  mark: { width: '26px', height: '26px', objectFit: 'contain' },
  wordmark: { maxWidth: '100%', maxHeight: '34px' },
});

interface SidebarProps {
  isOpen: boolean;
  onOrganisation: (id: string) => void;
  onNavigate?: () => void;
}

export function Sidebar({ isOpen, onOrganisation, onNavigate }: SidebarProps): ReactNode {
  const styles = useStyles();
  const viewer = useViewer();
  const { LOGO_URLS: logos, LOGIN_TITLE: title } = viewer.settings;
  const wordmark = isOpen ? safeUrl(logos.logo_index) : undefined;
  const logo = wordmark ?? safeUrl(logos.logo_logout);
  return (
    <aside className={mergeClasses(styles.root, !isOpen && styles.closed)}>
      <Link to="/" className={styles.logo} aria-label={title || 'Gatehouse'} onClick={onNavigate}>
        {logo ? (
          <Logo className={wordmark ? styles.wordmark : styles.mark} src={logo} alt="" />
        ) : (
          <img className={styles.mark} src={mark} alt="" />
        )}
        {isOpen && !wordmark && 'Gatehouse'}
      </Link>
      {isOpen && canSwitchOrganisation(viewer) && (
        <OrganisationSelector
          onChoose={(id) => {
            onNavigate?.();
            onOrganisation(id);
          }}
        />
      )}
      <Navigation isOpen={isOpen} onNavigate={onNavigate} />
    </aside>
  );
}
