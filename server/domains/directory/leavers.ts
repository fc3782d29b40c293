import { createHash } from 'node:crypto';
import { errorText, serverMessage } from '@contract/api/errors';
import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { Context } from '../../engine/requests/context';
import { Refusal } from '../../engine/requests/errors';
import { logOperation } from '../../engine/records/operationLog';
import { allUsers } from '../common/beyondScope';
import type { User } from '../identity/userState';
import type { Job } from '../jobs/queue/queue';
import { notify } from '../messages/notify';
import { settingsOf, storeSettings } from '../settings/values';
import { accountOf } from '../signIn/externalUsers';
import type { Outsider } from '../identity/outsideIdentities';

/** More than this at once is likelier a wrong filter, or a directory that is being restored. */
const MOST_UNASKED_SHARE = 0.1;

/** The directory's enabled people, and when it was asked for them. */
export interface Reading {
  people: readonly Outsider[];
  time: number;
}

const activeUsers = (context: Context): User[] => allUsers(context).all({ source: 'ldap', is_active: true });

/** The active LDAP users whom the directory has removed or disabled. An empty answer says nothing of anybody. */
export function findLeavers(context: Context, { people, time }: Reading): User[] {
  if (people.length === 0) return [];
  const accounts = people.map((person) => accountOf(context, person));
  const present = new Set(accounts.filter(({ isTheirs }) => isTheirs).map(({ user }) => user?.id));
  // Somebody who first signed in while the directory was being read may be too new for its answer.
  return activeUsers(context).filter(({ id, date_joined }) => !present.has(id) && date_joined < time);
}

/** Once for each set of people, however often the sync finds them. */
function askAdmins(context: Context, waiting: readonly User[]): void {
  const ids = waiting.map(({ id }) => id).sort();
  const digest = createHash('sha256').update(ids.join()).digest('hex');
  if (digest === settingsOf(context).LDAP_REPORTED_LEAVERS) return;
  storeSettings(context, { LDAP_REPORTED_LEAVERS: digest });
  if (waiting.length === 0) return;
  notify(context, allUsers(context).ids({ role: 'Admin' }), ({ t }) => ({
    subject: t('directory.leaversWait', { count: waiting.length }),
    link: { path: '/settings?activeTab=Ldap', text: t('directory.reviewLeavers') },
  }));
}

/** Returns why they stay active, if they do. */
function deactivate(context: Context, { id }: User): string | undefined {
  if (id === context.signedIn?.id) return context.t('directory.ownAccount');
  try {
    context.transaction((later) => {
      // Their own admins are the ones who look for the cause.
      const membership = later.records('organisationMembers').first({ user: id, is_guest: false });
      const home = later.within(membership?.org ?? ROOT_ORGANISATION_ID);
      const users = home.records('users');
      const user = users.find(id);
      if (!user?.is_active) return;
      users.update(user, { is_active: false });
      const cause = { old: '', new: later.t('directory.hasLeft') };
      logOperation(home, later.modelOf('users'), 'update', user, { deactivation_cause: cause });
    });
    return undefined;
  } catch (error) {
    // The last system admin is refused.
    if (error instanceof Refusal) return serverMessage(error.body) ?? errorText(error.body);
    throw error;
  }
}

/** With `confirmed`, those of the leavers whom an admin has seen go, however many they are, and no others. */
export async function deactivateLeavers(
  { context, signal, log }: Job,
  reading: Reading,
  confirmed?: readonly string[],
): Promise<void> {
  const { t } = context;
  if (reading.people.length === 0) return log.line(t('directory.emptyAnswer'), 'warning');
  const { going, waiting } = context.transaction((later) => {
    const leavers = findLeavers(later, reading);
    // Those whom this sync brought in do not count, or a wrong filter that finds many strangers would pass.
    const earlier = activeUsers(later).filter(({ date_joined }) => date_joined < reading.time);
    const areFew = leavers.length <= earlier.length * MOST_UNASKED_SHARE;
    const seen = new Set(confirmed);
    const goes = ({ id }: User): boolean => (confirmed ? seen.has(id) : areFew);
    const held = leavers.filter((user) => !goes(user));
    askAdmins(later, held);
    return { going: leavers.filter(goes), waiting: held };
  });
  let count = 0;
  for (const user of going) {
    signal.throwIfAborted();
    const obstacle = deactivate(context, user);
    if (obstacle) log.line(`${user.username}: ${obstacle}`, 'warning');
    else count += 1;
    await new Promise(setImmediate);
  }
  if (count > 0) log.line(t('directory.deactivated', { count }), 'success');
  if (waiting.length > 0) log.line(t('directory.leaversWait', { count: waiting.length }), 'warning');
}
