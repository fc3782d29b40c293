import { sql } from 'kysely';
import { readPrivateKey } from '../../../adapters/sshKeys';
import { allOf, equals } from '../../../engine/conditions';
import type { Context } from '../../../engine/context';
import { now } from '../../../engine/fields/common';
import type { Stored } from '../../../engine/tables';
import { assetGrants, reachesAssets } from '../../permissions/assetPermissions';
import { parseUsers, storeUsers, USERS_SCRIPT } from '../gathering/hostUsers';
import { type Job, JobFailure } from '../queue/queue';
import { AccountScripts } from '../reach/accountScripts';
import { exclusively } from '../reach/exclusively';
import { HostFailure } from '../reach/failure';
import { adminLogin, type Login, loginFor, storedSecrets, unconfirmedCredentials } from '../reach/logins';
import { type Shell, withShell } from '../reach/shell';
import { FACTS_SCRIPT, parseFacts } from './facts';
import type { TaskKind } from './models';

type Asset = Stored<'assets'>;
type SystemUser = Stored<'systemUsers'>;

/** Below this, a Linux host keeps its own service accounts. */
const FIRST_PERSONAL_ID = 1000;

export const signsIn = (job: Job, asset: Asset, login: Login): Promise<void> =>
  withShell(job, asset, login, () => Promise.resolve());

/** Notes the outcome on the account, and on the asset too where it is the admin user's. */
async function recordConnectivity(job: Job, asset: Asset, systemuser: string, attempt: Promise<void>): Promise<void> {
  const record = (connectivity: 'ok' | 'failed'): void =>
    job.context.transaction((later) => {
      const values = { connectivity, date_verified: now(later) };
      const account = later.records('accounts').first({ asset: asset.id, systemuser });
      if (account) later.records('accounts').set(account, values);
      if (systemuser === asset.admin_user) later.records('assets').set(asset, values);
    });
  await attempt.catch((error: unknown) => {
    if (error instanceof HostFailure && error.kind !== 'needsCore') record('failed');
    throw error;
  });
  record('ok');
}

/** A dynamic system user stands for everybody who is granted it on the asset. */
function usernamesOf(systemUser: SystemUser, asset: Asset, context: Context): string[] {
  if (!systemUser.username_same_with_user) return [loginFor(context, asset, systemUser).username];
  const rules = allOf([
    assetGrants.isLive(context),
    reachesAssets(equals('assets.id', asset.id), context),
    assetGrants.has('system_users', equals('systemuser', systemUser.id)),
  ]);
  const holders = context.records('users').all(allOf([sql`is_active`, assetGrants.holders(rules)]));
  if (holders.length === 0) throw new JobFailure(context.t('task.nobodyGranted'));
  return holders.map(({ username }) => username);
}

/** Also finds out whether the host took the secret of a change that was cut short, so that the vault shows that one. */
async function verifyLogin(job: Job, asset: Asset, login: Login): Promise<void> {
  await signsIn(job, asset, login);
  for (const credential of unconfirmedCredentials(job.context, asset.id, login.username)) {
    await signsIn(job, asset, { ...login, credentials: [credential] }).catch((error: unknown) => {
      if (!(error instanceof HostFailure)) throw error;
    });
  }
}

/** Tries every name, so that one person's trouble does not keep the others out. */
async function forEachName(names: readonly string[], work: (name: string) => Promise<void>): Promise<void> {
  const failures: HostFailure[] = [];
  for (const name of names) {
    await work(name).catch((error: unknown) => {
      if (!(error instanceof HostFailure)) throw error;
      if (!['signIn', 'command', 'accountName', 'protected'].includes(error.kind)) throw error;
      failures.push(error);
    });
  }
  const [first] = failures;
  if (first) throw Object.assign(first, { message: failures.map(({ message }) => message).join(' ') });
}

function verify(job: Job, asset: Asset, systemUser: SystemUser): Promise<void> {
  const attempt = forEachName(usernamesOf(systemUser, asset, job.context), (name) =>
    verifyLogin(job, asset, loginFor(job.context, asset, systemUser, name)),
  );
  return recordConnectivity(job, asset, systemUser.id, attempt);
}

async function pushAccount(
  job: Job,
  shell: Shell,
  asset: Asset,
  systemUser: SystemUser,
  username: string,
): Promise<void> {
  const { context } = job;
  const scripts = new AccountScripts(username, context.t);
  const isDynamic = systemUser.username_same_with_user;
  const userId = parseInt((await shell.script(scripts.userId())).trim().split('\n').at(-1) ?? '');
  // Overwriting these would lock this server out, or hand a service's account to whoever shares its name.
  if (username === adminLogin(context, asset).username || userId < (isDynamic ? FIRST_PERSONAL_ID : 1))
    throw new HostFailure(context.t, 'protected', { username });
  const account = context.records('accounts').first({ asset: asset.id, systemuser: systemUser.id });
  const { password, private_key: key, key_passphrase: passphrase } = storedSecrets(systemUser, account);
  const publicKey = key && readPrivateKey(key.reveal(), passphrase?.reveal())?.publicKey;
  if (!password && !publicKey) throw new HostFailure(context.t, 'noSecret');
  const steps = [
    scripts.create(isDynamic ? '' : systemUser.home),
    scripts.configure(systemUser),
    password ? scripts.setPassword(password.reveal()) : '',
    publicKey ? scripts.addKey(publicKey) : '',
    scripts.allowSudo(systemUser.sudo),
  ];
  if ((await shell.scriptAsRoot(steps.join('\n'))).includes('no-sudo'))
    job.log.line(context.t('task.noSudo', { hostname: asset.hostname }), 'warning');
}

function asAdmin<Result>(job: Job, asset: Asset, work: (shell: Shell) => Promise<Result>): Promise<Result> {
  return withShell(job, asset, adminLogin(job.context, asset), work);
}

/** `systemUser` is the target's own, or else the asset's admin user. */
type Step = (job: Job, asset: Asset, systemUser: SystemUser) => Promise<string | void>;

export const STEPS: Record<TaskKind, Step> = {
  ping: verify,
  verify,
  async facts(job, asset) {
    const facts = parseFacts(await asAdmin(job, asset, (shell) => shell.script(FACTS_SCRIPT)));
    if (!facts.os) throw new JobFailure(job.context.t('task.noAnswer'));
    job.context.transaction((later) => later.records('assets').update(later.records('assets').get(asset.id), facts));
    return [facts.os, facts.os_version, facts.os_arch, facts.memory].filter(Boolean).join(' ');
  },
  async gather(job, asset) {
    const users = parseUsers(await asAdmin(job, asset, (shell) => shell.script(USERS_SCRIPT)));
    // Every host has root. An empty answer is a fault, and must not mark everybody as gone.
    if (users.length === 0) throw new JobFailure(job.context.t('task.noAnswer'));
    job.context.transaction((later) => storeUsers(later, later.records('assets').get(asset.id).id, users));
    return job.context.t('task.usersFound', { total: users.length });
  },
  push: (job, asset, { id }) =>
    exclusively(job.context.services, asset.id, job.signal, () => {
      const systemUser = job.context.records('systemUsers').get(id);
      const names = usernamesOf(systemUser, asset, job.context);
      return asAdmin(job, asset, (shell) =>
        forEachName(names, (name) => pushAccount(job, shell, asset, systemUser, name)),
      );
    }),
};
