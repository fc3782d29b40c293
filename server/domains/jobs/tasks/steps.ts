import { now } from '../../../engine/fields/common';
import type { Stored } from '../../../engine/models/tables';
import { JobFailure } from '../../../engine/work/jobFailure';
import { candidatesFor, secretOf } from '../../secrets/resolve';
import { parseUsers, storeUsers, USERS_SCRIPT } from '../gathering/hostUsers';
import type { PushMode } from '../push/pushAccount';
import { pushStep } from '../push/pushStep';
import { usernamesOf } from '../push/usernames';
import { type Job } from '../queue/queue';
import { forEachName, HostFailure } from '../../hosts/failure';
import { adminLogin, claimFor, type Login, loginTo, switchSource } from '../../hosts/logins';
import { type Shell, withShell } from '../../hosts/shell';
import { FACTS_SCRIPT, parseFacts } from './facts';
import type { TaskKind } from './models';

type Asset = Stored<'assets'>;
type SystemUser = Stored<'systemUsers'>;

const isUsable = (job: Job, asset: Asset, login: Login): Promise<void> =>
  withShell(job, asset, login, (shell) => shell.checkUsable());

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

/** Also finds out whether the host took the secret of a change that was cut short, so that the vault shows that one. */
async function verifyAccount(job: Job, asset: Asset, systemUser: SystemUser, username: string): Promise<void> {
  const { context } = job;
  const claim = claimFor(context, asset, systemUser, username);
  const person = systemUser.username_same_with_user ? username : context.signedIn?.username;
  const from = switchSource(context, asset, systemUser, person);
  await isUsable(job, asset, { ...loginTo(context, claim), from });
  for (const candidate of candidatesFor(context, claim)) {
    const inUse = secretOf(context, claim, candidate.kind)?.version;
    if (candidate.version?.state !== 'unconfirmed' || Number(candidate.version.id) < Number(inUse?.id)) continue;
    if (from && candidate.kind !== 'password') continue;
    await isUsable(job, asset, { ...loginTo(context, claim, [candidate]), from }).catch((error: unknown) => {
      if (!(error instanceof HostFailure)) throw error;
    });
  }
}

function verify(job: Job, asset: Asset, systemUser: SystemUser): Promise<void> {
  const attempt = forEachName(usernamesOf(systemUser, asset, job.context), (username) =>
    verifyAccount(job, asset, systemUser, username),
  );
  return recordConnectivity(job, asset, systemUser.id, attempt);
}

function asAdmin<Result>(job: Job, asset: Asset, work: (shell: Shell) => Promise<Result>): Promise<Result> {
  return withShell(job, asset, adminLogin(job.context, asset), work);
}

/** `systemUser` is the target's own, or else the asset's admin user. */
type Step = (job: Job, asset: Asset, systemUser: SystemUser, pushMode: PushMode) => Promise<string | void>;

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
  push: (job, asset, systemUser, mode) => pushStep({ job, asset, systemUser, mode }),
};
