import type { Terminal } from '@xterm/xterm';
import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { type BrowserFrame, type LoginChoice, RESUME_SECONDS, type ServerFrame } from '@contract/sessions/terminal';
import { useText } from '@kit/text/useText';
import { openSocket, type Socket } from '@store/socket';
import type { SocketState } from '../useSocket';

/** The server may have noticed the loss later than the page did. */
const PATIENCE = (RESUME_SECONDS + 60) * 1000;

interface ShellOptions {
  asset: string;
  choice: LoginChoice;
  /** The session to go on with, after a reload. */
  session?: string;
}

interface ShellSocket {
  state: SocketState;
  send: (frame: BrowserFrame) => void;
  /** While old output is drawn again, the terminal answers its queries again, and the host must not hear that. */
  isRestoring: () => boolean;
}

/** Joins a terminal to a shell for as long as the component is mounted, and finds it again after a lost connection. */
export function useShellSocket(terminal: Terminal, options: ShellOptions): ShellSocket {
  const t = useText();
  const [state, setState] = useState<SocketState>({ type: 'connecting' });
  const socket = useRef<Socket<BrowserFrame>>(undefined);
  const restoring = useRef(0);
  const send = useCallback((frame: BrowserFrame) => socket.current?.send(frame), []);
  const connect = useEffectEvent((): (() => void) => {
    const size = (): { columns: number; rows: number } => ({ columns: terminal.cols, rows: terminal.rows });
    let { session } = options;
    let received = 0;
    let giveUp: ReturnType<typeof setTimeout> | undefined;
    const close = (): void => {
      clearTimeout(giveUp);
      socket.current?.close();
    };
    const end = (message = ''): void => {
      close();
      setState({ type: 'ended', message: message || t('terminal:lost') });
    };
    const onFrame = (frame: ServerFrame): void => {
      if (frame.type === 'output') {
        const { length } = frame.data;
        const from = socket.current;
        received += length;
        terminal.write(frame.data, () => from?.send({ type: 'drawn', length }));
      } else if (frame.type === 'restored') {
        received = frame.position;
        restoring.current += 1;
        terminal.write(frame.data, () => (restoring.current -= 1));
      } else if (frame.type === 'ended') end(frame.message);
      else if (frame.type !== 'resize') setState(frame);
      if (frame.type !== 'ready') return;
      session = frame.id;
      clearTimeout(giveUp);
      giveUp = undefined;
      // The window may have changed while a reviewer was deciding, or the network was away.
      send({ type: 'resize', ...size() });
    };
    const onLost = (): void => {
      setState({ type: 'resuming' });
      giveUp ??= setTimeout(end, PATIENCE);
    };
    const resume = (id: string): void => {
      onLost();
      socket.current = openSocket<ServerFrame, BrowserFrame>(
        { operation: 'resumeSocket', parameters: { id } },
        { reconnects: true, onOpen: () => send({ type: 'resume', received }), onFrame, onLost },
      );
    };
    if (session) resume(session);
    else
      socket.current = openSocket<ServerFrame, BrowserFrame>(
        { operation: 'shellSocket', parameters: { asset: options.asset } },
        {
          onOpen: () => send({ type: 'start', ...options.choice, ...size() }),
          onFrame,
          onLost: () => (session ? resume(session) : end()),
        },
      );
    return close;
  });
  useEffect(() => connect(), []);
  return { state, send, isRestoring: () => restoring.current > 0 };
}
