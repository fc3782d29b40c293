import { MessageBar, MessageBarActions, MessageBarBody, makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';

const useStyles = makeStyles({ bar: { flexShrink: 0, minHeight: 'auto' }, text: { overflowWrap: 'anywhere' } });

interface NoticeProps {
  intent: 'error' | 'warning' | 'info' | 'success';
  actions?: ReactNode;
  children: ReactNode;
}

export function Notice({ intent, actions, children }: NoticeProps): ReactNode {
  const styles = useStyles();
  return (
    <MessageBar
      intent={intent}
      layout="multiline"
      role={intent === 'error' ? 'alert' : 'status'}
      className={styles.bar}
    >
      <MessageBarBody className={styles.text}>{children}</MessageBarBody>
      {actions && <MessageBarActions>{actions}</MessageBarActions>}
    </MessageBar>
  );
}
