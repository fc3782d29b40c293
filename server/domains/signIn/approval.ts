import { sql } from 'kysely';
import { judgeLogin, type LoginAction } from '@contract/loginRules';
import type { Outcome } from '@contract/tickets';
import type { Context } from '../../engine/context';
import { owner } from '../../engine/fields/common';
import { datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/model';
import type { Where } from '../../engine/repository';
import type { Stored, Values } from '../../engine/tables';
import type { User } from '../identity/userState';
import { confirmationOutcome, openConfirmation, withdrawConfirmation } from '../tickets/confirmations';
import { LIFETIMES } from './signIns';

/** Who holds a script's sign-in, as it has no cookie to be known by. */
export const SCRIPT = 'script';

const fields = {
  owner: owner(),
  /** The browser's pending sign-in, or `SCRIPT`. */
  holder: text(),
  /** What the reviewers were shown, and so the only address that their approval counts for. */
  address: text(),
  ticket: text(),
  /** When the holder counts as having given up. */
  date_expired: datetime(),
};

declare module '../../engine/tables' {
  interface Tables {
    heldLogins: typeof fields;
  }
}

export const heldLogins = defineModel('heldLogins', { scope: 'global', fields, describe: false });

export function judgeRules(context: Context, user: User): { action: LoginAction; rule?: Stored<'loginRules'> } {
  const { address, time } = context.request;
  // Login rules speak of the server's own zone.
  const date = new Date(time);
  const moment = { address, weekday: date.getDay(), minute: date.getHours() * 60 + date.getMinutes() };
  return judgeLogin(context.unscoped().records('loginRules').all({ user: user.id }), moment);
}

export const needsApproval = (context: Context, user: User): boolean => judgeRules(context, user).action === 'confirm';

export function giveUpHolds(context: Context, which: Where<Values<'heldLogins'>>): void {
  for (const { id, ticket } of context.records('heldLogins').all(which)) {
    withdrawConfirmation(context, ticket);
    context.records('heldLogins').erase({ id });
  }
}

export const giveUpAbandonedHolds = (context: Context): void =>
  giveUpHolds(context, sql`date_expired <= ${context.request.time}`);

/** The first call opens the ticket, and later ones report on it. A decision is given out once. */
export function seekApproval(context: Context, user: User, holder: string): { outcome: Outcome; reviewers: string[] } {
  giveUpAbandonedHolds(context);
  const holds = context.records('heldLogins');
  const { address, time } = context.request;
  const reviewers = judgeRules(context, user).rule?.reviewers ?? [];
  const key = { owner: user.id, holder, address };
  const held =
    holds.first(key) ??
    holds.insert({
      ...key,
      ticket: openConfirmation(context, { type: 'login_confirm', applicant: user.id, reviewers }),
    });
  const outcome = confirmationOutcome(context, held.ticket);
  if (outcome === 'pending') holds.set(held, { date_expired: time + LIFETIMES.pending });
  else holds.erase({ id: held.id });
  return { outcome, reviewers: reviewers.map((id) => context.describe('users', id)) };
}
