import type { Context } from '../../engine/context';
import type { Values } from '../../engine/tables';
import type { Secret } from '../../storage/vault';
import { JobFailure } from '../jobs/queue/queue';
import { HostFailure } from '../jobs/reach/failure';
import type { Credential } from '../jobs/reach/logins';
import { confirmSecret } from '../jobs/reach/unconfirmedSecrets';

export interface SecretChange {
  account: Pick<Values<'unconfirmedSecrets'>, 'asset' | 'app' | 'username'>;
  next: { password: Secret } | { private_key: Secret };
  /** The password that is stored now, where a password is changed. */
  previous?: Secret | null;
  /** Tells the target. A failure of the kind `command` means that the target itself said no. */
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
  const { account, next, previous } = change;
  const pending = context.transaction((later) => later.records('unconfirmedSecrets').insert({ ...account, ...next }));
  const discard = (): unknown =>
    context.transaction((later) => later.records('unconfirmedSecrets').erase({ id: pending.id }));
  const notApplied = await failureOf(change.apply());
  const notAccepted = await failureOf(
    change.signIn('password' in next ? next : { key: next.private_key, passphrase: null }),
  );
  if (!notAccepted) return context.transaction((later) => confirmSecret(later, pending));

  const isRefused = notAccepted.kind === 'signIn';
  if (isRefused && notApplied?.kind === 'command') {
    discard();
    throw notApplied;
  }
  if (isRefused && !notApplied) {
    // The old key is still in its place. So is the old password, if it still signs in.
    if ('private_key' in next || (previous && !(await failureOf(change.signIn({ password: previous }))))) {
      discard();
      throw new JobFailure(context.t('plan.notInForce', { cause: notAccepted.message }));
    }
    // Changed, on a host that takes no password over SSH. The vault has to show what its console now wants.
    context.transaction((later) => {
      confirmSecret(later, pending);
      if (previous) later.records('unconfirmedSecrets').insert({ ...account, password: previous });
    });
    throw new JobFailure(context.t('plan.unverified', { cause: notAccepted.message }));
  }
  throw new JobFailure(context.t('plan.unknown', { cause: (notApplied ?? notAccepted).message }));
}
