import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { type OperationName, OPERATIONS } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import type { BrowserFrame, ServerFrame } from '@contract/sessions/terminal';
import { useText } from '@kit/text/useText';

export type SocketState = { type: 'connecting' } | Extract<ServerFrame, { type: 'waiting' | 'ready' | 'ended' }>;

interface SocketOptions {
  /** The first frame. */
  start?: () => BrowserFrame;
  onFrame?: (frame: ServerFrame) => void;
}

/** One connection for as long as the component is mounted. It never reconnects unasked, as that starts a new session. */
export function useSocket(
  operation: OperationName,
  parameters: Parameters,
  { start, onFrame }: SocketOptions,
): [state: SocketState, send: (frame: BrowserFrame) => void] {
  const t = useText();
  const path = buildUrl(OPERATIONS[operation].path, parameters);
  const [state, setState] = useState<SocketState>({ type: 'connecting' });
  const current = useRef<WebSocket>(undefined);
  const send = useCallback((frame: BrowserFrame | undefined) => {
    if (frame && current.current?.readyState === WebSocket.OPEN) current.current.send(JSON.stringify(frame));
  }, []);
  const onOpen = useEffectEvent(() => send(start?.()));
  const onMessage = useEffectEvent(({ data }: MessageEvent<string>) => {
    const frame = JSON.parse(data) as ServerFrame;
    if (frame.type !== 'output' && frame.type !== 'resize') setState(frame);
    onFrame?.(frame);
  });
  const onClose = useEffectEvent(() =>
    setState((last) => (last.type === 'ended' && last.message ? last : { type: 'ended', message: t('terminal:lost') })),
  );
  useEffect(() => {
    const socket = new WebSocket(window.location.origin.replace(/^http/, 'ws') + path);
    const listening = new AbortController();
    current.current = socket;
    socket.addEventListener('open', () => onOpen(), listening);
    socket.addEventListener('message', (event: MessageEvent<string>) => onMessage(event), listening);
    socket.addEventListener('close', () => onClose(), listening);
    return () => {
      listening.abort();
      socket.close();
    };
  }, [path]);
  return [state, send];
}
