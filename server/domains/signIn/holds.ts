import { OPERATIONS } from '@contract/endpoints';
import { SERVER_PAGES } from '@contract/api/http';
import type { CloseCause } from '@contract/tickets/tickets';
import { Context } from '../../engine/requests/context';
import { DAY, owner } from '../../engine/fields/common';
import { datetime, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { referenced } from '../common/beyondScope';
import type { User } from '../identity/userState';
import { isValidUser } from '../tickets/approvers';
import { closeConfirmation, confirmationOutcome, openConfirmation, overtakenBy } from '../tickets/confirmations';
import { judgeRules, needsApproval } from './approval';
import { fail, type Failure, failureFor, type FailureReason, obstacle } from './attempt';
import { type Backend, LIFETIMES, signInBackend } from '../identity/signIns';
import { SSH_URL } from './signInLog';

/** Who holds a script's sign-in, as it has no cookie to be known by. */
export const SCRIPT = 'script';

const fields = {
  owner: owner(),
  /** The browser's pending sign-in, `SCRIPT`, or `SSH_URL` and a connection's id. */
  holder: text(),
  /** What the reviewers were shown, and so the only address that their approval counts for. */
  address: text(),
  /** These two are for the sign-in log, whose entry may be written when nobody is asking any more. */
  backend: signInBackend,
  user_agent: text(),
  ticket: text(),
  /** Why it ended without a sign-in. It is kept for a day, to tell a holder who comes back. */
  failure: text(),
  /** When the holder counts as having left. */
  date_expired: datetime(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    heldLogins: typeof fields;
  }
}

type Hold = Stored<'heldLogins'>;

export const heldLogins = defineModel('heldLogins', { scope: 'global', fields, describe: false });

const REASONS: Partial<Record<CloseCause, FailureReason>> = {
  timed_out: 'login_confirm_timed_out',
  abandoned: 'login_confirm_abandoned',
  rule_lifted: 'login_confirm_rule_lifted',
};

function urlOf(holder: string): string {
  if (holder.startsWith(SSH_URL)) return SSH_URL;
  return holder === SCRIPT ? OPERATIONS.createToken.path : SERVER_PAGES.login;
}

/** The held attempt as it was made, at the present time. */
function attemptOf({ holder, address, user_agent }: Hold, context: Context): Context {
  const request = { ...context.request, url: urlOf(holder), address, headers: { 'user-agent': user_agent } };
  return new Context(context.services, request, context);
}

function causeToClose(hold: Hold, user: User, attempt: Context): CloseCause | undefined {
  if (hold.date_expired <= attempt.request.time) return 'abandoned';
  const overtaken = overtakenBy(referenced(attempt, 'tickets', hold.ticket), attempt);
  if (overtaken) return overtaken;
  if (obstacle(attempt, user)) return 'applicant_barred';
  return needsApproval(attempt, user) ? undefined : 'rule_lifted';
}

/** Why the hold can no longer lead to a sign-in, if so. Its ticket is then closed. */
function reasonToEnd(hold: Hold, user: User, attempt: Context): FailureReason | undefined {
  const closing = causeToClose(hold, user, attempt);
  if (closing) closeConfirmation(attempt, hold.ticket, closing);
  const { state, cause } = referenced(attempt, 'tickets', hold.ticket);
  if (state === 'rejected') return 'login_confirm_rejected';
  if (state === 'closed') return (cause && (REASONS[cause] ?? obstacle(attempt, user))) ?? 'login_confirm_closed';
  // An approval lapses too when nobody comes for it.
  return closing === 'abandoned' ? REASONS.abandoned : obstacle(attempt, user);
}

/** Ends a hold that is over, and logs that once, whether its holder or the server is the first to notice. */
function failureOf(hold: Hold, context: Context): Failure | undefined {
  if (hold.failure) return failureFor(context, hold.failure as FailureReason);
  const user = referenced(context, 'users', hold.owner);
  const attempt = attemptOf(hold, context);
  const reason = reasonToEnd(hold, user, attempt);
  if (!reason) return undefined;
  context.records('heldLogins').set(hold, { failure: reason });
  return fail(attempt, user.username, reason, hold.backend);
}

export function recheckHolds(context: Context): void {
  const holds = context.records('heldLogins');
  for (const hold of holds.all({ failure: '' })) failureOf(hold, context);
  holds.erase(sql`date_expired <= ${context.request.time - DAY}`);
}

/** Withdraws whatever a browser or an SSH client waits for. */
export function giveUpHolds(context: Context, holder: string): void {
  const holds = context.records('heldLogins');
  for (const hold of holds.all({ holder, failure: '' })) {
    if (failureOf(hold, context)) continue;
    closeConfirmation(context, hold.ticket);
    failureOf(hold, context);
  }
  holds.erase({ holder });
}

/** How a browser's wait ended, also when its pending sign-in is long gone. */
export function endedHold(context: Context, holder: string): Failure | undefined {
  const holds = context.records('heldLogins');
  const hold = holds.first({ holder, address: context.request.address }) ?? holds.first({ holder });
  return hold && failureOf(hold, context);
}

export const isHeld = (context: Context, holder: string): boolean =>
  context.records('heldLogins').count({ holder, address: context.request.address }) > 0;

function openHold(context: Context, user: User, holder: string, backend: Backend): Hold | Failure {
  const { address, headers, time } = context.request;
  const { id: rule, reviewers = [] } = judgeRules(context, user).rule ?? {};
  if (!reviewers.some((id) => isValidUser(id, context)))
    return fail(context, user.username, 'login_confirm_no_reviewer', backend);
  return context
    .records('heldLogins')
    .insert({
      owner: user.id,
      holder,
      address,
      backend,
      user_agent: headers['user-agent']?.slice(0, 254),
      ticket: openConfirmation(context, { type: 'login_confirm', applicant: user.id, rule, reviewers }),
      date_expired: time + LIFETIMES.pending,
    });
}

export type Approval = Failure | { isApproved: boolean; reviewers: string[] };

/** The first call opens the ticket, and later ones report on it. An approval or a failure is given out once. */
export function seekApproval(context: Context, user: User, holder: string, backend: Backend): Approval {
  const holds = context.records('heldLogins');
  const { address, time } = context.request;
  const hold = holds.first({ owner: user.id, holder, address }) ?? openHold(context, user, holder, backend);
  if ('reason' in hold) return hold;
  const failure = failureOf(hold, context);
  const isApproved = confirmationOutcome(context, hold.ticket) === 'approved';
  if (failure ?? isApproved) holds.erase({ id: hold.id });
  else holds.set(hold, { date_expired: time + LIFETIMES.pending });
  const [level] = referenced(context, 'tickets', hold.ticket).process_map;
  return failure ?? { isApproved, reviewers: level?.assignees_display ?? [] };
}

/** For a script that needs no approval any more: what it waited for earlier ends, and is not reported later. */
export function releaseScript(context: Context, user: User): void {
  const holds = context.records('heldLogins');
  for (const hold of holds.all({ owner: user.id, holder: SCRIPT, address: context.request.address })) {
    failureOf(hold, context);
    holds.erase({ id: hold.id });
  }
}
