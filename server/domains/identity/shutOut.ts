import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { isIn } from '../../engine/queries/conditions';
import { type FieldChanges, logOperation } from '../../engine/records/operationLog';
import { inSet } from '../../engine/records/sets';
import type { Context } from '../../engine/requests/context';
import { announce } from '../../engine/work/events';
import { sql } from '../../storage/sql';
import { allUsers, recordsOfUser } from '../common/beyondScope';
import { ownOrganisationsOf } from './membership';
import { isValid, type User } from './userState';

export type ShutOutCause = 'deactivated' | 'expired';

/** Ends all of one person's connections, even if they are let in again a moment later. It carries the cause. */
export const shutOutEvent = (userId: string): string => `shutOut:${userId}`;

const causeOf = (user: User): ShutOutCause => (user.is_active ? 'expired' : 'deactivated');

const HOLDERS = sql`select owner from sign_ins union all select owner from access_keys where is_active`;

/** API keys are only switched off. */
function endSignIns(context: Context, user: User): void {
  const signIns = recordsOfUser(context, 'signIns', user.id);
  const keys = recordsOfUser(context, 'accessKeys', user.id);
  const live = sql`date_expired > ${context.request.time}`;
  const ended = {
    ended_sign_ins: signIns.count(sql`${live} and kind != 'token'`),
    ended_tokens: signIns.count(sql`${live} and kind = 'token'`),
    ended_api_keys: keys.count({ is_active: true }),
  };
  signIns.erase(sql`1`);
  keys.setAll({ is_active: true }, { is_active: false });
  const changes: FieldChanges = {};
  for (const [name, count] of Object.entries(ended)) if (count > 0) changes[name] = { old: '', new: String(count) };
  if (Object.keys(changes).length > 0) {
    // Their own admins are the ones who look for the cause.
    const home = context.within(ownOrganisationsOf(context, user.id)[0] ?? ROOT_ORGANISATION_ID);
    changes.ended_because = { old: '', new: context.t(`shutOut.${causeOf(user)}`) };
    logOperation(home, context.modelOf('users'), 'update', user, changes);
  }
}

/** Ends whatever would let them back in without signing in anew. */
function shutOutAll(context: Context, users: readonly User[]): void {
  const ids = users.map(({ id }) => id);
  const holding = sql`select owner from (${HOLDERS}) where ${isIn('owner', ids)}`;
  const holders = new Set(context.services.database.column(holding));
  for (const user of users) if (holders.has(user.id)) endSignIns(context, user);
  announce(context, 'usersDeactivated', { users });
  context.afterCommit(() => {
    for (const user of users) context.services.events.emit(shutOutEvent(user.id), causeOf(user));
  });
}

function shutOut(context: Context, user: User): void {
  inSet(`shutOut/${context.organisationId}`, user, (users) => shutOutAll(context, users));
}

export function shutOutOnChange(before: User, after: User, context: Context): void {
  const wasValid = isValid(before, context);
  const isNowValid = isValid(after, context);
  if ((before.is_active && !after.is_active) || (wasValid && !isNowValid)) shutOut(context, after);
  // An expiry may be put off before the minute's round has seen it pass.
  else if (before.is_active && !wasValid && isNowValid) shutOut(context, before);
}

/** For an expiry that has passed, and for those whom an earlier release deactivated. */
export function shutOutLapsed(context: Context): void {
  const lapsed = sql`users.id in (${HOLDERS}) and (not users.is_active or users.date_expired <= ${context.request.time})`;
  for (const user of allUsers(context).all(lapsed)) shutOut(context, user);
}
