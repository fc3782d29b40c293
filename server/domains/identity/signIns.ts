import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { type Caller, type Context } from '../../engine/requests/context';
import { DAY, owner } from '../../engine/fields/common';
import { boolean, choice, datetime, secret, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import type { Stored, Values } from '../../engine/models/tables';
import { eraseLapsed, findReferenced, recordsOfUser } from '../common/beyondScope';
import { rolesOf } from './membership';
import type { User } from './userState';

export const SESSION_COOKIE = 'sessionid';

/** A browser's time runs from its last request; a token's, from its issue. */
export const LIFETIMES = { browser: DAY, token: DAY, pending: 10 * 60_000, linking: 10 * 60_000, leaving: 10 * 60_000 };

/** What vouched for the user, in the words of the sign-in log. */
export const signInBackend = choice('signInBackend', ['Password', 'LDAP', 'OpenID', 'PublicKey']);

const fields = {
  owner: owner(),
  /**
   * `pending` has shown the password and still owes a step. `linking` has shown only an outside identity of the
   * owner's name. `leaving` is on its way to the provider's sign-out. Each of these opens nothing but its own page.
   */
  kind: choice('signIn', ['browser', 'token', 'pending', 'linking', 'leaving']),
  csrf_token: text(),
  backend: signInBackend,
  passed_mfa: boolean(),
  /** Where it met the login rules, and whether a reviewer approved it there. */
  address: text(),
  is_approved: boolean(),
  /** The outside identity to link once every step is done. */
  identity: text(),
  /** The provider wants it back at sign-out. */
  id_token: secret(),
  /** When a code was last given to view secrets. */
  date_mfa_verified: nullable(datetime()),
  /** The TOTP secret being enrolled, until a code proves that the app has it. */
  offered_otp_secret: secret(),
  date_expired: datetime(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    signIns: typeof fields;
  }
}

export type SignIn = Stored<'signIns'>;

export type Backend = SignIn['backend'];

/** The id is the hash of the token, so a copy of the database signs nobody in. */
export const signIns = defineModel('signIns', { scope: 'owner', fields, indexes: [['date_expired']], describe: false });

const digest = (token: string): Buffer => createHash('sha256').update(token).digest();

export const signInId = (token: string): string => digest(token).toString('hex');

export const randomToken = (): string => randomBytes(32).toString('base64url');

export function sameToken(left: string | undefined, right: string | undefined): boolean {
  return !!left && !!right && timingSafeEqual(digest(left), digest(right));
}

export function openSignIn(
  context: Context,
  userId: string,
  kind: SignIn['kind'],
  facts: Values<'signIns'> = {},
): { token: string; signIn: SignIn } {
  const { time, address } = context.request;
  const token = randomToken();
  eraseLapsed(context, 'signIns');
  const id = signInId(token);
  return {
    token,
    signIn: recordsOfUser(context, 'signIns', userId).insert({
      ...facts,
      id,
      owner: userId,
      kind,
      address,
      csrf_token: randomToken(),
      date_expired: time + LIFETIMES[kind],
    }),
  };
}

export function findSignIn(context: Context, token: string | undefined, kind: SignIn['kind']): SignIn | undefined {
  const signIn = token ? findReferenced(context, 'signIns', signInId(token)) : undefined;
  return signIn?.kind === kind && signIn.date_expired > context.request.time ? signIn : undefined;
}

export function closeSignIn(context: Context, token: string | undefined): void {
  const signIn = token ? findReferenced(context, 'signIns', signInId(token)) : undefined;
  if (signIn) recordsOfUser(context, 'signIns', signIn.owner).erase({ id: signIn.id });
}

export function callerFor(user: User, context: Context, signIn?: SignIn): Caller {
  const { id, name, username, role } = user;
  return { id, name, username, role, signIn, rolesIn: (organisationId) => rolesOf(context, id, organisationId) };
}
