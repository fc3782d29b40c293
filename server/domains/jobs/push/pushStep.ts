import type { Context } from '../../../engine/requests/context';
import type { Stored } from '../../../engine/models/tables';
import { JobFailure } from '../../../engine/work/jobFailure';
import { machineKey, machineOfAsset } from '../../secrets/machines';
import { exclusively } from '../../hosts/exclusively';
import { type Cause, forEachName, HostFailure } from '../../hosts/failure';
import { adminLogin } from '../../hosts/logins';
import { withShell } from '../../hosts/shell';
import { type Push, pushAccount } from './pushAccount';
import { isUnsettled, type Outcome, outcomesIn, recordPush } from './records';
import { usernamesOf } from './usernames';

/** Trying again would not change these. */
const FINAL: Partial<Record<Cause, Outcome>> = { foreign: 'foreign', protected: 'protected', accountName: 'protected' };

/** The link, unless it is gone or its asset has been given another address. */
function linkOf({ asset, systemUser }: Push, context: Context): Stored<'accounts'> | undefined {
  const present = context.records('assets').find(asset.id);
  if (!present || machineKey(machineOfAsset(present)) !== machineKey(machineOfAsset(asset))) return undefined;
  return context.records('accounts').first({ asset: asset.id, systemuser: systemUser.id });
}

async function pushOverLink(push: Push): Promise<void> {
  const { job, asset, systemUser, mode } = push;
  const { context } = job;
  const revision = systemUser.date_updated;
  const isAutomatic = mode === 'automatic';
  const link = linkOf(push, context);
  if (!link || (isAutomatic && !systemUser.auto_push)) throw new JobFailure(context.t('task.targetGone'));
  const earlier = context.records('automaticPushes').first({ account: link.id, revision });
  const known = outcomesIn(isAutomatic ? earlier : undefined);
  const usernames = context.transaction((later) => usernamesOf(systemUser, asset, later));
  const outcomes = new Map(usernames.map((username): [string, Outcome] => [username, known.get(username) ?? 'failed']));
  const wanted = usernames.filter((username) => isUnsettled(outcomes.get(username)));
  if (wanted.length === 0) return;
  for (const username of wanted) outcomes.set(username, 'failed');
  // Whoever agreed to a takeover was shown these people, and knew of nobody who was granted a dynamic username since.
  const reported = outcomesIn(context.records('automaticPushes').first({ account: link.id }));
  const isUnasked = (username: string): boolean =>
    mode === 'takeOver' && systemUser.username_same_with_user && reported.get(username) !== 'foreign';
  let reason = '';
  try {
    await withShell(job, asset, adminLogin(context, asset), (shell) =>
      forEachName(wanted, async (username) => {
        try {
          await pushAccount(isUnasked(username) ? { ...push, mode: 'asked' } : push, shell, username);
          outcomes.set(username, 'pushed');
        } catch (error) {
          if (error instanceof HostFailure) outcomes.set(username, FINAL[error.kind] ?? 'failed');
          throw error;
        }
      }),
    );
  } catch (error) {
    if (error instanceof JobFailure) reason = error.message;
    throw error;
  } finally {
    context.transaction((later) => {
      const attempts = earlier?.attempts || 1;
      if (linkOf(push, later)) recordPush(later, outcomes, { account: link.id, revision, attempts, reason });
    });
  }
}

export function pushStep(push: Push): Promise<void> {
  const { context, signal } = push.job;
  return exclusively(context.services, machineOfAsset(push.asset), signal, () =>
    // It may have been edited during the wait.
    pushOverLink({ ...push, systemUser: context.records('systemUsers').get(push.systemUser.id) }),
  );
}
