import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import ssh2, { type Algorithms, type Connection } from 'ssh2';
import { disconnectSaying, requirePacketSize } from '../../adapters/sshWords';
import { translator } from '../../engine/requests/texts';
import type { Limits } from './limits';

/** Large Diffie-Hellman groups and compression would let any client keep the main thread busy. */
const ALGORITHMS: Algorithms = {
  kex: [
    'curve25519-sha256',
    'curve25519-sha256@libssh.org',
    'ecdh-sha2-nistp256',
    'ecdh-sha2-nistp384',
    'ecdh-sha2-nistp521',
  ],
  hmac: ['hmac-sha2-256-etm@openssh.com', 'hmac-sha2-512-etm@openssh.com', 'hmac-sha2-256', 'hmac-sha2-512'],
  compress: ['none'],
};

/** How long a client has to read why it is disconnected, before its socket is dropped. */
const PARTING_TIME = 2000;

const SMALLEST_PACKET = 1024;

/** One SSH connection, on a socket or inside a jump's channel. */
export interface Transport {
  connection: Connection;
  /** What the client calls itself, such as `OpenSSH_9.2p1`. */
  software: string;
  closed: AbortSignal;
  /** For a client that has proved who it is, and waits for a reviewer. */
  stopClock(): void;
  end(words: string): void;
}

export interface TransportSettings {
  hostKey: string;
  limits: Limits;
}

/** Speaks SSH on a stream, and drops a client that takes too long or sends too much before it has signed in. */
export function openTransport(
  stream: Duplex,
  { hostKey, limits }: TransportSettings,
  onGreeted: (transport: Transport) => void,
  outerClosed?: AbortSignal,
): AbortSignal {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const drop = (): void => {
    closing.abort();
    stream.destroy();
  };
  const dropSoon = (): void => {
    closing.abort();
    setTimeout(drop, PARTING_TIME).unref();
  };
  let onLate = drop;
  const deadline = setTimeout(() => onLate(), limits.timeToSignIn);
  const stopClock = (): void => clearTimeout(deadline);
  let allowance = limits.bytesToSignIn;
  const countBytes = ({ length }: Buffer): void => {
    allowance -= length;
    // The answers to a client that asks and never reads would fill the memory.
    if (allowance < 0 || stream.writableLength > limits.unreadBytes) drop();
  };
  // A server for each stream, as the library does not say which stream a connection came on.
  const server = new ssh2.Server({ hostKeys: [hostKey], algorithms: ALGORITHMS, ident: 'Gatehouse' });
  server.on('connection', (connection, { header }) => {
    const end = (words: string): void => {
      if (closing.signal.aborted) return;
      disconnectSaying(connection, words);
      dropSoon();
    };
    requirePacketSize(connection, SMALLEST_PACKET, () => end(translator('en')('ssh.smallPackets')));
    connection
      .on('error', dropSoon)
      .once('handshake', () => (onLate = () => end(translator('en')('ssh.tooSlow'))))
      .once('ready', () => {
        stopClock();
        allowance = Infinity;
      });
    onGreeted({ connection, software: header.versions.software, closed: closing.signal, stopClock, end });
  });
  server.injectSocket(stream as Socket);
  // The library only half closes after a client's fault, and a client that stays would keep its place.
  stream.on('data', countBytes).once('finish', dropSoon).once('end', drop).once('close', drop);
  closing.signal.addEventListener('abort', stopClock);
  outerClosed?.addEventListener('abort', () => closing.abort(), { signal: closing.signal });
  return closing.signal;
}
