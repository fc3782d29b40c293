import type { Context } from '../../engine/requests/context';
import { JobFailure } from '../../engine/work/jobFailure';
import { HostFailure, REFUSALS } from '../hosts/failure';
import { type Credential, credentialOf } from '../hosts/logins';
import type { Claim } from '../secrets/claims';
import type { SecretValue } from '../secrets/models';
import { keepSharedBeforeChange, secretOf } from '../secrets/resolve';
import { addUnconfirmed, confirmSecret, discardUnconfirmed, ensureAccount } from '../secrets/store';

export interface SecretChange {
  claim: Claim;
  next: SecretValue;
  /** Tells the target. A failure of the kind `command` means that it said no, and `withheld` that it was not told. */
  apply(): Promise<unknown>;
  /** Signs in afresh, with nothing but this. */
  signIn(credential: Credential): Promise<unknown>;
}

async function failureOf(attempt: Promise<unknown>): Promise<HostFailure | undefined> {
  try {
    await attempt;
    return undefined;
  } catch (error) {
    if (error instanceof HostFailure) return error;
    throw error;
  }
}

/**
 * Stores the new secret beside the old one, changes it, and signs in with it. A secret is dropped only once the target
 * has shown that it is void, so an end at any line, by a crash or otherwise, leaves the working one stored.
 */
export async function changeSecret(context: Context, change: SecretChange): Promise<void> {
  const { claim, next } = change;
  const previous = secretOf(context, claim, next.kind);
  const pending = context.transaction((later) => {
    keepSharedBeforeChange(later, claim, next.kind);
    return addUnconfirmed(later, ensureAccount(later, claim.account), next);
  });
  const discard = (): void => context.transaction((later) => discardUnconfirmed(later, pending));
  const notApplied = await failureOf(change.apply());
  if (notApplied?.kind === 'withheld') {
    discard();
    throw notApplied;
  }
  const notAccepted = await failureOf(change.signIn(credentialOf(next)));
  if (!notAccepted) return context.transaction((later) => confirmSecret(later, pending));

  const isRefused = REFUSALS.includes(notAccepted.kind);
  if (isRefused && notApplied?.kind === 'command') {
    discard();
    throw notApplied;
  }
  if (isRefused && !notApplied) {
    // The old key is still in its place. So is the old password, if it still signs in.
    if (next.kind === 'private_key' || (previous && !(await failureOf(change.signIn(credentialOf(previous)))))) {
      discard();
      throw new JobFailure(context.t('plan.notInForce', { cause: notAccepted.message }));
    }
    // Changed, on a host that takes no password over SSH. The vault has to show what its console now wants.
    context.transaction((later) => {
      confirmSecret(later, pending);
      if (previous?.version)
        addUnconfirmed(later, ensureAccount(later, claim.account), previous, previous.version.origin);
    });
    throw new JobFailure(context.t('plan.unverified', { cause: notAccepted.message }));
  }
  throw new JobFailure(context.t('plan.unknown', { cause: (notApplied ?? notAccepted).message }));
}
