import { readPrivateKey } from '../../adapters/sshKeys';
import type { Context } from '../../engine/requests/context';
import { logOperation } from '../../engine/records/operationLog';
import type { Stored } from '../../engine/models/tables';
import { JobFailure } from '../../engine/work/jobFailure';
import { sql } from '../../storage/sql';
import { Secret } from '../../storage/vault';
import { type Job } from '../jobs/queue/queue';
import { AccountScripts } from '../hosts/accountScripts';
import { isUnixLike } from '../hosts/connect';
import { exclusively } from '../hosts/exclusively';
import { HostFailure, REFUSALS } from '../hosts/failure';
import { createOnHost, FIRST_PERSONAL_ID, userIdOn } from '../hosts/hostAccounts';
import { adminLogin, type Credential, type Login, switchSource } from '../hosts/logins';
import { type Shell, withShell } from '../hosts/shell';
import { claimOnAsset } from '../secrets/claims';
import { machineOfAsset } from '../secrets/machines';
import { followAsset } from '../secrets/moves';
import { ensureAccount } from '../secrets/store';
import { changeSecret } from './changeSecret';
import type { AssetPlan } from './models';

/** Where no system user stands for the account yet, one is made, so that the vault lists it. */
function ensureLink(context: Context, asset: string, username: string): Stored<'accounts'> {
  const link = context.records('accounts').first(sql`asset = ${asset} and systemuser in (
    select id from system_users as holder where not holder.username_same_with_user and holder.protocol = 'ssh'
      and coalesce(nullif(accounts.username, ''), holder.username) = ${username} collate binary)`);
  if (link) return link;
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

/** An account that sshd keeps out proves its password to `su`, unless that asks for none. */
async function proveSecret(
  job: Job,
  asset: Stored<'assets'>,
  { username, from }: Pick<Login, 'username' | 'from'>,
  credential: Credential,
): Promise<void> {
  try {
    await withShell(job, asset, { username, credentials: [credential] }, () => Promise.resolve());
  } catch (error) {
    if (!from || 'key' in credential || !(error instanceof HostFailure && REFUSALS.includes(error.kind))) throw error;
    let wasAsked = false;
    const credentials = [{ ...credential, worked: () => void (wasAsked = true) }];
    await withShell(job, asset, { username, credentials, from }, (shell) => shell.checkUsable()).catch(
      (second: unknown) => {
        if (!(second instanceof HostFailure)) throw second;
      },
    );
    if (!wasAsked) throw error;
  }
}

async function changeAccount(
  job: Job,
  shell: Shell,
  asset: Stored<'assets'>,
  plan: AssetPlan,
  password: Secret | null,
): Promise<void> {
  const { context } = job;
  const { username, private_key, ssh_key_strategy: keyStrategy } = plan;
  const scripts = new AccountScripts(username, context.t);
  const account = { machine: machineOfAsset(asset), username };
  const userId = await userIdOn(shell, scripts);
  if (userId === undefined) await createOnHost(context, shell, account, scripts.create());
  // An admin user who cannot become root fails here, before a secret is stored that the host may be thought to have.
  else await shell.scriptAsRoot(':');
  const { claim, from } = context.transaction((later) => {
    if (!later.records('assets').find(asset.id)) throw new JobFailure(context.t('task.targetGone'));
    if (userId !== undefined && userId < FIRST_PERSONAL_ID) ensureAccount(later, account, { purpose: 'service' });
    const link = ensureLink(later, asset.id, username);
    const systemUser = later.records('systemUsers').get(link.systemuser);
    return { claim: claimOnAsset(asset, systemUser, link), from: switchSource(later, asset, systemUser) };
  });
  const signIn = (credential: Credential): Promise<void> => proveSecret(job, asset, { username, from }, credential);
  // The key comes first: an admin user who changes their own password could no longer answer sudo.
  if (plan.is_ssh_key && private_key) {
    const publicKey = readPrivateKey(private_key.reveal())?.publicKey ?? '';
    await changeSecret(context, {
      claim,
      next: { kind: 'private_key', value: private_key, passphrase: null, public_key: Secret.of(publicKey) },
      apply: () => shell.scriptAsRoot(scripts.addKey(publicKey)),
      signIn,
    });
    if (keyStrategy !== 'add')
      await shell.scriptAsRoot(scripts.removeOtherKeys(publicKey, keyStrategy === 'set' ? 'all' : 'own'));
  }
  if (plan.is_password && password) {
    const script = scripts.setPassword(password.reveal());
    await changeSecret(context, {
      claim,
      next: { kind: 'password', value: password, passphrase: null, public_key: null },
      apply: () => shell.scriptAsRoot(script),
      signIn,
    });
  }
}

export async function changeOnHost(job: Job, plan: AssetPlan, assetId: string, password: Secret | null): Promise<void> {
  const { context, signal } = job;
  const asset = context.records('assets').find(assetId);
  if (!asset?.is_active) throw new JobFailure(context.t('task.targetGone'));
  if (!isUnixLike(asset, context)) throw new HostFailure(context.t, 'needsCore');
  try {
    await exclusively(context.services, machineOfAsset(asset), signal, () =>
      withShell(job, asset, adminLogin(context, asset), (shell) => changeAccount(job, shell, asset, plan, password)),
    );
  } finally {
    // An edit of its address meanwhile took along only what was stored by then.
    context.transaction((later) => followAsset(later, asset, later.records('assets').find(assetId) ?? asset));
  }
}
