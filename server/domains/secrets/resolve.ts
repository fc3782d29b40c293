import type { Context } from '../../engine/requests/context';
import type { Claim } from './claims';
import { isOwn, isSameSecret, SECRET_KINDS, type SecretKind, type SecretValue, type SecretVersion } from './models';
import {
  confirmSecret,
  currentVersion,
  ensureAccount,
  findAccount,
  liveVersionsOf,
  storeSecret,
  versionsOf,
} from './store';

/** A secret that may open an account. */
export interface Candidate extends SecretValue {
  /** Absent for one of the claim's shared secrets. */
  version?: SecretVersion;
  /** For a shared secret: the id of the account's secret of that kind, which is tried before it. */
  after?: string;
}

function storedFor(context: Context, claim: Claim): SecretVersion[] {
  return [claim.account, claim.alias].flatMap((name) => {
    const account = name && findAccount(context, name);
    if (!account || (claim.purpose === 'personal' && account.purpose === 'service')) return [];
    return liveVersionsOf(context, account).filter(({ origin }) => origin !== 'shared');
  });
}

const candidateOf = (version: SecretVersion): Candidate => ({ ...version, version });

function leading(stored: readonly SecretVersion[], shared: readonly SecretValue[]): Candidate[] {
  return SECRET_KINDS.flatMap((kind) => {
    const current = stored.find((version) => version.kind === kind && version.state === 'current');
    return current ? candidateOf(current) : shared.filter((secret) => secret.kind === kind);
  });
}

/** The account's key and password, as the vault shows them. Where it has none of a kind, the shared one applies. */
export const secretsOf = (context: Context, claim: Claim): Candidate[] =>
  leading(storedFor(context, claim), claim.shared);

export const secretOf = (context: Context, claim: Claim, kind: SecretKind): Candidate | undefined =>
  secretsOf(context, claim).find((secret) => secret.kind === kind);

/**
 * All that a sign-in tries, in order. The shared secrets are the last resort, which opens a host that was set up anew,
 * or whose password was reset by hand.
 */
export function candidatesFor(context: Context, claim: Claim): Candidate[] {
  const stored = storedFor(context, claim);
  const first = leading(stored, claim.shared);
  if (stored.length === 0) return first;
  const lastResort = claim.shared.map((secret) => ({
    ...secret,
    after: first.find(({ kind }) => kind === secret.kind)?.version?.id,
  }));
  const all = [...first, ...stored.map(candidateOf), ...lastResort];
  return all.filter((candidate, index) => all.findIndex((other) => isSameSecret(other, candidate)) === index);
}

/** A secret that a push sets. `isSettled` says that a plan or an admin chose one of this kind for the account. */
export type Pushed = Candidate & { isSettled: boolean };

/** The account's own secrets where it has any, and otherwise the system user's. */
export function secretsToPush(context: Context, claim: Claim): Pushed[] {
  const stored = storedFor(context, claim);
  return SECRET_KINDS.flatMap((kind): Pushed[] => {
    const ofKind = stored.filter((version) => version.kind === kind);
    const own = ofKind.find((version) => version.state === 'current' && isOwn(version));
    if (own) return [{ ...candidateOf(own), isSettled: true }];
    const current = ofKind.find(({ state }) => state === 'current');
    const secret = claim.shared.find((each) => each.kind === kind) ?? (current && candidateOf(current));
    const account = findAccount(context, claim.account);
    const newest = account && liveVersionsOf(context, account).find((version) => version.kind === kind);
    // A change that was cut short may have reached the host.
    const isChanging = newest?.state === 'unconfirmed' && isOwn(newest);
    return secret ? [{ ...secret, isSettled: isChanging }] : [];
  });
}

/** Keeps a copy with the account, so that it outlives the system user and any edit of it. */
function keepShared(context: Context, claim: Claim, candidate: Candidate): void {
  const known = findAccount(context, claim.account);
  const current = known && currentVersion(context, known, candidate.kind);
  if (known && current) {
    const isCopy = current.origin === 'shared';
    // The machine has not refused this one: it was stored after the sign-in began.
    if (!isCopy && current.id !== candidate.after) return;
    if (isSameSecret(current, candidate)) return;
    // An account takes many keys, so those of two system users would replace each other for ever.
    const isSeenKey = (version: SecretVersion): boolean =>
      version.kind === 'private_key' && isSameSecret(version, candidate);
    if (isCopy && versionsOf(context, known).some(isSeenKey)) return;
    // Another machine may be answering at this address for a while, so the account's own secret is still tried.
    if (isOwn(current)) context.within(known.org_id).records('secretVersions').set(current, { state: 'unconfirmed' });
  }
  storeSecret(context, ensureAccount(context, claim.account), candidate, 'shared');
}

/** Learns from a sign-in that worked. */
export function noteSignIn(context: Context, claim: Claim, candidate: Candidate): void {
  const { version } = candidate;
  if (!version) keepShared(context, claim, candidate);
  else if (version.state === 'unconfirmed') confirmSecret(context, version);
  const account = findAccount(context, claim.account);
  if (account?.purpose === 'unknown' && claim.purpose !== 'unknown')
    ensureAccount(context, claim.account, { purpose: claim.purpose });
}

/** Before an account gets a secret of its own, the shared one that it had goes into its history. */
export function keepSharedBeforeChange(context: Context, claim: Claim, kind: SecretKind): void {
  const isUnknown = (findAccount(context, claim.account)?.purpose ?? 'unknown') === 'unknown';
  const account = ensureAccount(
    context,
    claim.account,
    isUnknown && claim.purpose !== 'unknown' ? { purpose: claim.purpose } : {},
  );
  const shared = claim.shared.find((secret) => secret.kind === kind);
  if (shared && !currentVersion(context, account, kind)) storeSecret(context, account, shared, 'shared');
}
