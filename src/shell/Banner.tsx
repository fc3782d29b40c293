import { makeStyles, MessageBar, MessageBarBody } from '@fluentui/react-components';
import type { ReactNode } from 'react';

const useStyles = makeStyles({ banner: { flexShrink: 0 } });

export default function Banner({ intent, children }: { intent: 'warning' | 'error'; children: ReactNode }): ReactNode {
  return (
    <MessageBar className={useStyles().banner} shape="square" intent={intent}>
      <MessageBarBody>{children}</MessageBarBody>
    </MessageBar>
  );
}
