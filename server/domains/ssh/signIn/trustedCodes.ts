import { createHash } from 'node:crypto';
import { owner } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { datetime, text } from '../../../engine/fields/scalars';
import { defineModel } from '../../../engine/models/model';
import { isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { sql } from '../../../storage/sql';
import { authenticatorOf, type User } from '../../identity/userState';
import { settingsOf } from '../../settings/values';

const fields = {
  owner: owner(),
  public_key: reference('publicKeys'),
  address: text(),
  /** Stands for the authenticator that gave the code, so that no way of resetting MFA can leave the trust behind. */
  authenticator: text(),
  date_given: datetime(),
};

declare module '../../../engine/models/tables' {
  interface Tables {
    trustedCodes: typeof fields;
  }
}

/** A code that was given with a key, and so spares that key another for a while, from the same address. */
export const trustedCodes = defineModel('trustedCodes', { scope: 'global', fields, describe: false });

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex');

export const markOfAuthenticator = (user: User, context: Context): string =>
  digestOf(authenticatorOf(user, context)?.reveal() ?? '');

const trustedSince = (context: Context): number =>
  context.request.time - settingsOf(context).TERMINAL_SSH_MFA_MINUTES * 60_000;

export function trustCode(context: Context, user: User, keyId: string): void {
  const { address, time } = context.request;
  const records = context.records('trustedCodes');
  records.erase({ public_key: keyId, address });
  const authenticator = markOfAuthenticator(user, context);
  records.insert({ owner: user.id, public_key: keyId, address, authenticator, date_given: time });
}

export function isCodeTrusted(context: Context, user: User, keyId: string): boolean {
  const trust = context.records('trustedCodes').first({ public_key: keyId, address: context.request.address });
  return trust?.authenticator === markOfAuthenticator(user, context) && trust.date_given > trustedSince(context);
}

export function forgetCodesOf(context: Context, users: readonly { id: string }[]): void {
  context.records('trustedCodes').erase(
    isIn(
      'owner',
      users.map(({ id }) => id),
    ),
  );
}

/** So that activating a user again does not bring their trust back. */
export function forgetLapsedCodes(context: Context): void {
  const barred = sql`select id from users where id = owner and (not is_active or date_expired <= ${context.request.time})`;
  context.records('trustedCodes').erase(sql`date_given <= ${trustedSince(context)} or exists (${barred})`);
}
