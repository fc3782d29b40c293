import { causeOf } from '../../adapters/dialling';
import { isRefusedForGood } from '../../adapters/smtp';
import type { Context, Services } from '../../engine/requests/context';
import { DAY, owner } from '../../engine/fields/common';
import { datetime, integer, secret, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import { announce } from '../../engine/work/events';
import { sql } from '../../storage/sql';
import { Secret } from '../../storage/vault';
import { isValid, type User } from '../identity/userState';
import { hasMail } from '../settings/values';
import { deliverMail, type Mail } from './send';

const MINUTE = 60_000;
const LONGEST_PAUSE = 60 * MINUTE;
const USUAL_LIFETIME = 3 * DAY;

/** Mail servers turn away a client that opens many connections, as an import of users would. */
const MAILS_AT_ONCE = 3;

const fields = {
  /** The receiver. */
  owner: owner(),
  /** As JSON. It is a secret, since it may hold a link that sets a password. */
  mail: secret(),
  /** For a welcome, the id of whoever created the user. They are told when it does not get out. */
  inviter: text(),
  attempts: integer(),
  date_due: datetime(),
  date_expired: datetime(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    waitingMails: typeof fields;
  }
}

type WaitingMail = Stored<'waitingMails'>;

export const waitingMails = defineModel('waitingMails', {
  scope: 'global',
  fields,
  indexes: [['date_due']],
  describe: false,
});

/** The ids of the mails that each running server is handing over. */
const underWay = new WeakMap<Services, Set<string>>();

declare module '../../engine/work/events' {
  interface DomainEvents {
    welcomeUndelivered: { inviterId: string; userId: string; username: string; cause: string; isGivenUp: boolean };
  }
}

function reportFailure(context: Context, waiting: WaitingMail, cause: string, isGivenUp: boolean): void {
  const username = context.lookup('users', waiting.owner)?.username ?? '';
  const inviter = context.lookup('users', waiting.inviter);
  if (inviter && isValid(inviter, context)) {
    announce(context, 'welcomeUndelivered', {
      inviterId: inviter.id,
      userId: waiting.owner,
      username,
      cause,
      isGivenUp,
    });
    return;
  }
  const outcome = isGivenUp ? 'was given up' : 'will be tried again';
  context.services.background.onFailure(new Error(`A mail to ${username} ${outcome}: ${cause}`));
}

function giveUp(context: Context, waiting: WaitingMail, cause: string): void {
  if (context.records('waitingMails').erase({ id: waiting.id }) > 0) reportFailure(context, waiting, cause, true);
}

function noteFailure(context: Context, waiting: WaitingMail, error: unknown): void {
  if (isRefusedForGood(error) || waiting.date_due >= waiting.date_expired) giveUp(context, waiting, causeOf(error));
  else if (waiting.attempts === 1) reportFailure(context, waiting, causeOf(error), false);
}

/** Why a mail that has waited must not go out any more, if so. */
function whyOvertaken(context: Context, waiting: WaitingMail, mail: Mail): string | undefined {
  const receiver = context.lookup('users', waiting.owner);
  if (waiting.date_expired <= context.request.time) return context.t('mail.tooOld');
  if (receiver?.email !== mail.to) return context.t('mail.otherAddress');
  // An account may be made before it is switched on.
  return waiting.inviter || isValid(receiver, context) ? undefined : context.t('mail.receiverBarred');
}

async function attempt(context: Context, waiting: WaitingMail): Promise<void> {
  const mail = JSON.parse(waiting.mail?.reveal() ?? '') as Mail;
  const overtaken = whyOvertaken(context, waiting, mail);
  if (overtaken) return context.transaction((later) => giveUp(later, waiting, overtaken));
  try {
    if (!hasMail(context)) throw new Error(context.t('mail.notSet'));
    await deliverMail(context, mail);
  } catch (error) {
    // Stopping the server is no failure of the mail.
    if (!context.services.background.lateSignal.aborted)
      context.transaction((later) => noteFailure(later, waiting, error));
    return;
  }
  context.transaction((later) => later.records('waitingMails').erase({ id: waiting.id }));
}

/** The next attempt is set before this one starts, so that a full disk cannot make a mail go out every minute. */
function takeNext(context: Context, taken: ReadonlySet<string>): WaitingMail | undefined {
  const { time } = context.request;
  const records = context.records('waitingMails');
  const waiting = records
    .all(sql`date_due <= ${time}`, { order: 'date_due', limit: MAILS_AT_ONCE })
    .find(({ id }) => !taken.has(id));
  if (!waiting) return undefined;
  const pause = Math.min(MINUTE * 2 ** waiting.attempts, LONGEST_PAUSE);
  records.set(waiting, { attempts: waiting.attempts + 1, date_due: time + pause });
  return records.get(waiting.id);
}

/** Sends one due mail after another, each by the settings of its own turn. */
async function workOff(origin: Context, taken: Set<string>): Promise<void> {
  while (taken.size < MAILS_AT_ONCE && !origin.services.background.lateSignal.aborted) {
    const { context, waiting } = origin.transaction((now) => ({ context: now, waiting: takeNext(now, taken) }));
    if (!waiting) return;
    taken.add(waiting.id);
    await attempt(context, waiting).finally(() => taken.delete(waiting.id));
  }
}

export function sendDueMail(context: Context): void {
  const taken = underWay.get(context.services) ?? new Set<string>();
  underWay.set(context.services, taken);
  for (let worker = 0; worker < MAILS_AT_ONCE; worker += 1) context.afterCommit(() => workOff(context, taken));
}

/** The last run may have ended in the middle of an attempt, so nothing waits for its pause. */
export function resumeMail(context: Context): void {
  const records = context.records('waitingMails');
  for (const waiting of records.all()) records.set(waiting, { date_due: context.request.time });
  sendDueMail(context);
}

/** For mail that nobody waits for. It is stored with the transaction, and kept until the mail server has taken it. */
export function queueMail(
  context: Context,
  receiver: User,
  mail: Mail,
  { lifetime = USUAL_LIFETIME, inviter = '' } = {},
): void {
  if (!hasMail(context)) return;
  const { time } = context.request;
  context
    .records('waitingMails')
    .insert({
      owner: receiver.id,
      mail: Secret.of(JSON.stringify(mail)),
      inviter,
      date_due: time,
      date_expired: time + lifetime,
    });
  sendDueMail(context);
}
