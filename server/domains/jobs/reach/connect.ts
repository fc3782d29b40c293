import { once } from 'node:events';
import { connect, isIP } from 'node:net';
import { Duplex } from 'node:stream';
import { sql } from 'kysely';
import type { Client, ClientChannel } from 'ssh2';
import { parseProtocolEntry } from '@contract/protocols';
import { confinedLookup } from '../../../adapters/dialling';
import type { Context } from '../../../engine/context';
import type { Stored } from '../../../engine/tables';
import { claimOfGateway } from '../../secrets/claims';
import { addressOf, CONNECT_SECONDS, type Endpoint, HostFailure, within } from './failure';
import { type Login, loginTo } from './logins';
import { signInOver } from './ssh';

/** Waits for a stream to open, and words the network's reason where it does not. */
async function opened<Stream>(
  open: () => Promise<Stream>,
  { t }: Context,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Stream> {
  const address = addressOf(endpoint);
  const attempt = open().catch(({ code, message }: NodeJS.ErrnoException) => {
    const isRefused = code === 'ECONNREFUSED' || /connection refused/i.test(message);
    throw new HostFailure(t, isRefused ? 'refused' : 'unreachable', { address, cause: message || String(code) });
  });
  return within(attempt, signal, CONNECT_SECONDS, () => new HostFailure(t, 'silent', { address }));
}

async function dialDirectly(context: Context, endpoint: Endpoint, signal: AbortSignal): Promise<Duplex> {
  const { host, port } = endpoint;
  let socket: Duplex | undefined;
  const open = async (): Promise<Duplex> => {
    socket = connect({ host, port, noDelay: true, lookup: confinedLookup(host, context.services.dialOnly) });
    // Whoever takes the socket learns of a later error by its closing.
    await once(
      socket.on('error', () => undefined),
      'connect',
    );
    return socket;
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

async function forward(gateway: Client, context: Context, endpoint: Endpoint, signal: AbortSignal): Promise<Duplex> {
  const open = async (): Promise<ClientChannel> => {
    const target = await allowedTarget(endpoint.host, context.services.dialOnly);
    return new Promise((resolve, reject) =>
      gateway.forwardOut('127.0.0.1', 0, target, endpoint.port, (error, channel) =>
        error ? reject(error) : resolve(channel),
      ),
    );
  };
  try {
    const channel = await opened(open, context, endpoint, signal);
    // A channel closes only when the far end agrees. This stream closes when told to, and takes the gateway with it.
    const stream = new Duplex({
      allowHalfOpen: false,
      read: () => void channel.resume(),
      write: (chunk: Buffer, _, done) => void channel.write(chunk, done),
      destroy(error, done) {
        gateway.end();
        done(error);
      },
    });
    channel.on('data', (chunk: Buffer) => stream.push(chunk) || channel.pause());
    channel.on('end', () => stream.push(null)).on('error', (error: Error) => stream.destroy(error));
    gateway.once('close', () => stream.destroy());
    return stream.on('error', () => undefined);
  } catch (error) {
    gateway.end();
    throw error;
  }
}

export async function connectToGateway(
  context: Context,
  gateway: Stored<'gateways'>,
  signal: AbortSignal,
  port = gateway.port,
): Promise<Client> {
  const home = context.within(gateway.org_id);
  const login = loginTo(home, claimOfGateway(gateway, home));
  return connectTo(home, { host: gateway.ip, port, domain: null }, login, signal);
}

/** Opens a stream through the first of the domain's active gateways that works, or directly where it has none. */
export async function dial(context: Context, endpoint: Endpoint, signal: AbortSignal): Promise<Duplex> {
  const { domain } = endpoint;
  const gateways = domain
    ? context.records('gateways').all({ domain, is_active: true }, { order: '-is_connective,name' })
    : [];
  let failure: HostFailure | undefined;
  for (const gateway of gateways) {
    const outcome = await connectToGateway(context, gateway, signal).catch((error: unknown) => {
      if (error instanceof HostFailure) return error;
      throw error;
    });
    const works = !(outcome instanceof HostFailure);
    if (works !== gateway.is_connective)
      context.transaction((later) => later.records('gateways').set(gateway, { is_connective: works }));
    if (works) return forward(outcome, context, endpoint, signal);
    failure ??= new HostFailure(context.t, 'gateway', { name: gateway.name, cause: outcome.message });
  }
  if (failure) throw failure;
  return dialDirectly(context, endpoint, signal);
}

async function connectTo(context: Context, endpoint: Endpoint, login: Login, signal: AbortSignal): Promise<Client> {
  if (!login.username || login.credentials.length === 0) throw new HostFailure(context.t, 'noSecret');
  return signInOver(await dial(context, endpoint, signal), context, endpoint, login, signal);
}

function sshPortOf({ protocols }: Stored<'assets'>): number | undefined {
  return protocols.map(parseProtocolEntry).find((entry) => entry?.name === 'ssh')?.port;
}

/** Whether the scripts that jobs send can run there. */
export const isUnixLike = (asset: Stored<'assets'>, context: Context): boolean =>
  sshPortOf(asset) !== undefined && context.lookup('platforms', asset.platform)?.base !== 'Windows';

/** The same, as a condition on `assets`. */
export const IS_UNIX_LIKE = sql`assets.protocols like '%"ssh/%'
  and assets.platform not in (select id from platforms where base = 'Windows')`;

/**
 * Signs in to an asset, outside any transaction. Rejects with a `HostFailure`. The caller ends the client; the signal
 * also does, for as long as it is open.
 */
export async function connectToAsset(
  context: Context,
  asset: Stored<'assets'>,
  login: Login,
  signal: AbortSignal,
): Promise<Client> {
  const port = sshPortOf(asset);
  if (!port) throw new HostFailure(context.t, 'needsCore');
  return connectTo(context.within(asset.org_id), { host: asset.ip, port, domain: asset.domain }, login, signal);
}
