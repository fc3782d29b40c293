import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { PanelLeftContractRegular } from '@fluentui/react-icons/svg/panel-left-contract';
import { PanelLeftExpandRegular } from '@fluentui/react-icons/svg/panel-left-expand';
import { createContext, type ReactNode, useState } from 'react';
import { CommandButton } from '../commands/CommandControls';
import { CommandScope } from '../commands/CommandScope';
import { useText } from '../text/useText';
import { PHONE, useIsPhone } from './layout';

const useStyles = makeStyles({
  root: {
    flex: 1,
    minHeight: 0,
    minWidth: 0,
    display: 'flex',
    gap: '12px',
    [PHONE]: { flexDirection: 'column', gap: '4px' },
  },
  side: { flexShrink: 0, display: 'flex', flexDirection: 'column', alignItems: 'flex-start' },
  open: {
    alignItems: 'stretch',
    width: 'clamp(210px, 20%, 340px)',
    paddingRight: '8px',
    borderRight: `1px solid ${tokens.colorNeutralStroke2}`,
    [PHONE]: { width: 'auto', height: '220px', padding: 0, borderRightStyle: 'none' },
  },
});

/** The button that hides the side, for the side to place in its own header. */
export const SideToggleContext = createContext<ReactNode>(null);

interface SplitViewProps {
  side?: ReactNode;
  /** For a side that has little to offer. On a phone it always starts closed. */
  startsClosed?: boolean;
  children: ReactNode;
}

export function SplitView({ side, startsClosed = false, children }: SplitViewProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const isPhone = useIsPhone();
  const [isOpen, setOpen] = useState(!isPhone && !startsClosed);
  if (!side) return children;
  const toggle = {
    id: 'side',
    title: t(isOpen ? 'tree.hide' : 'tree.show'),
    icon: isOpen ? <PanelLeftContractRegular /> : <PanelLeftExpandRegular />,
    run: () => setOpen(!isOpen),
  };
  const button = <CommandButton command={toggle} appearance="subtle" iconOnly={isOpen || !isPhone} />;
  return (
    <div className={styles.root}>
      <CommandScope title={t('tree.title')} rank="page" commands={[toggle]} />
      <div className={mergeClasses(styles.side, isOpen && styles.open)}>
        {isOpen ? <SideToggleContext value={button}>{side}</SideToggleContext> : button}
      </div>
      {children}
    </div>
  );
}
