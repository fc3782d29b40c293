import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { BrowserFrame, ServerFrame } from '@contract/sessions/terminal';
import { useText } from '@kit/text/useText';
import { openSocket, type Socket, type SocketAddress } from '@store/socket';

export type SocketState =
  | { type: 'connecting' }
  | { type: 'resuming' }
  | Extract<ServerFrame, { type: 'waiting' | 'question' | 'ready' | 'ended' }>;

interface SocketOptions {
  /** The first frame. */
  start?: () => BrowserFrame;
  onFrame?: (frame: ServerFrame) => void;
}

/**
 * One connection for as long as the component is mounted. It never reconnects unasked, as that starts a new session.
 * Its frames hold whatever is typed, passwords too, so they stay out of the store.
 */
export function useSocket(
  address: SocketAddress,
  { start, onFrame }: SocketOptions,
): [state: SocketState, send: (frame: BrowserFrame) => void] {
  const t = useText();
  const signature = JSON.stringify(address);
  const [state, setState] = useState<SocketState>({ type: 'connecting' });
  const current = useRef<Socket<BrowserFrame>>(undefined);
  const send = useCallback((frame: BrowserFrame) => current.current?.send(frame), []);
  const onOpen = useEffectEvent(() => start && send(start()));
  const onMessage = useEffectEvent((frame: ServerFrame) => {
    if (frame.type !== 'output' && frame.type !== 'restored' && frame.type !== 'resize') setState(frame);
    onFrame?.(frame);
  });
  const onClose = useEffectEvent(() =>
    setState((last) => (last.type === 'ended' && last.message ? last : { type: 'ended', message: t('terminal:lost') })),
  );
  useEffect(() => {
    const socket = openSocket<ServerFrame, BrowserFrame>(JSON.parse(signature) as SocketAddress, {
      onOpen: () => onOpen(),
      onFrame: (frame) => onMessage(frame),
      onLost: () => onClose(),
    });
    current.current = socket;
    return socket.close;
  }, [signature]);
  return [state, send];
}
