import { OPERATIONS } from '@contract/endpoints';
import { isObject } from '@contract/api/json';

const FIRST_DELAY = 500;
const LONGEST_DELAY = 30_000;

interface Listener {
  /** `isFirst` marks the count that the page starts with. Any later one may follow something that was missed. */
  onCount(count: number, isFirst: boolean): void;
  /** Called once for each outage, when an attempt to connect has failed. */
  onOutage(): void;
}

function countIn(frame: unknown): number | undefined {
  try {
    const message: unknown = JSON.parse(String(frame));
    return isObject(message) && typeof message.unread_count === 'number' ? message.unread_count : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps the messages' socket open until the function that it returns is called. */
export function watchUnreadCount(listener: Listener): () => void {
  const address = window.location.origin.replace(/^http/, 'ws') + OPERATIONS.messageSocket.path;
  const stopped = new AbortController();
  const { signal } = stopped;
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;
  let isFirst = true;

  const connect = (): void => {
    clearTimeout(timer);
    let hasSpoken = false;
    const receive = ({ data }: MessageEvent): void => {
      const count = countIn(data);
      if (count === undefined) return;
      listener.onCount(count, isFirst);
      [hasSpoken, isFirst, failures] = [true, false, 0];
    };
    const retry = (): void => {
      socket = undefined;
      if (!hasSpoken) {
        [failures, isFirst] = [failures + 1, false];
        if (failures === 1) listener.onOutage();
      }
      // The random part keeps every console from returning to a restarted server at the same instant.
      timer = setTimeout(connect, Math.min(LONGEST_DELAY, FIRST_DELAY * 2 ** failures) * (1 + Math.random() / 2));
    };
    socket = new WebSocket(address);
    socket.addEventListener('message', receive, { signal });
    socket.addEventListener('close', retry, { signal });
  };

  connect();
  window.addEventListener('online', () => socket ?? connect(), { signal });
  return () => {
    stopped.abort();
    clearTimeout(timer);
    // Closing it during the handshake would be logged as an error.
    if (socket?.readyState === WebSocket.CONNECTING) socket.addEventListener('open', () => socket?.close());
    else socket?.close();
  };
}
