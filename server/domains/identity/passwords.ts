import { randomBytes } from 'node:crypto';
import { hashSync, verify, verifySync } from '@node-rs/argon2';
import { checkPassword } from '@contract/identity/passwordPolicy';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { DAY } from '../../engine/fields/common';
import { text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import type { Values } from '../../engine/models/tables';
import { announce } from '../../engine/work/events';
import { sql } from '../../storage/sql';
import { recordsOfUser } from '../common/beyondScope';
import { passwordRule } from '../settings/publicSettings';
import { settingsOf } from '../settings/values';
import { COST, hashPassword, judgePassword, type PasswordQuestion } from './passwordWork';
import { isAdminAnywhere, type User } from './userState';

const PRODUCT_NAMES = ['Gatehouse', 'JumpServer'];

/** The hashes of the current password and of earlier ones, newest first. Empty for a user who has none. */
export const passwordHashes = (): Field<string[]> => ({ ...list(text(), { hidden: true }), secret: true });

export const passwordInput = (): Field<string> => text({ max: 128, verbatim: true });

/** Meets the strictest rules that can be set. */
export const randomPassword = (): string => `${randomBytes(21).toString('base64url')}-Aa1`;

let decoyHash: string | undefined;

/** Takes as long for an unknown user as for a known one, so that timing does not tell them apart. */
export async function verifyPassword(hash: string | undefined, password: string): Promise<boolean> {
  decoyHash ??= hashSync(randomPassword(), COST);
  return (await verify(hash ?? decoyHash, password)) && hash !== undefined;
}

export function questionAbout(
  password: string,
  { username, name, email }: Pick<User, 'username' | 'name' | 'email'>,
  isAdmin: boolean,
  context: Context,
): PasswordQuestion {
  const [length] = checkPassword(password, passwordRule(context), isAdmin);
  return [
    password,
    [username, name, email, settingsOf(context).LOGIN_TITLE, ...PRODUCT_NAMES],
    length?.minimumLength ?? 0,
  ];
}

export function requirePolicy(password: string, user: User, isAdmin: boolean, field: string, context: Context): void {
  const { t } = context;
  const requirements = checkPassword(password, passwordRule(context), isAdmin);
  const needs = requirements
    .filter(({ met }) => !met)
    .map(({ name, minimumLength }) => t(`password.${name}`, { minimumLength }));
  if (needs.length > 0) throw invalidField(field, t('password.policy', { needs: needs.join(t('listSeparator')) }));
  const weakness = judgePassword(questionAbout(password, user, isAdmin, context), context);
  if (weakness) throw invalidField(field, t('password.guessable', { cause: t(`password.weak.${weakness}`) }));
}

export function valuesForPassword(password: string, earlier: readonly string[], context: Context): Values<'users'> {
  const kept = Math.max(1, settingsOf(context).OLD_PASSWORD_HISTORY_LIMIT_COUNT);
  return {
    password_hashes: [hashPassword(password, context), ...earlier].slice(0, kept),
    date_password_last_updated: context.request.time,
  };
}

/** Logs the change, and ends every sign-in that the old password opened but the caller's own. */
export function afterPasswordChange(user: User, context: Context): void {
  announce(context, 'passwordChanged', { user });
  recordsOfUser(context, 'signIns', user.id).erase(sql`id != ${context.signedIn?.signIn?.id ?? ''}`);
}

/** A user's own choice of a new password, which must not repeat a recent one. */
export function chooseOwnPassword(
  user: User,
  given: { new_password: string; new_password_again: string },
  context: Context,
): void {
  const { new_password: password } = given;
  requirePolicy(password, user, isAdminAnywhere(user, context), 'new_password', context);
  if (password !== given.new_password_again) throw invalidField('new_password_again', context.t('password.mismatch'));
  const limit = settingsOf(context).OLD_PASSWORD_HISTORY_LIMIT_COUNT;
  if (user.password_hashes.slice(0, limit).some((hash) => verifySync(hash, password))) {
    throw invalidField('new_password', context.t('password.reused', { limit }));
  }
  context
    .records('users')
    .set(user, { ...valuesForPassword(password, user.password_hashes, context), need_update_password: false });
  afterPasswordChange(user, context);
}

export function mustChangePassword(user: User, context: Context): boolean {
  const lifetime = settingsOf(context).SECURITY_PASSWORD_EXPIRATION_TIME * DAY;
  return (
    user.source === 'local' &&
    (user.need_update_password || user.date_password_last_updated + lifetime <= context.request.time)
  );
}
