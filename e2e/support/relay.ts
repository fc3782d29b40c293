import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A way to a server on loopback that can fail as a network does. Cookies do not go by port, so a sign-in holds. */
export async function startCuttableRelay(url: string) {
  const { hostname, port } = new URL(url);
  const open = new Set<Socket>();
  let isCut = false;
  const relay = createServer((near) => {
    if (isCut) return void near.destroy();
    const far = connect(Number(port), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      open.add(from);
      from.on('error', () => to.destroy()).pipe(to);
    }
  });
  await once(relay.listen(0, hostname), 'listening');
  const cut = () => {
    isCut = true;
    for (const socket of open) socket.destroy();
  };
  return {
    url: `http://${hostname}:${(relay.address() as AddressInfo).port}`,
    cut,
    mend: () => (isCut = false),
    stop() {
      cut();
      relay.close();
    },
  };
}
