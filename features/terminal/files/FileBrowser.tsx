import { makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useSocket } from '../useSocket';
import { ConnectionBar } from '../workbench/ConnectionBar';
import type { ConnectionProps } from '../workbench/tabs';
import { Folder } from './Folder';

const useStyles = makeStyles({ content: { flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column' } });

/** The socket keeps the SFTP connection open, and says why it ends. */
export function FileBrowser(props: ConnectionProps): ReactNode {
  const styles = useStyles();
  const { target, login, choice, isActive } = props;
  const [state, send] = useSocket(
    { operation: 'filesSocket', parameters: { asset: target.id } },
    { start: () => ({ type: 'start', ...choice }) },
  );
  return (
    <>
      <div className={styles.content}>
        {state.type === 'ready' && (
          <Folder connection={state.id} root={state.root ?? '/'} login={login} isActive={isActive} />
        )}
      </div>
      <ConnectionBar {...props} state={state} send={send} other="shell" />
    </>
  );
}
