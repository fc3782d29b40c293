import { lookup, type LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { isIpAddress, matchesAddress } from '@contract/addresses';

const outside = (host: string): Error => new Error(`${host} lies outside the addresses that --dial-only allows`);

/**
 * The `lookup` option for an outgoing connection to `host`. It hands the socket only allowed addresses, so a name
 * that later resolves elsewhere gains nothing. Node skips it for a literal address, which is checked here at once.
 */
export function confinedLookup(host: string, allowed: readonly string[]): LookupFunction {
  const literal = host.replace(/^\[|\]$/g, '');
  if (isIpAddress(literal) && !matchesAddress(allowed, literal)) throw outside(host);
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
