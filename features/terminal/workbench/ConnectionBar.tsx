import { Button, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect } from 'react';
import type { BrowserFrame } from '@contract/sessions/terminal';
import { useText } from '@kit/text/useText';
import { Status } from '@kit/values/basicFormatters';
import type { SocketState } from '../useSocket';
import { QuestionForm } from './QuestionForm';
import type { ConnectionProps, TabKind } from './tabs';

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    display: 'flex',
    alignItems: 'center',
    gap: '8px',
    minHeight: '28px',
    padding: '2px 12px',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    '& > button': { flexShrink: 0 },
  },
  state: { flex: 1, minWidth: 0, display: 'flex', alignItems: 'center', gap: '8px', overflowWrap: 'anywhere' },
});

interface ConnectionBarProps extends ConnectionProps {
  state: SocketState;
  send: (frame: BrowserFrame) => void;
  /** The other kind of tab, which it offers to open. */
  other: TabKind;
}

/** Says how the connection stands. While it is open, leaving the page asks first. */
export function ConnectionBar({
  state,
  send,
  isActive,
  other,
  target,
  login,
  choice,
  onReconnect,
  onOpen,
}: ConnectionBarProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const holdsShell = (state.type === 'ready' || state.type === 'resuming') && other === 'files';
  useEffect(() => {
    if (!holdsShell) return undefined;
    const ask = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', ask);
    return () => window.removeEventListener('beforeunload', ask);
  }, [holdsShell]);
  const account = `${login.username || choice.username}@${target.hostname}`;
  return (
    <div className={styles.root}>
      {state.type === 'question' && (
        <QuestionForm question={state} isActive={isActive} onAnswer={(text) => send({ type: 'answer', text })} />
      )}
      <span className={styles.state} role="status">
        {state.type !== 'ready' && state.type !== 'ended' && <Spinner size="extra-tiny" aria-hidden />}
        {(state.type === 'connecting' || state.type === 'question') && t('terminal:connecting', { account })}
        {state.type === 'resuming' && t('terminal:resuming')}
        {state.type === 'ready' && <Status tone="good">{t('terminal:connected', { account })}</Status>}
        {state.type === 'waiting' && state.message}
        {state.type === 'ended' && <Status tone="off">{state.message}</Status>}
      </span>
      {state.type === 'ended' ? (
        <Button size="small" appearance="primary" onClick={onReconnect}>
          {t('terminal:reconnect')}
        </Button>
      ) : (
        <Button size="small" appearance="subtle" onClick={() => onOpen(other)}>
          {t(`terminal:open.${other}`)}
        </Button>
      )}
    </div>
  );
}
