import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { type FieldChanges, logOperation } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { announce } from '../../engine/work/events';
import { sql } from '../../storage/sql';
import { allUsers, recordsOfUser } from '../common/beyondScope';
import { ownOrganisationsOf } from './membership';
import { isValid, type User } from './userState';

export type ShutOutCause = 'deactivated' | 'expired';

/** Ends all of one person's connections, even if they are let in again a moment later. It carries the cause. */
export const shutOutEvent = (userId: string): string => `shutOut:${userId}`;

/** Ends whatever would let somebody back in without signing in anew. API keys are only switched off. */
function shutOut(context: Context, user: User): void {
  const cause: ShutOutCause = user.is_active ? 'expired' : 'deactivated';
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
    changes.ended_because = { old: '', new: context.t(`shutOut.${cause}`) };
    logOperation(home, context.modelOf('users'), 'update', user, changes);
  }
  announce(context, 'userDeactivated', { user });
  context.afterCommit(() => context.services.events.emit(shutOutEvent(user.id), cause));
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
  const holders = sql`select owner from sign_ins union select owner from access_keys where is_active`;
  const lapsed = sql`users.id in (${holders}) and (not users.is_active or users.date_expired <= ${context.request.time})`;
  for (const user of allUsers(context).all(lapsed)) shutOut(context, user);
}
