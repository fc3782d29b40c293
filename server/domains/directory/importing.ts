import { errorText } from '@contract/errors';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity';
import { isObject } from '@contract/json';
import { isDue } from '@contract/schedule';
import { DirectoryError } from '../../adapters/ldap';
import type { Context } from '../../engine/context';
import { Invalid } from '../../engine/errors';
import { findLabel } from '../../engine/metadata';
import { rolesOf, setRoles } from '../identity/membership';
import { type Job, JobFailure, startJob } from '../jobs/queue/queue';
import { settingsOf, storeSettings } from '../settings/values';
import { findUser, type Person, storePerson } from '../signIn/externalUsers';
import { describeDirectoryError, listPeople } from './directory';

/** So that a large directory does not hold up other requests. */
const PEOPLE_PER_TRANSACTION = 200;

/**
 * Returns why the person cannot be imported, if so. `listed` holds every username in the directory. `joins` also adds
 * an existing user to the organisation.
 */
export function importPerson(
  context: Context,
  person: Person,
  listed: ReadonlySet<string>,
  joins: boolean,
): string | undefined {
  const existing = findUser(context, person.username);
  if (existing && existing.source !== 'ldap') return context.t('directory.otherSource');
  if (existing && existing.username !== person.username && listed.has(existing.username))
    return context.t('directory.sameName', { username: existing.username });
  const user = storePerson(context, person, 'ldap', existing);
  if (user instanceof Invalid)
    return Object.entries(isObject(user.body) ? user.body : {})
      .map(([name, fault]) => `${findLabel(name, context, 'users') ?? name}: ${errorText(fault)}`)
      .join(' ');
  if (joins && !context.isRoot && rolesOf(context, user.id).length === 0) setRoles(context, user.id, ['User']);
  return undefined;
}

/** Does the work for each of some people in short transactions, with other requests served in between. */
export async function forEachPerson<Each>(
  context: Context,
  people: readonly Each[],
  work: (context: Context, person: Each) => void,
): Promise<void> {
  for (let start = 0; start < people.length; start += PEOPLE_PER_TRANSACTION) {
    context.transaction((later) => {
      for (const person of people.slice(start, start + PEOPLE_PER_TRANSACTION)) work(later, person);
    });
    await new Promise(setImmediate);
  }
}

async function importEverybody({ context, signal, log }: Job): Promise<boolean> {
  const people = await listPeople(context, undefined, signal).catch((error: unknown) => {
    throw error instanceof DirectoryError ? new JobFailure(describeDirectoryError(error, context)) : error;
  });
  const listed = new Set(people.map(({ username }) => username));
  let skipped = 0;
  await forEachPerson(context, people, (later, person) => {
    signal.throwIfAborted();
    // Somebody whom an admin moved to another organisation is not brought back.
    const fault = importPerson(later, person, listed, false);
    if (fault) log.line(`${person.username}: ${fault}`, 'warning');
    if (fault) skipped += 1;
  });
  log.line(context.t('directory.imported', { count: people.length - skipped }), 'success');
  return true;
}

export function importIfDue(context: Context): void {
  const settings = settingsOf(context);
  const { time } = context.request;
  const schedule = { crontab: settings.AUTH_LDAP_SYNC_CRONTAB, interval: Number(settings.AUTH_LDAP_SYNC_INTERVAL) };
  if (!settings.AUTH_LDAP_SYNC_IS_PERIODIC || !isDue(schedule, settings.LDAP_LAST_SYNC, time)) return;
  storeSettings(context, { LDAP_LAST_SYNC: time });
  startJob(context.within(DEFAULT_ORGANISATION_ID), { name: context.t('directory.job'), work: importEverybody });
}
