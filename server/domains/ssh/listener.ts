import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { networkOf, normaliseAddress } from '@contract/access/addresses';
import { readPrivateKey } from '../../adapters/sshKeys';
import type { Services } from '../../engine/requests/context';
import { asSystem, systemContext } from '../../engine/work/system';
import { SSH_URL } from '../signIn/signInLog';
import { hostKeyOf } from './hostKey';
import { LIMITS, type Limits, Tally } from './limits';
import { noteListener, type Presence } from './presence';
import { Reception } from './reception';
import { SignInDialogue } from './signIn/dialogue';
import { openTransport, type TransportSettings } from './transport';
import { inBothLanguages } from './words';

const MINUTE = 60_000;

/** It turns everybody away until `startListener`, and does not keep a process alive whose start has failed. */
export async function openPort(host: string, port: number): Promise<Server> {
  const server = createServer({ noDelay: true }, (socket) => socket.destroy()).unref();
  await once(server.listen({ host, port }), 'listening');
  return server;
}

/** Takes SSH clients on a port that is open already, until Gatehouse stops. It belongs on the main thread. */
export async function startListener(services: Services, server: Server, limits: Limits = LIMITS): Promise<Presence> {
  const { signal: stopped } = services.background;
  const hostKey = hostKeyOf(services);
  const settings: TransportSettings = { hostKey, limits };
  const reception = new Reception(settings);
  const strangers = new Tally();
  const failures = new Tally();
  const sockets = new Set<Socket>();

  const isCrowded = (network: string): boolean =>
    strangers.total >= limits.strangers ||
    strangers.of(network) >= limits.strangersOfAnAddress ||
    failures.of(network) >= limits.failuresOfAnAddress;

  function accept(socket: Socket): void {
    const address = normaliseAddress(socket.remoteAddress ?? '');
    const network = networkOf(address);
    if (isCrowded(network)) {
      // The protocol allows lines of text before the server's version.
      socket.on('error', () => undefined).write(`${inBothLanguages((t) => t('ssh.crowded'))}\r\n`);
      return socket.destroySoon();
    }
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    const known = new AbortController();
    socket.once('close', () => known.abort());
    strangers.add(network, known.signal);
    openTransport(socket, settings, (transport) => {
      const facts = { method: 'SSH', url: SSH_URL, address, headers: { 'user-agent': transport.software } };
      const context = asSystem(services, (now) => now, facts);
      new SignInDialogue(transport, context, limits, {
        failed: () => failures.add(network, AbortSignal.timeout(MINUTE)),
        refusalOf: (visitor) => reception.refusalOf(visitor),
        signedIn(visitor, name) {
          known.abort();
          reception.receive(transport, visitor, name);
        },
      }).listen();
    });
  }

  server.removeAllListeners('connection').on('connection', accept);
  // Such as running out of file descriptors, which must not end the process.
  server.on('error', (error) => services.background.onFailure(error));
  stopped.addEventListener('abort', () => {
    server.close();
    // After the sessions on them have said why they end.
    void services.background.settled().then(() => sockets.forEach((socket) => socket.destroy()));
  });
  const { publicKey = '', sha256 = '' } = readPrivateKey(hostKey) ?? {};
  const { address: host, port } = server.address() as AddressInfo;
  const presence = { host, port, hostKey: publicKey, fingerprint: sha256 };
  await noteListener(systemContext(services), presence);
  return presence;
}
