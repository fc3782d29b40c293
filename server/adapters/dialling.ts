import { lookup, type LookupAddress } from 'node:dns';
import { once } from 'node:events';
import { connect, type LookupFunction, type Socket } from 'node:net';
import { isIpAddress, matchesAddress } from '@contract/access/addresses';

export const isLoopback = (address: string): boolean =>
  isIpAddress(address) && matchesAddress(['127.0.0.0/8', '::1'], address);

const outside = (host: string): Error => new Error(`${host} lies outside the addresses that --dial-only allows`);

/**
 * The `lookup` option for an outgoing connection to `host`. It hands the socket only allowed addresses, so a name
 * that later resolves elsewhere gains nothing. Node skips it for a literal address, which is checked here at once.
 */
export function confinedLookup(host: string, allowed: readonly string[]): LookupFunction {
  const literal = host.replace(/^\[|\]$/g, '');
  // With nothing allowed, not even the resolver needs to hear of the name.
  if (allowed.length === 0 || (isIpAddress(literal) && !matchesAddress(allowed, literal))) throw outside(host);
  return (name, options, done) => {
    lookup(name, { ...options, all: true }, (error, found: LookupAddress[] | undefined) => {
      const usable = found?.filter(({ address }) => matchesAddress(allowed, address)) ?? [];
      const [first] = usable;
      if (error || !first) done(error ?? outside(name), '');
      else if (options.all) done(null, usable);
      else done(null, first.address, first.family);
    });
  };
}

/** An open TCP connection to an allowed address. */
export async function dial(
  host: string,
  port: number,
  allowed: readonly string[],
  signal: AbortSignal,
  timeout: number,
): Promise<Socket> {
  const socket = connect({ host, port, lookup: confinedLookup(host, allowed) });
  const timer = setTimeout(() => socket.destroy(new Error(`${host}:${port} did not answer in time`)), timeout);
  try {
    await once(socket, 'connect', { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Why a connection failed. Node reports a name with several addresses as one error without a message. */
export function causeOf(error: unknown): string {
  const { errors, message, cause } = Object(error) as { errors?: unknown[]; message?: string; cause?: unknown };
  if (errors?.length) return errors.map(causeOf).join('; ');
  const inner = (Object(cause) as { message?: string }).message === undefined ? '' : causeOf(cause);
  return [message ?? String(error), inner].filter(Boolean).join(': ');
}
