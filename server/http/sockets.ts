import type { WebSocket } from 'ws';
import type { Json } from '@contract/api/json';
import type { Request, Services } from '../engine/requests/context';
import { Refusal } from '../engine/requests/errors';
import type { Connection, Route } from '../engine/requests/route';
import { admit } from './pipeline';

export const LARGEST_FRAME = 1024 * 1024;

/** How long a socket can outlive its caller's sign-in or role. The pings also keep proxies from closing it. */
const RECHECK_INTERVAL = 10_000;

const CLOSE = { unreadable: 1007, refused: 1008, failed: 1011 };

/** A page that is left or reloaded, and a connection that broke. */
const LOSSES = [1001, 1006];

function parseFrame(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Hands an admitted socket to its route, and closes it when the caller is no longer admitted. */
export function openSocket(route: Route, socket: WebSocket, services: Services, request: Request): void {
  const closed = new AbortController();
  let isDismissed = false;
  let wasLost = false;
  const dismiss = (code?: number): void => {
    isDismissed = true;
    socket.close(code);
  };
  const guarded = (work: () => unknown): void =>
    services.background.run(async () => {
      try {
        await work();
      } catch (error) {
        dismiss(error instanceof Refusal ? CLOSE.refused : CLOSE.failed);
        if (!(error instanceof Refusal)) throw error;
      }
    });
  const admitNow = (): ReturnType<typeof admit> => admit(route, services, { ...request, time: services.clock() });
  const timer = setInterval(() => {
    socket.ping();
    guarded(admitNow);
  }, RECHECK_INTERVAL);
  // The library closes a socket that breaks its rules, such as with too large a frame.
  socket.on('error', ({ code }: NodeJS.ErrnoException) => (isDismissed ||= code?.startsWith('WS_ERR') === true));
  socket.on('close', (code) => {
    wasLost = !isDismissed && LOSSES.includes(code);
    clearInterval(timer);
    closed.abort();
  });
  const connection: Connection = {
    closed: closed.signal,
    get wasLost() {
      return wasLost;
    },
    get backlog() {
      return socket.bufferedAmount;
    },
    send: (message) => socket.send(JSON.stringify(message)),
    close: () => dismiss(),
    onMessage: (listener) =>
      void socket.on('message', (data: Buffer) => {
        const message = parseFrame(data.toString());
        if (message === undefined) dismiss(CLOSE.unreadable);
        else guarded(() => listener(message));
      }),
  };
  guarded(() => route.open?.(connection, admitNow()));
}
