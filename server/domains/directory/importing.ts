import { errorText } from '@contract/api/errors';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { isObject } from '@contract/api/json';
import { isDue } from '@contract/jobs/schedule';
import { DirectoryError } from '../../adapters/ldap';
import type { Context } from '../../engine/requests/context';
import { Invalid } from '../../engine/requests/errors';
import { findLabel } from '../../engine/requests/metadata';
import { JobFailure } from '../../engine/work/jobFailure';
import { invite, rolesOf } from '../identity/membership';
import { type Job, startJob } from '../jobs/queue/queue';
import { settingsOf, storeSettings } from '../settings/values';
import { accountOf, settle } from '../signIn/externalUsers';
import { linkedUser, noteIdentity, type Outsider } from '../identity/outsideIdentities';
import { describeDirectoryError, listPeople } from '../signIn/ldap/directory';
import { byWordOf, type Belongs, stepsFor, takeSteps } from '../signIn/groups/following';
import { mappingsFrom } from '../signIn/groups/mappings';
import type { User } from '../identity/userState';
import { unknownGroups, unlistedMembers } from './groupSync';
import { deactivateLeavers } from './leavers';

/** So that a large directory does not hold up other requests. */
const PEOPLE_PER_TRANSACTION = 200;

/** The directory's people by their username, which several may share. */
export type Listed = ReadonlyMap<string, readonly Outsider[]>;

export function byUsername(people: readonly Outsider[]): Listed {
  const listed = new Map<string, Outsider[]>();
  for (const person of people) listed.set(person.username, [...(listed.get(person.username) ?? []), person]);
  return listed;
}

/** Why somebody who is not linked yet cannot have the account of their name, if so. */
function conflictOf(context: Context, person: Outsider, listed: Listed): string | undefined {
  const { t } = context;
  const { user, isTheirs } = accountOf(context, person);
  if (listed.get(person.username)?.length !== 1) return t('directory.ambiguous');
  if (user && user.username !== person.username && listed.has(user.username))
    return t('directory.sameName', { username: user.username });
  return user && !isTheirs ? t('directory.notLinked') : undefined;
}

/** Returns why the person cannot be imported, if so. `joins` also adds an existing user to the organisation. */
export function importPerson(context: Context, person: Outsider, listed: Listed, joins: boolean): string | undefined {
  const conflict = linkedUser(context, person) ? undefined : conflictOf(context, person, listed);
  if (conflict) {
    noteIdentity(context, person);
    return conflict;
  }
  const user = settle(context, person, accountOf(context, person).user);
  if (user instanceof Invalid)
    return Object.entries(isObject(user.body) ? user.body : {})
      .map(([name, fault]) => `${findLabel(name, context, 'users') ?? name}: ${errorText(fault)}`)
      .join(' ');
  if (joins && !context.isRoot && rolesOf(context, user.id).length === 0) invite(context, user.id, 'User');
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

/** After the leavers, as somebody who is no longer listed keeps their groups while an admin has yet to confirm that. */
async function followGroups({ context, signal, log }: Job, people: readonly Outsider[]): Promise<void> {
  if (people.length === 0 || mappingsFrom(context, 'ldap').length === 0) return;
  const counts = { joins: 0, leaves: 0, stays: 0, shares: 0 };
  const follow = (later: Context, user: User, belongs: Belongs): void => {
    signal.throwIfAborted();
    const mappings = later.rememberAbout(later.modelOf('groupMappings'), 'ldap', () => mappingsFrom(later, 'ldap'));
    const steps = stepsFor(later, user, mappings, belongs);
    takeSteps(later, user.id, 'ldap', steps);
    for (const { change } of steps) counts[change] += 1;
  };
  const listedIds = new Set<string>();
  await forEachPerson(context, people, (later, person) => {
    const user = linkedUser(later, person);
    if (!user) return;
    listedIds.add(user.id);
    follow(later, user, byWordOf(person));
  });
  const gone = context
    .transaction((later) => unlistedMembers(later, listedIds))
    .filter(({ is_active, source }) => !is_active || source !== 'ldap');
  await forEachPerson(context, gone, (later, user) => follow(later, user, () => false));
  for (const warning of unknownGroups(context, mappingsFrom(context, 'ldap'), people)) log.line(warning, 'warning');
  log.line(context.t('mapping.followed', counts), 'success');
}

async function synchronise(job: Job, confirmed?: readonly string[]): Promise<boolean> {
  const { context, signal, log } = job;
  const time = context.services.clock();
  const people = await listPeople(context, undefined, signal, mappingsFrom(context, 'ldap')).catch((error: unknown) => {
    throw error instanceof DirectoryError ? new JobFailure(describeDirectoryError(error, context)) : error;
  });
  const listed = byUsername(people);
  let skipped = 0;
  await forEachPerson(context, people, (later, person) => {
    signal.throwIfAborted();
    // Somebody whom an admin moved to another organisation is not brought back.
    const fault = importPerson(later, person, listed, false);
    if (fault) log.line(`${person.username}: ${fault}`, 'warning');
    if (fault) skipped += 1;
  });
  log.line(context.t('directory.imported', { count: people.length - skipped }), 'success');
  await deactivateLeavers(job, { people, time }, confirmed);
  await followGroups(job, people);
  return true;
}

/** Returns the job's id. `confirmed` holds the ids of the leavers whom an admin has agreed to deactivate. */
export function startSync(context: Context, confirmed?: readonly string[]): string {
  const plan = { name: context.t('directory.job'), work: (job: Job) => synchronise(job, confirmed) };
  return startJob(context.within(DEFAULT_ORGANISATION_ID), plan);
}

export function importIfDue(context: Context): void {
  const settings = settingsOf(context);
  const { time } = context.request;
  const schedule = { crontab: settings.AUTH_LDAP_SYNC_CRONTAB, interval: Number(settings.AUTH_LDAP_SYNC_INTERVAL) };
  if (!settings.AUTH_LDAP_SYNC_IS_PERIODIC || !isDue(schedule, settings.LDAP_LAST_SYNC, time)) return;
  storeSettings(context, { LDAP_LAST_SYNC: time });
  startSync(context);
}
