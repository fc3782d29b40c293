import { makeStyles, OverlayDrawer } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useText } from '@kit/text/useText';

const useStyles = makeStyles({ drawer: { width: '220px' } });

interface MenuDrawerProps {
  isOpen: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Holds the sidebar on a phone. */
export default function MenuDrawer({ isOpen, onClose, children }: MenuDrawerProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  return (
    <OverlayDrawer className={styles.drawer} open={isOpen} aria-label={t('shell.menu')} onOpenChange={onClose}>
      {children}
    </OverlayDrawer>
  );
}
