import { type OperationName, OPERATIONS } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import { isObject } from '@contract/api/json';
import { delayAfter } from './retry';

/** An open socket may wait through a whole night's outage, so it asks less often than a request does. */
const LONGEST_DELAY = 30_000;

export interface SocketAddress {
  operation: OperationName;
  parameters?: Parameters;
  /** It goes into the address, since a browser lets no socket carry a header. */
  organisation?: string;
}

export interface SocketListener<Frame> {
  /** Whether to come back after the connection is lost. Not where connecting starts something, such as a session. */
  reconnects?: boolean;
  onOpen?: () => void;
  onFrame: (frame: Frame) => void;
  /** `failures` counts the attempts in a row that brought no frame. It is 0 for a connection that had worked. */
  onLost?: (failures: number) => void;
}

export interface Socket<Frame> {
  /** While the socket is not open the frame is dropped, so that nothing typed reaches a later connection. */
  send: (frame: Frame) => void;
  /** For good. The listener hears nothing more. */
  close: () => void;
}

function frameIn({ data }: MessageEvent): unknown {
  try {
    return JSON.parse(String(data));
  } catch {
    return undefined;
  }
}

/** The one socket client. Frames are JSON objects in both directions, and anything else that arrives is ignored. */
export function openSocket<Received, Sent = never>(
  { operation, parameters, organisation }: SocketAddress,
  listener: SocketListener<Received>,
): Socket<Sent> {
  const path = buildUrl(OPERATIONS[operation].path, { ...parameters, oid: organisation });
  const closing = new AbortController();
  const { signal } = closing;
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  const connect = (): void => {
    clearTimeout(timer);
    const attempt = new WebSocket(window.location.origin.replace(/^http/, 'ws') + path);
    let hasSpoken = false;
    const receive = (event: MessageEvent): void => {
      const frame = frameIn(event);
      if (!isObject(frame)) return;
      hasSpoken = true;
      listener.onFrame(frame as Received);
    };
    const lose = (): void => {
      socket = undefined;
      failures = hasSpoken ? 0 : failures + 1;
      // The random part keeps every console from returning to a restarted server at the same instant.
      if (listener.reconnects)
        timer = setTimeout(connect, delayAfter(failures + 1, LONGEST_DELAY) * (1 + Math.random() / 2));
      listener.onLost?.(failures);
    };
    socket = attempt;
    attempt.addEventListener('open', () => (signal.aborted ? attempt.close() : listener.onOpen?.()));
    attempt.addEventListener('message', receive, { signal });
    attempt.addEventListener('close', lose, { signal });
  };

  connect();
  if (listener.reconnects) window.addEventListener('online', () => socket ?? connect(), { signal });
  return {
    send(frame) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
    },
    close() {
      closing.abort();
      clearTimeout(timer);
      // Closing it during the handshake would be logged as an error, so that waits until it opens.
      if (socket?.readyState === WebSocket.OPEN) socket.close();
    },
  };
}
