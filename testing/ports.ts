import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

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

/** Stands before another loopback port, to count its connections and to break them. */
export async function startRelay(port: number) {
  const open = new Set<Socket>();
  let total = 0;
  const listener = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    total += 1;
    open.add(near);
    near.on('error', () => undefined).on('close', () => open.delete(near) && far.destroy());
    far.on('error', () => near.destroy());
    near.pipe(far).pipe(near);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  return { port: (listener.address() as AddressInfo).port, open, total: () => total, stop: () => listener.close() };
}

/** A loopback port that nothing listens on. */
export async function freePort() {
  const { port, stop } = await startSilentHost();
  await stop();
  return port;
}
