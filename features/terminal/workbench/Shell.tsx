import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { TerminalView, useTerminal } from '../TerminalView';
import { ConnectionBar } from './ConnectionBar';
import type { ConnectionProps } from './tabs';
import { useShellSocket } from './useShellSocket';

/** Well within the largest frame that the server takes, however the keys are encoded. */
const PARTS_OF_INPUT = /[^]{1,65536}/gu;

/** With nothing selected it interrupts, as usual. */
const isCopy = (event: KeyboardEvent): boolean => event.ctrlKey && !event.altKey && event.code === 'KeyC';

export function Shell(props: ConnectionProps): ReactNode {
  const { target, choice, isActive, session, onSession } = props;
  const terminal = useTerminal(true);
  const size = (): { columns: number; rows: number } => ({ columns: terminal.cols, rows: terminal.rows });
  const { state, send, isRestoring } = useShellSocket(terminal, { asset: target.id, choice, session });
  const report = useEffectEvent(onSession);
  useEffect(() => {
    if (state.type === 'ready') report(state.id);
    if (state.type === 'ended') report(undefined);
  }, [state]);
  const onKeys = useEffectEvent((keys: string) => {
    if (state.type !== 'ready' || isRestoring()) return;
    for (const [data] of keys.matchAll(PARTS_OF_INPUT)) send({ type: 'input', data });
  });
  const onResize = useEffectEvent(() => state.type === 'ready' && send({ type: 'resize', ...size() }));
  const isForHost = useEffectEvent((event: KeyboardEvent): boolean => {
    if (isCopy(event) && terminal.hasSelection()) {
      setTimeout(() => terminal.clearSelection());
      return false;
    }
    // Once it has ended, Tab leads on to the button that connects again.
    return state.type !== 'ended';
  });
  useEffect(() => {
    terminal.attachCustomKeyEventHandler((event) => isForHost(event));
    const listeners = [terminal.onData((keys) => onKeys(keys)), terminal.onResize(() => onResize())];
    return () => listeners.forEach((listener) => listener.dispose());
  }, [terminal]);
  const isAsking = state.type === 'question';
  useEffect(() => void (isActive && !isAsking && terminal.focus()), [isActive, isAsking, terminal]);
  return (
    <>
      <TerminalView terminal={terminal} />
      <ConnectionBar {...props} state={state} send={send} other="files" />
    </>
  );
}
