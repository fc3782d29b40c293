import { matchesAddress } from '@contract/access/addresses';
import { foldName } from '@contract/text/names';
import type { Context } from '../../engine/requests/context';
import { Refusal } from '../../engine/requests/errors';
import { choice, datetime, integer, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { sql } from '../../storage/sql';
import { allUsers } from '../common/beyondScope';
import { settingsOf } from '../settings/values';
import { alertOfLockedAddress, alertOfLockedUser } from './alerts';

const fields = {
  kind: choice('lockout', ['user', 'address']),
  subject: text(),
  failures: integer(),
  date_expired: datetime(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    loginFailures: typeof fields;
  }
}

/** Counted by the typed name, not by user, so that an unknown name is locked out like a known one. */
export const loginFailures = defineModel('loginFailures', {
  scope: 'global',
  fields,
  unique: [['kind', 'subject']],
  indexes: [['date_expired']],
  describe: false,
});

type Kind = 'user' | 'address';

export function lockoutLimit(context: Context, kind: Kind): { failures: number; minutes: number } {
  const settings = settingsOf(context);
  return kind === 'user'
    ? { failures: settings.SECURITY_LOGIN_LIMIT_COUNT, minutes: settings.SECURITY_LOGIN_LIMIT_TIME }
    : { failures: settings.SECURITY_LOGIN_IP_LIMIT_COUNT, minutes: settings.SECURITY_LOGIN_IP_LIMIT_TIME };
}

/** Every spelling of a name has one counter. Users whose names fold alike have one each, as signing in clears it. */
function counterName(context: Context, username: string): string {
  return allUsers(context).named({ username })?.username ?? foldName(username);
}

export function isLockedOut(context: Context, kind: Kind, name: string): boolean {
  const subject = kind === 'user' ? counterName(context, name) : name;
  const entry = context.records('loginFailures').first({ kind, subject });
  return (
    entry !== undefined &&
    entry.date_expired > context.request.time &&
    entry.failures >= lockoutLimit(context, kind).failures
  );
}

/** For the calls of a signed-in user that test a password or a code, and so could be used to guess one. */
export function refuseWhenLockedOut(context: Context, username: string): void {
  if (!isLockedOut(context, 'user', username)) return;
  throw new Refusal(400, { error: context.t('login.block_login', { minutes: lockoutLimit(context, 'user').minutes }) });
}

/** Wrong passwords and wrong codes count alike. The caller has to return its answer: throwing would undo the count. */
export function countFailure(context: Context, ...usernames: string[]): void {
  const records = context.records('loginFailures');
  const { time, address } = context.request;
  records.erase(sql`date_expired <= ${time}`);
  const count = (kind: Kind, subject: string): void => {
    const entry = records.first({ kind, subject }) ?? records.insert({ kind, subject });
    const { failures, minutes } = lockoutLimit(context, kind);
    records.set(entry, { failures: entry.failures + 1, date_expired: time + minutes * 60_000 });
    if (entry.failures + 1 !== failures) return;
    if (kind === 'user') alertOfLockedUser(context, subject, minutes);
    else if (!matchesAddress(settingsOf(context).SECURITY_LOGIN_IP_WHITE_LIST, address))
      alertOfLockedAddress(context, minutes);
  };
  for (const name of new Set(usernames.map((username) => counterName(context, username)))) count('user', name);
  count('address', address);
}

export function clearFailures(context: Context, username: string): void {
  context.records('loginFailures').erase({ kind: 'user', subject: counterName(context, username) });
}
