import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

/** Shorter than the time that service managers and container runtimes usually allow. */
const GRACE = 25_000;
const SWEEP_INTERVAL = 50;

/** On SIGTERM or SIGINT, takes no new request and finishes the open ones. The same signal again ends it at once. */
export function stopOnSignal(server: FastifyInstance): void {
  const sockets = new Set<Socket>();
  // Under TLS the handshake counts as read on the outer socket, so only the inner one shows that nothing was asked.
  for (const event of ['connection', 'secureConnection'])
    server.server.on(event, (socket: Socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  const stop = (): void => {
    const deadline = Date.now() + GRACE;
    // Node would wait for kept-alive connections, and for those that a browser opened in advance.
    setInterval(() => {
      server.server.closeIdleConnections();
      for (const socket of sockets) if (socket.bytesRead === 0 || Date.now() > deadline) socket.destroy();
    }, SWEEP_INTERVAL).unref();
    void server.close();
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, stop);
  process.on('uncaughtException', (error) => {
    server.log.fatal({ err: error }, 'stopping after an unexpected failure');
    process.exit(1);
  });
}

const INTERRUPTIONS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Lets a task remove its unfinished files before a signal ends the process. */
export async function interruptibly<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const interrupt = (name: NodeJS.Signals): void => {
    received = name;
    controller.abort();
  };
  for (const name of INTERRUPTIONS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of INTERRUPTIONS) process.off(name, interrupt);
    if (received) process.kill(process.pid, received);
  }
}
