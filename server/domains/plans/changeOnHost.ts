import { readPrivateKey } from '../../adapters/sshKeys';
import type { Context } from '../../engine/context';
import { logOperation } from '../../engine/operationLog';
import type { Stored } from '../../engine/tables';
import type { Secret } from '../../storage/vault';
import { type Job, JobFailure } from '../jobs/queue/queue';
import { AccountScripts } from '../jobs/reach/accountScripts';
import { isUnixLike } from '../jobs/reach/connect';
import { HostFailure } from '../jobs/reach/failure';
import { adminLogin, type Credential, storedSecrets } from '../jobs/reach/logins';
import { withShell } from '../jobs/reach/shell';
import { accountsNamed } from '../jobs/reach/unconfirmedSecrets';
import { signsIn } from '../jobs/tasks/steps';
import { changeSecret } from './changeSecret';
import type { AssetPlan } from './models';

/** Where no system user stands for the account yet, one is made, or nobody could ever look up the new secret. */
function ensureAccount(context: Context, asset: string, username: string): Stored<'accounts'> {
  const [account] = accountsNamed(context, 'accounts', asset, username);
  if (account) return account;
  const systemUsers = context.records('systemUsers');
  const wanted = { username, protocol: 'ssh', auto_push: false } as const;
  for (let number = 1; ; number += 1) {
    const name = `${username}-managed${number > 1 ? `-${number}` : ''}`;
    let holder = systemUsers.first({ name });
    if (!holder) {
      // Inserted, as creating one demands a secret of its own, which no host would know.
      holder = systemUsers.insert({ ...wanted, name, comment: context.t('plan.holderComment') });
      logOperation(context, systemUsers.model, 'create', holder, {});
    }
    const isFree = context.records('accounts').count({ asset, systemuser: holder.id }) === 0;
    if (isFree && holder.username === username && holder.protocol === 'ssh' && !holder.auto_push)
      return context.records('accounts').create({ asset, systemuser: holder.id });
  }
}

export async function changeOnHost(job: Job, plan: AssetPlan, assetId: string, password: Secret | null): Promise<void> {
  const { context } = job;
  const { username, private_key, ssh_key_strategy: keyStrategy } = plan;
  const asset = context.records('assets').find(assetId);
  if (!asset?.is_active) throw new JobFailure(context.t('task.targetGone'));
  if (!isUnixLike(asset, context)) throw new HostFailure(context.t, 'needsCore');
  const scripts = new AccountScripts(username, context.t);
  const shared = {
    account: { asset: asset.id, username },
    signIn: (credential: Credential) => signsIn(job, asset, { username, credentials: [credential] }),
  };
  await withShell(job, asset, adminLogin(context, asset), async (shell) => {
    await shell.scriptAsRoot(scripts.create());
    const previous = context.transaction((later) => {
      const account = ensureAccount(later, asset.id, username);
      return storedSecrets(later.records('systemUsers').get(account.systemuser), account).password;
    });
    // The key comes first: an admin user who changes their own password could no longer answer sudo.
    if (plan.is_ssh_key && private_key) {
      const publicKey = readPrivateKey(private_key.reveal())?.publicKey ?? '';
      const apply = (): Promise<string> => shell.scriptAsRoot(scripts.addKey(publicKey));
      await changeSecret(context, { ...shared, next: { private_key }, apply });
      if (keyStrategy !== 'add')
        await shell.scriptAsRoot(scripts.removeOtherKeys(publicKey, keyStrategy === 'set' ? 'all' : 'own'));
    }
    if (plan.is_password && password) {
      const script = scripts.setPassword(password.reveal());
      await changeSecret(context, { ...shared, next: { password }, previous, apply: () => shell.scriptAsRoot(script) });
    }
  });
}
