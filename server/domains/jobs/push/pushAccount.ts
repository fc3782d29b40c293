import { readPrivateKey } from '../../../adapters/sshKeys';
import type { Context } from '../../../engine/requests/context';
import type { Stored } from '../../../engine/models/tables';
import type { Claim } from '../../secrets/claims';
import { machineAccounts, type SecretValue } from '../../secrets/models';
import { secretsToPush } from '../../secrets/resolve';
import { ensureAccount, findAccount, logChange, storeSecret } from '../../secrets/store';
import type { Job } from '../queue/queue';
import { AccountScripts } from '../../hosts/accountScripts';
import { HostFailure } from '../../hosts/failure';
import { createOnHost, FIRST_PERSONAL_ID, isManaged, noteProvenance, userIdOn } from '../../hosts/hostAccounts';
import { adminLogin, claimFor } from '../../hosts/logins';
import type { Shell } from '../../hosts/shell';

/** Only `takeOver` changes an account that Gatehouse did not make. `automatic` also leaves an account's own secrets. */
export type PushMode = 'automatic' | 'asked' | 'takeOver';

export interface Push {
  job: Job;
  asset: Stored<'assets'>;
  systemUser: Stored<'systemUsers'>;
  mode: PushMode;
}

/** A person's account and a named system user's are two things, also where Gatehouse made one and they share a name. */
function mayChange(context: Context, { account: name, purpose }: Claim): boolean {
  const account = findAccount(context, name);
  const purposes = [purpose, account?.purpose];
  return isManaged(context, account, name.machine) && !(purposes.includes('personal') && purposes.includes('service'));
}

function takeOver(context: Context, claim: Claim): void {
  const account = noteProvenance(context, claim.account, 'takenOver');
  const wording = (provenance: typeof account.provenance): string =>
    machineAccounts.fields.provenance?.display?.(provenance, context) ?? provenance;
  logChange(context, account, { provenance: { old: wording('found'), new: wording('takenOver') } });
}

function scriptFor({ kind, value, passphrase }: SecretValue, scripts: AccountScripts, { t }: Context): string {
  if (kind === 'password') return scripts.setPassword(value.reveal());
  const publicKey = readPrivateKey(value.reveal(), passphrase?.reveal())?.publicKey;
  if (!publicKey) throw new HostFailure(t, 'noSecret');
  return scripts.addKey(publicKey);
}

export async function pushAccount(
  { job, asset, systemUser, mode }: Push,
  shell: Shell,
  username: string,
): Promise<void> {
  const { context } = job;
  const scripts = new AccountScripts(username, context.t);
  const isDynamic = systemUser.username_same_with_user;
  const claim = claimFor(context, asset, systemUser, username);
  const userId = await userIdOn(shell, scripts);
  const exists = userId !== undefined;
  // Overwriting these would lock this server out, or hand a service's account to whoever shares its name.
  if (username === adminLogin(context, asset).username || (exists && userId < (isDynamic ? FIRST_PERSONAL_ID : 1)))
    throw new HostFailure(context.t, 'protected', { username });
  const isForeign = exists && !mayChange(context, claim);
  if (isForeign && mode !== 'takeOver') throw new HostFailure(context.t, 'foreign', { username });
  if (secretsToPush(context, claim).length === 0) throw new HostFailure(context.t, 'noSecret');

  if (!exists) await createOnHost(context, shell, claim.account, scripts.create(isDynamic ? '' : systemUser.home));
  const secrets = context.transaction((later) => {
    if (isForeign) takeOver(later, claim);
    if (claim.purpose !== 'unknown') ensureAccount(later, claim.account, { purpose: claim.purpose });
    return secretsToPush(later, claim).filter(({ isSettled }) => !(isSettled && exists && mode === 'automatic'));
  });
  for (const secret of secrets) {
    await shell.scriptAsRoot(scriptFor(secret, scripts, context));
    context.transaction((later) => storeSecret(later, ensureAccount(later, claim.account), secret, 'push'));
  }
  const said = await shell.scriptAsRoot(`${scripts.configure(systemUser)}\n${scripts.allowSudo(systemUser.sudo)}`);
  if (said.includes('no-sudo')) job.log.line(context.t('task.noSudo', { hostname: asset.hostname }), 'warning');
}
