import net from 'node:net';

/** Connections still go to loopback, but say that they lead elsewhere. Returns the spy. */
export function seemBeyondLoopback() {
  const real = net.connect;
  return jest
    .spyOn(net, 'connect')
    .mockImplementation((options: any) =>
      Object.defineProperty(real(options), 'remoteAddress', { value: '192.0.2.25' }),
    );
}
