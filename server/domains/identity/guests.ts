import { GUEST_FACTS } from '@contract/identity/identity';
import type { Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { forbidden } from '../../engine/requests/errors';
import type { Fields } from '../../engine/fields/field';
import type { Change, Derived } from '../../engine/models/model';
import type { Values } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { isGuest } from './membership';
import { rightsOver, type User } from './userState';

const PRIVATE_AND_WRITABLE = ['phone', 'wechat', 'comment', 'mfa_level', 'need_update_password'] as const;

/** The caller knows this person only as a guest, and so learns no more than `GUEST_FACTS` of the account. */
export function isOnlyGuestOfCaller(user: User, context: Context): boolean {
  const caller = context.signedIn;
  if (caller?.role !== 'User' || caller.id === user.id) return false;
  return isGuest(context, user.id) && rightsOver(caller, user, context) === 'none';
}

/** The same for a query: narrows a column of user ids to those who are more than guests to the caller. */
export function isNoMereGuest(column: string, context: Context): Condition | undefined {
  const caller = context.signedIn;
  if (caller?.role !== 'User') return undefined;
  const members = context.records('organisationMembers');
  const administered = members.select('org', { user: caller.id, role: 'Admin' });
  const own = members.select(
    'user',
    sql`not is_guest and (org = ${context.organisationId} or org in (${administered}))`,
  );
  return sql`${sql.ref(column)} in (${own})`;
}

/** Leaves these values out of the answer about a guest. */
export function keptFromHosts(derived: Record<string, Derived<User>>): Record<string, Derived<User>> {
  const guarded = (each: Derived<User>): Derived<User> => ({
    ...each,
    value: (user, context, model) =>
      isOnlyGuestOfCaller(user, context) ? undefined : each.value?.(user, context, model),
  });
  return Object.fromEntries(Object.entries(derived).map(([name, each]) => [name, guarded(each)]));
}

/** Every stored field that an answer holds, but `GUEST_FACTS`. So one that is added later is private too. */
export function privateFields(fields: Fields): Record<string, Derived<User>> {
  const entries = Object.entries(fields).filter(
    ([name, { column, options }]) => column && !options.hidden && !options.writeOnly && !GUEST_FACTS.includes(name),
  );
  return Object.fromEntries(
    entries.map(([name, field]): [string, Derived<User>] => [
      name,
      { value: (user, context) => field.present(user[name as keyof User], context) },
    ]),
  );
}

/** Only a guest's roles and groups are this organisation's. Returns what has to stay although a PUT left it out. */
export function checkGuestChange(
  guest: User,
  { values, record }: Change<User, Values<'users'>>,
  context: Context,
): Values<'users'> {
  const isChanged = (name: string): boolean => record[name as keyof User] !== guest[name as keyof User];
  // What the caller cannot see is not compared with what is stored, or the answer would confirm a guess.
  const isSet = (name: (typeof PRIVATE_AND_WRITABLE)[number]): boolean =>
    context.request.method === 'PUT' ? Boolean(values[name]) : values[name] !== undefined;
  const touchesPrivate = PRIVATE_AND_WRITABLE.some(isOnlyGuestOfCaller(guest, context) ? isSet : isChanged);
  if (touchesPrivate || GUEST_FACTS.some(isChanged) || values.password || values.public_key !== undefined)
    throw forbidden(context.t('user.isGuest'));
  return Object.fromEntries(PRIVATE_AND_WRITABLE.map((name) => [name, guest[name]]));
}
