import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Takes connections on loopback and never says a word. */
export async function startSilentHost() {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => sockets.add(socket.on('error', () => undefined))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    connections: () => sockets.size,
    async stop() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}

/** Stands before another loopback port, to count its connections, hear what is sent, break them, or lead them elsewhere. */
export async function startRelay(port: number) {
  const open = new Set<Socket>();
  let total = 0;
  let heard = '';
  const listener = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    total += 1;
    open.add(near);
    near.on('error', () => undefined).on('close', () => open.delete(near) && far.destroy());
    far.on('error', () => near.destroy());
    near.on('data', (chunk) => (heard += chunk.toString('latin1')));
    near.pipe(far).pipe(near);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (listener.address() as AddressInfo).port,
    open,
    total: () => total,
    heard: () => heard,
    leadTo: (other: number) => void (port = other),
    stop: () => listener.close(),
  };
}

/** Stands before another loopback port, and hands its answers on `delay` milliseconds late. That can be changed. */
export async function startSlowRelay(port: number) {
  const listener = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    let sent: Promise<unknown> = Promise.resolve();
    const later = (work: () => unknown) => (sent = Promise.all([sent, sleep(relay.delay)]).then(work));
    near.on('error', () => undefined).on('close', () => far.destroy());
    far.on('error', () => undefined).on('close', () => later(() => near.destroy()));
    near.pipe(far).on('data', (chunk) => later(() => near.write(chunk)));
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const relay = { port: (listener.address() as AddressInfo).port, delay: 0, stop: () => listener.close() };
  return relay;
}

/** A loopback port that nothing listens on. */
export async function freePort() {
  const { port, stop } = await startSilentHost();
  await stop();
  return port;
}
