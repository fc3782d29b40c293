import { EventEmitter } from 'node:events';
import { DEFAULT_ORGANISATION_ID, ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { errorText } from '@contract/api/errors';
import { DOMAINS, MODELS } from './domains';
import { createBuiltInPlatforms } from './domains/assets/platforms';
import { allUsers } from './domains/common/beyondScope';
import { randomPassword } from './domains/identity/passwords';
import { BUILT_IN_ADMIN } from './domains/identity/userState';
import { clearFailures } from './domains/identity/lockout';
import { openTrail } from './domains/trail/opening';
import { Background } from './engine/work/background';
import type { Context, Services } from './engine/requests/context';
import { Invalid } from './engine/requests/errors';
import { inSeventyYears } from './engine/fields/common';
import { buildDerivedTables } from './engine/indexes/derivedTables';
import { buildNameKeys } from './engine/indexes/nameKeys';
import { fixStatistics } from './engine/indexes/statistics';
import { StartupError } from './startupError';
import type { Storage } from './storage/dataFolder';
import { Readers } from './storage/readers';
import { Secret } from './storage/vault';

type ServiceOptions = Partial<
  Pick<Services, 'edition' | 'dialOnly' | 'backups' | 'clock' | 'readers' | 'events' | 'askWriter'>
>;

/** Makes a connection fit to write: it keeps the name keys, the derived tables and the audit trail in step. */
export function prepareWriter(services: Services): void {
  const { database } = services;
  buildNameKeys(database, MODELS);
  database.afterOutsideWrite(() => {
    buildNameKeys(database, MODELS);
    fixStatistics(database);
  });
  buildDerivedTables(database, MODELS);
  fixStatistics(database);
  openTrail(services);
}

export function servicesOf(storage: Storage, options: ServiceOptions = {}): Services {
  return {
    domains: DOMAINS,
    models: MODELS,
    background: new Background(),
    events: new EventEmitter().setMaxListeners(0),
    edition: 'enterprise',
    dialOnly: ['*'],
    clock: Date.now,
    readers: new Readers(storage.database),
    ...storage,
    ...options,
  };
}

/** Services that can write. */
export function createServices(storage: Storage, options: ServiceOptions = {}): Services {
  const services = servicesOf(storage, options);
  prepareWriter(services);
  return services;
}

function withGivenPassword<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Invalid
      ? new StartupError(`GATEHOUSE_ADMIN_PASSWORD cannot be used. ${errorText(error.body)}`)
      : error;
  }
}

export const isInstalled = (context: Context): boolean =>
  context.lookup('organisations', ROOT_ORGANISATION_ID) !== undefined;

/** Fills an empty database with the two built-in organisations, the platforms and `admin`. */
export function install(context: Context, adminPassword: string): void {
  context.records('organisations').insert({ id: ROOT_ORGANISATION_ID, name: '/' });
  context.records('organisations').create({ id: DEFAULT_ORGANISATION_ID, name: 'Default' });
  createBuiltInPlatforms(context);
  withGivenPassword(() =>
    context
      .records('users')
      .create({
        name: 'Administrator',
        username: BUILT_IN_ADMIN,
        email: 'admin@example.com',
        role: 'Admin',
        org_roles: ['Admin'],
        is_first_login: false,
        password: Secret.of(adminPassword),
      }),
  );
}

/** Gives the user a new random password, and lifts whatever else would keep them out. */
export function resetPassword(context: Context, username: string, { resetMfa = false } = {}): string {
  const users = allUsers(context);
  const user = users.named({ username });
  if (!user) throw new StartupError(`There is no user named ${username}.`);
  const password = randomPassword();
  users.update(user, {
    password: Secret.of(password),
    source: 'local',
    is_active: true,
    ...(user.date_expired <= context.request.time ? { date_expired: inSeventyYears(context) } : {}),
    ...(resetMfa ? { otp_secret: null, otp_last_step: 0 } : {}),
  });
  clearFailures(context, user.username);
  return password;
}
