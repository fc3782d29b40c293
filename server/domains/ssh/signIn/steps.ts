// The writes of an SSH client's sign-in. They go by the same checks, in the same order, as the sign-in page.
import type { Context } from '../../../engine/requests/context';
import { defineWrite } from '../../../engine/work/writes';
import { sql } from '../../../storage/sql';
import { countEverywhere, findReferenced, recordsOfUser } from '../../common/beyondScope';
import { clearFailures } from '../../identity/lockout';
import type { Backend } from '../../identity/signIns';
import type { User } from '../../identity/userState';
import { admit, type CheckedPassword, fail, type FailureReason, obstacle, succeed } from '../../signIn/attempt';
import { giveUpHolds, seekApproval } from '../../signIn/holds';
import { acceptCode } from '../../signIn/mfa';
import { owedStep } from '../../signIn/steps';
import { digestOf, isCodeTrusted, markOfAuthenticator, trustCode } from './trustedCodes';

/** How far somebody has come who has shown a key or the password. */
export interface Progress {
  userId: string;
  backend: Backend;
  keyId?: string;
  /** Stand for the password and the authenticator of that moment. A connection ends when one that it used changes. */
  password?: string;
  authenticator?: string;
  passed_mfa: boolean;
  is_approved: boolean;
}

export type Outcome =
  | { next: 'refused'; reason: FailureReason }
  | { next: 'code' | 'approval' | 'in'; progress: Progress; reviewers?: string[] };

/** The steps that only a browser can take. */
const NEEDS_BROWSER = { enrol: 'mfa_unset', password: 'password_expired' } as const;

const QUIET_PERIOD = 10 * 60_000;
const MOST_DEPARTURES_LOGGED = 10;

export const markOfPassword = (user: User): string => digestOf(user.password_hashes[0] ?? '');

function refuse(context: Context, username: string, reason: FailureReason, backend: Backend): Outcome {
  return { next: 'refused', reason: fail(context, username, reason, backend).reason };
}

function advance(context: Context, user: User, progress: Progress): Outcome {
  const { backend, keyId } = progress;
  const step = owedStep(user, progress, context);
  if (step === 'enrol' || step === 'password') return refuse(context, user.username, NEEDS_BROWSER[step], backend);
  if (step) return { next: step, progress };
  const { time, address } = context.request;
  if (keyId)
    recordsOfUser(context, 'publicKeys', user.id).set({ id: keyId }, { date_last_used: time, last_address: address });
  succeed(context, user, backend);
  return { next: 'in', progress };
}

/** Whatever held at an earlier step is asked again, since a person may take minutes. */
function ifStillAllowed(context: Context, progress: Progress, work: (user: User) => Outcome): Outcome {
  const { userId, backend, keyId, password } = progress;
  const user = findReferenced(context, 'users', userId);
  if (!user) return { next: 'refused', reason: 'user_not_exist' };
  const isKeyGone = keyId !== undefined && !findReferenced(context, 'publicKeys', keyId);
  if (isKeyGone) return refuse(context, user.username, 'key_failed', backend);
  if (password !== undefined && password !== markOfPassword(user))
    return refuse(context, user.username, 'password_failed', backend);
  const reason = obstacle(context, user);
  return reason ? refuse(context, user.username, reason, backend) : work(user);
}

const pastMfa = (progress: Progress, user: User, context: Context): Progress => ({
  ...progress,
  passed_mfa: true,
  authenticator: markOfAuthenticator(user, context),
});

export const provePassword = defineWrite('provePassword', (context, checked: CheckedPassword): Outcome => {
  const user = admit(context, checked);
  if ('reason' in user) return { next: 'refused', reason: user.reason };
  const proof = { userId: user.id, backend: checked.backend, password: markOfPassword(user) };
  return advance(context, user, { ...proof, passed_mfa: false, is_approved: false });
});

/** For a key whose signature has been verified. */
export const proveKey = defineWrite('proveKey', (context, key: { userId: string; keyId: string }): Outcome => {
  const progress: Progress = { ...key, backend: 'PublicKey', passed_mfa: false, is_approved: false };
  return ifStillAllowed(context, progress, (user) =>
    advance(context, user, isCodeTrusted(context, user, key.keyId) ? pastMfa(progress, user, context) : progress),
  );
});

export const giveCode = defineWrite('giveCode', (context, { progress, code }: { progress: Progress; code: string }) =>
  ifStillAllowed(context, progress, (user) => {
    if (!acceptCode(user, user.otp_secret, code, context))
      return refuse(context, user.username, 'mfa_failed', progress.backend);
    if (progress.keyId) {
      trustCode(context, user, progress.keyId);
      clearFailures(context, user.username);
    }
    return advance(context, user, pastMfa(progress, user, context));
  }),
);

/** The first call asks the reviewers, and later ones report on their answer. */
export const seekReview = defineWrite(
  'seekReview',
  (context, { progress, holder }: { progress: Progress; holder: string }): Outcome => {
    const user = findReferenced(context, 'users', progress.userId);
    if (!user) return { next: 'refused', reason: 'user_not_exist' };
    const approval = seekApproval(context, user, holder, progress.backend);
    if ('reason' in approval) return { next: 'refused', reason: approval.reason };
    if (!approval.isApproved) return { next: 'approval', progress, reviewers: approval.reviewers };
    return ifStillAllowed(context, progress, () => advance(context, user, { ...progress, is_approved: true }));
  },
);

export interface Departure {
  holder: string;
  username: string;
  backend: Backend;
  /** What it lacked, unless that is in the log already. */
  reason?: 'key_failed' | 'mfa_required';
}

/** For a client that left without signing in. No lockout bounds these entries, so their number is bounded here. */
export const giveUp = defineWrite('giveUp', (context, { holder, username, backend, reason }: Departure) => {
  giveUpHolds(context, holder);
  if (!reason) return;
  const { address, time } = context.request;
  const recent = sql`ip = ${address} and datetime > ${time - QUIET_PERIOD} and reason = ${reason}`;
  if (countEverywhere(context, 'loginLogs', recent) < MOST_DEPARTURES_LOGGED) fail(context, username, reason, backend);
});
