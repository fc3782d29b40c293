import type { Certificate } from '../../adapters/tlsPeers';
import type { Context } from '../../engine/requests/context';
import { defineWrite } from '../../engine/work/writes';
import { addressOf, type Cause, type Endpoint, HostFailure } from './failure';
import { NO_OFFER, NO_TLS, pinnedKey, TLS_PINNED, TLS_VOUCHED } from './hostKeys';
import { noteOffer } from './keyAlert';

/** A database or a directory, as it answers before any secret has been sent. */
export interface Peer {
  service: 'database' | 'directory';
  endpoint: Endpoint;
  /** Undefined where it offers no TLS. */
  certificate: Certificate | undefined;
  endsOnLoopback: boolean;
}

/** Pins what is seen first, and keeps whatever is refused for an admin to look at. */
function objectionTo(context: Context, { service, endpoint, certificate, endsOnLoopback }: Peer): Cause | undefined {
  const records = context.records('hostKeys');
  const pinned = pinnedKey(context, endpoint, service);
  if (!certificate) {
    if (!pinned) return endsOnLoopback ? undefined : 'noTls';
    noteOffer(context, pinned, NO_TLS, '');
    return 'tlsDropped';
  }
  const { fingerprint, isVouched } = certificate;
  const key_type = isVouched ? TLS_VOUCHED : TLS_PINNED;
  if (!pinned) {
    const { host: address, port, domain } = endpoint;
    records.insert({ service, address, port, domain, key_type, fingerprint });
    return undefined;
  }
  const isSame = pinned.key_type === key_type && pinned.fingerprint === fingerprint;
  if (!isSame && !isVouched) {
    noteOffer(context, pinned, key_type, fingerprint);
    return pinned.key_type === TLS_VOUCHED ? 'notVouched' : 'certificateChanged';
  }
  // A certificate on offer stays listed while the trusted one answers too, as the two may be different machines.
  if (!isSame || pinned.offered_type === NO_TLS) records.set(pinned, { key_type, fingerprint, ...NO_OFFER });
  return undefined;
}

/**
 * Throws unless secrets may go to this peer. Without TLS none may leave the machine, not even as a hash: together with
 * an overheard sign-in, the hash of either kind of database opens the account.
 */
export function admitPeer(context: Context, peer: Peer): void {
  const objection = context.transaction((later) => objectionTo(later, peer));
  if (objection) throw new HostFailure(context.t, objection, { address: addressOf(peer.endpoint) });
}

/** The same judgement for a caller on any thread: an SSH client's password is checked on the main one. */
export const judgePeer = defineWrite('judgePeer', objectionTo);
