import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { Duplex } from 'node:stream';
import type { ClientChannel } from 'ssh2';
import { confinedLookup, isLoopback } from '../../adapters/dialling';
import type { Context } from '../../engine/requests/context';
import { addressOf, CONNECT_SECONDS, type Endpoint, HostFailure, within } from './failure';
import type { GatewayLease } from './sharedGateways';

/** The reason that SSH gives for a channel which the server's own rules forbid. */
const ADMINISTRATIVELY_PROHIBITED = 1;

export interface Line {
  stream: Duplex;
  /** Whether the part of the way that no gateway's SSH covers stays within one machine. */
  endsOnLoopback: boolean;
}

/** Waits for a stream to open, and words the network's reason where it does not. */
async function opened<Stream>(
  open: () => Promise<Stream>,
  { t }: Context,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Stream> {
  const address = addressOf(endpoint);
  const attempt = open().catch(({ code, message, reason }: NodeJS.ErrnoException & { reason?: unknown }) => {
    if (reason === ADMINISTRATIVELY_PROHIBITED) throw new HostFailure(t, 'noForwarding', { address });
    const isRefused = code === 'ECONNREFUSED' || /connection refused/i.test(message);
    throw new HostFailure(t, isRefused ? 'refused' : 'unreachable', { address, cause: message || String(code) });
  });
  return within(attempt, signal, CONNECT_SECONDS, () => new HostFailure(t, 'silent', { address }));
}

export async function dialDirectly(context: Context, endpoint: Endpoint, signal: AbortSignal): Promise<Line> {
  const { host, port } = endpoint;
  let socket: Socket | undefined;
  const open = async (): Promise<Line> => {
    socket = connect({ host, port, noDelay: true, lookup: confinedLookup(host, context.services.dialOnly) });
    // Whoever takes the socket learns of a later error by its closing.
    await once(
      socket.on('error', () => undefined),
      'connect',
    );
    return { stream: socket, endsOnLoopback: isLoopback(socket.remoteAddress ?? '') };
  };
  return opened(open, context, endpoint, signal).catch((error: unknown) => {
    socket?.destroy();
    throw error;
  });
}

/** `--dial-only` also binds what a gateway is asked to reach, so under it a name is resolved here. */
async function allowedTarget(host: string, allowed: readonly string[]): Promise<string> {
  if (allowed.includes('*')) return host;
  const lookup = confinedLookup(host, allowed);
  if (isIP(host)) return host;
  return new Promise((resolve, reject) =>
    lookup(host, {}, (error, address) => (error ? reject(error) : resolve(address as string))),
  );
}

/** A channel closes only when the far end agrees. This stream closes when told to, and then lets the gateway go. */
function streamOver(channel: ClientChannel, lease: GatewayLease): Duplex {
  const drop = (): void => void stream.destroy();
  const stream = new Duplex({
    allowHalfOpen: false,
    read: () => void channel.resume(),
    write: (chunk: Buffer, _, done) => void channel.write(chunk, done),
    destroy(error, done) {
      channel.removeAllListeners('data').resume().close();
      lease.client.off('close', drop);
      lease.release();
      done(error);
    },
  });
  channel.on('data', (chunk: Buffer) => stream.push(chunk) || channel.pause());
  channel.on('end', () => stream.push(null)).on('error', (error: Error) => stream.destroy(error));
  lease.client.once('close', drop);
  return stream.on('error', () => undefined);
}

/** The lease ends with the stream, or at once on a failure. */
export async function forward(
  lease: GatewayLease,
  context: Context,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Line> {
  let isGivenUp = false;
  const open = async (): Promise<Line> => {
    const target = await allowedTarget(endpoint.host, context.services.dialOnly);
    const channel = await new Promise<ClientChannel>((resolve, reject) =>
      lease.client.forwardOut('127.0.0.1', 0, target, endpoint.port, (error, opening) =>
        error ? reject(error) : resolve(opening),
      ),
    );
    const stream = streamOver(channel, lease);
    // The gateway's connection stays for others, and would keep a channel that came too late.
    if (isGivenUp) stream.destroy();
    // Only the gateway knows where any other name leads.
    return { stream, endsOnLoopback: isLoopback(target) || target.toLowerCase() === 'localhost' };
  };
  return opened(open, context, endpoint, signal).catch((error: unknown) => {
    isGivenUp = true;
    lease.release();
    throw error;
  });
}
