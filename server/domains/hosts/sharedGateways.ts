import { createHash } from 'node:crypto';
import type { Client } from 'ssh2';
import type { Context, Services } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { claimOfGateway } from '../secrets/claims';
import { candidatesFor } from '../secrets/resolve';
import { type Endpoint, HostFailure, untilAborted, within } from './failure';
import { pinnedKey } from './hostKeys';

const ECHO_SECONDS = 3;

type Gateway = Stored<'gateways'>;

/** A share in a gateway's connection, which closes with the last one. */
export interface GatewayLease {
  client: Client;
  /** Only the first call counts. */
  release(): void;
}

interface Shared {
  /** Stands for the record and the secrets that it was opened with. */
  terms: string;
  /** The host key that was pinned when it had opened. */
  fingerprint?: string;
  state: 'opening' | 'open' | 'closed';
  opening: Promise<Client>;
  giveUp: AbortController;
  users: number;
}

/** By the gateway's id. A connection that has left it gets no further user, and serves those that it has. */
const pools = new WeakMap<Services, Map<string, Shared>>();

export const endpointOf = ({ ip, port }: Gateway): Endpoint => ({ host: ip, port, domain: null });

function termsOf(home: Context, gateway: Gateway): string {
  const secrets = candidatesFor(home, claimOfGateway(gateway, home)).map(({ value }) => value.reveal());
  const terms = [gateway.ip, gateway.port, gateway.username, gateway.domain, secrets];
  return createHash('sha256').update(JSON.stringify(terms)).digest('hex');
}

/** A firewall may have dropped the connection without a word. Any answer will do, so this asks to cancel nothing. */
async function answers(shared: Shared, client: Client, signal: AbortSignal): Promise<boolean> {
  try {
    const echo = new Promise((resolve) => client.unforwardIn('127.0.0.1', 0, resolve));
    await within(echo, signal, ECHO_SECONDS, () => new Error());
    return shared.state === 'open';
  } catch {
    return false;
  }
}

/**
 * Shares one connection among all who go through a gateway, since a stock sshd turns away some of more than ten
 * sign-ins at once. `connect` is called where there is none that can be used.
 */
export async function leaseGateway(
  context: Context,
  gateway: Gateway,
  signal: AbortSignal,
  connect: (signal: AbortSignal) => Promise<Client>,
): Promise<GatewayLease> {
  const home = context.within(gateway.org_id);
  const pool = pools.get(context.services) ?? new Map<string, Shared>();
  pools.set(context.services, pool);
  const terms = termsOf(home, gateway);
  const pinned = (): string | undefined => pinnedKey(home, endpointOf(gateway))?.fingerprint;
  const retire = (shared: Shared): void => {
    if (pool.get(gateway.id) === shared) pool.delete(gateway.id);
  };
  const open = (): Shared => {
    const giveUp = new AbortController();
    const opening = connect(giveUp.signal).then((client) => {
      fresh.state = 'open';
      fresh.fingerprint = pinned();
      // Each stream through it listens.
      return client.setMaxListeners(0).once('close', closed);
    });
    const fresh: Shared = { terms, state: 'opening', opening, giveUp, users: 0 };
    const closed = (): void => {
      fresh.state = 'closed';
      retire(fresh);
    };
    opening.catch(closed);
    pool.set(gateway.id, fresh);
    return fresh;
  };

  const known = pool.get(gateway.id);
  const isCurrent = known?.terms === terms && (known.state === 'opening' || known.fingerprint === pinned());
  const shared = isCurrent ? known : open();
  const wasOpen = shared.state === 'open';
  let isReleased = false;
  const release = (): void => {
    if (isReleased) return;
    isReleased = true;
    shared.users -= 1;
    if (shared.users > 0) return;
    retire(shared);
    if (shared.state === 'opening') shared.giveUp.abort();
    shared.opening.then((client) => client.end()).catch(() => undefined);
  };
  shared.users += 1;
  try {
    const client = await untilAborted(shared.opening, signal);
    if (!wasOpen || (await answers(shared, client, signal))) return { client, release };
    signal.throwIfAborted();
  } catch (error) {
    release();
    // Whoever began the sign-in may read another language.
    throw error instanceof HostFailure ? new HostFailure(context.t, error.kind, error.values) : error;
  }
  retire(shared);
  release();
  return leaseGateway(context, gateway, signal, connect);
}
