import { createHash } from 'node:crypto';
import { buildUrl } from '@contract/api/http';
import { ALWAYS } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { DAY, owner } from '../../engine/fields/common';
import { datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { sql } from '../../storage/sql';
import { eraseLapsed, findReferenced, recordsOfUser, recordsOfUsers } from '../common/beyondScope';
import { isValid, type User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { randomToken } from '../identity/signIns';
import { addressing } from './language';
import { queueMail } from './outbox';
import type { Mail } from './send';

export const FORGOT_PAGE = '/core/auth/password/forgot/';
export const RESET_PAGE = '/core/auth/password/reset/:token/';

export const RESET_LIFETIME = 3_600_000;
const WELCOME_DAYS = 3;

const fields = {
  owner: owner(),
  /** Of the address and password that the link was made for. Changing either voids it, and so does using it. */
  stamp: text(),
  date_expired: datetime(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    passwordLinks: typeof fields;
  }
}

/** The id is the hash of the token, so a copy of the database resets nobody's password. */
export const passwordLinks = defineModel('passwordLinks', { scope: 'owner', fields, describe: false });

const digest = (content: string): string => createHash('sha256').update(content).digest('hex');

const stampOf = ({ email, password_hashes }: User): string => digest(`${email} ${password_hashes[0] ?? ''}`);

export const canUseLink = (user: User, context: Context): boolean => user.source === 'local' && isValid(user, context);

export function storeLink(context: Context, user: User, token: string, lifetime = RESET_LIFETIME): void {
  const links = recordsOfUser(context, 'passwordLinks', user.id);
  const { time } = context.request;
  eraseLapsed(context, 'passwordLinks');
  links.insert({ id: digest(token), owner: user.id, stamp: stampOf(user), date_expired: time + lifetime });
}

export function voidLinks(context: Context, users: readonly User[]): void {
  recordsOfUsers(
    context,
    'passwordLinks',
    users.map(({ id }) => id),
  ).erase(ALWAYS);
}

export function countLiveLinks(context: Context, user: User): number {
  return recordsOfUser(context, 'passwordLinks', user.id).count(
    sql`stamp = ${stampOf(user)} and date_expired > ${context.request.time}`,
  );
}

export function ownerOfLink(context: Context, token: string): User | undefined {
  const link = findReferenced(context, 'passwordLinks', digest(token));
  const user = link && link.date_expired > context.request.time ? context.lookup('users', link.owner) : undefined;
  return user && link?.stamp === stampOf(user) && canUseLink(user, context) ? user : undefined;
}

export function resetMail(context: Context, user: User, token: string): Mail {
  const { t } = addressing(user, context);
  const { email, name, username } = user;
  return {
    to: email,
    subject: t('mail.resetSubject'),
    paragraphs: [`${t('mail.greeting')} ${name}`, t('mail.resetBody', { username })],
    link: { path: buildUrl(RESET_PAGE, { token }), text: t('mail.choosePassword') },
  };
}

/** The user exists whether or not the mail gets out, so whoever created them is told when it does not. */
export function welcome(context: Context, user: User): void {
  const { t } = context;
  const settings = settingsOf(context);
  const { username } = user;
  const token = randomToken();
  storeLink(context, user, token, WELCOME_DAYS * DAY);
  const mail: Mail = {
    to: user.email,
    subject: settings.EMAIL_CUSTOM_USER_CREATED_SUBJECT || t('mail.welcomeSubject'),
    paragraphs: [
      `${settings.EMAIL_CUSTOM_USER_CREATED_HONORIFIC || t('mail.greeting')} ${user.name}`,
      settings.EMAIL_CUSTOM_USER_CREATED_BODY || t('mail.welcomeBody', { site: settings.LOGIN_TITLE }),
      t('mail.welcomeDetails', { username, days: WELCOME_DAYS }),
    ],
    link: { path: buildUrl(RESET_PAGE, { token }), text: t('mail.choosePassword') },
    signature: settings.EMAIL_CUSTOM_USER_CREATED_SIGNATURE,
  };
  queueMail(context, user, mail, { lifetime: WELCOME_DAYS * DAY, inviter: context.signedIn?.id });
}
