import { errorText } from '@contract/api/errors';
import { buildUrl, CONSOLE_BASE, COOKIES, isLocalPath, SERVER_PAGES } from '@contract/api/http';
import type { Context } from '../../engine/requests/context';
import { Invalid } from '../../engine/requests/errors';
import { defineHtmlPage, redirect, type Reply, type Route } from '../../engine/requests/route';
import { anyone } from '../../engine/requests/rules';
import { html } from '../../pages/html';
import { type PageContent, renderPage } from '../../pages/layout';
import { recordsOfUser, referenced } from '../common/beyondScope';
import { mustChangePassword } from '../identity/passwords';
import { isMfaEnabled, type User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { needsApproval } from './approval';
import { fail, type FailureReason, obstacle, submitted, succeed } from './attempt';
import { endedHold, giveUpHolds, isHeld, seekApproval } from './holds';
import { acceptCode } from './mfa';
import { codeForm, enrolmentContent, finishEnrolment } from './mfaPages';
import { newPasswordForm, submitNewPassword } from './newPassword';
import { link } from '../identity/outsideIdentities';
import {
  callerFor,
  closeSignIn,
  findSignIn,
  LIFETIMES,
  openSignIn,
  SESSION_COOKIE,
  type SignIn,
  signInId,
} from '../identity/signIns';

const STEP_PAGE = `${SERVER_PAGES.login}step/`;

const SECONDS_BETWEEN_LOOKS = 3;

type Step = 'code' | 'enrol' | 'password' | 'approval';

export type Progress = Pick<SignIn, 'backend'> &
  Partial<Pick<SignIn, 'passed_mfa' | 'is_approved' | 'identity' | 'id_token'>>;

interface Pending {
  user: User;
  signIn: SignIn;
  step: Step;
}

function destination(next: string | undefined): string {
  // Going through URL encodes what a header cannot hold.
  const url = new URL(next && isLocalPath(next) ? next : `${CONSOLE_BASE}/`, 'http://origin');
  const path = url.pathname + url.search + url.hash;
  return isLocalPath(path) ? path : `${CONSOLE_BASE}/`;
}

export const keepingNext = (path: string, { request }: Context): string => buildUrl(path, { next: request.query.next });

/**
 * The code comes before a forced password change, so that the password alone cannot replace the password. Approval
 * comes last, so that reviewers are asked only about somebody who has passed everything else.
 */
export function owedStep(user: User, { passed_mfa, is_approved }: Progress, context: Context): Step | undefined {
  if (isMfaEnabled(user, context) && !passed_mfa) return user.otp_secret ? 'code' : 'enrol';
  if (mustChangePassword(user, context)) return 'password';
  return needsApproval(context, user) && !is_approved ? 'approval' : undefined;
}

/** Ends whatever sign-in the browser holds, finished or not. */
export function leave(context: Context): void {
  const token = context.request.cookies[SESSION_COOKIE];
  if (token) giveUpHolds(context, signInId(token));
  closeSignIn(context, token);
}

/** Each stage gets a new token, so one that was planted or seen earlier is worth nothing. */
export function advance(
  context: Context,
  userId: string,
  progress: Progress,
  next = context.request.query.next,
): Reply {
  const user = referenced(context, 'users', userId);
  leave(context);
  const isComplete = owedStep(user, progress, context) === undefined;
  if (isComplete && settingsOf(context).USER_LOGIN_SINGLE_MACHINE_ENABLED)
    recordsOfUser(context, 'signIns', user.id).erase({ kind: 'browser' });
  const { backend, passed_mfa, is_approved, identity, id_token } = progress;
  const offered = isComplete && identity ? context.lookup('outsideIdentities', identity) : undefined;
  if (offered?.owner === null) link(context.as(callerFor(user, context)), user, offered);
  const facts = { backend, passed_mfa, is_approved, identity, id_token };
  const { token, signIn } = openSignIn(context, user.id, isComplete ? 'browser' : 'pending', facts);
  if (isComplete) succeed(context, user, progress.backend);
  return redirect(isComplete ? destination(next) : buildUrl(STEP_PAGE, { next }), [
    { name: SESSION_COOKIE, value: token },
    { name: COOKIES.csrf, value: isComplete ? signIn.csrf_token : null, readableByScript: true },
  ]);
}

export function refusalPage(context: Context, error: string, next = context.request.query.next): Reply {
  const back = { href: buildUrl(SERVER_PAGES.login, { next }), text: context.t('page.backToSignIn') };
  return renderPage(context, { title: context.t('page.notSignedInTitle'), error, link: back });
}

/** The page has no script, so it asks again by reloading itself. */
function approvalPage({ user, signIn }: Pending, context: Context): Reply {
  const { t } = context;
  const reason = obstacle(context, user);
  const approval = reason
    ? fail(context, user.username, reason, signIn.backend)
    : seekApproval(context, user, signIn.id, signIn.backend);
  if ('reason' in approval) {
    leave(context);
    return refusalPage(context, approval.message);
  }
  const { isApproved, reviewers } = approval;
  if (isApproved) return advance(context, user.id, { ...signIn, is_approved: true });
  context.records('signIns').set(signIn, { date_expired: context.request.time + LIFETIMES.pending });
  return renderPage(context, {
    title: t('page.approvalTitle'),
    intro: html`<p>${t('page.approvalIntro', { reviewers: reviewers.join(t('listSeparator')) })}</p>`,
    link: { href: keepingNext(SERVER_PAGES.logout, context), text: t('page.stopWaiting') },
    reloadAfter: SECONDS_BETWEEN_LOOKS,
  });
}

function stepContent({ user, signIn, step }: Pending, context: Context): PageContent {
  const { t } = context;
  if (step === 'enrol') return enrolmentContent(user, signIn, context);
  if (step === 'code')
    return { title: t('page.codeTitle'), intro: html`<p>${t('page.codeIntro')}</p>`, form: codeForm(context) };
  return {
    title: t('page.newPasswordTitle'),
    intro: html`<p>${t('page.newPasswordIntro')}</p>`,
    form: newPasswordForm(context),
  };
}

function stepPage(pending: Pending, context: Context, error?: string): Reply {
  if (pending.step === 'approval') return approvalPage(pending, context);
  return renderPage(context, {
    ...stepContent(pending, context),
    error,
    link: { href: SERVER_PAGES.logout, text: context.t('page.otherAccount') },
  });
}

function submitStep(pending: Pending, context: Context): Reply {
  const { user, signIn, step } = pending;
  if (step === 'approval') return approvalPage(pending, context);
  const refuse = (reason: FailureReason): Reply =>
    stepPage(pending, context, fail(context, user.username, reason, signIn.backend).message);
  const reason = obstacle(context, user);
  if (reason) return refuse(reason);
  if (step === 'password') {
    try {
      submitNewPassword(user, context);
    } catch (error) {
      if (error instanceof Invalid) return stepPage(pending, context, errorText(error.body));
      throw error;
    }
    return advance(context, user.id, signIn);
  }
  const isAccepted =
    step === 'enrol'
      ? finishEnrolment(user, signIn, context)
      : acceptCode(user, user.otp_secret, submitted(context, 'code'), context);
  return isAccepted ? advance(context, user.id, { ...signIn, passed_mfa: true }) : refuse('mfa_failed');
}

function withPending(work: (pending: Pending, context: Context) => Reply): (context: Context) => Reply {
  return (context) => {
    const token = context.request.cookies[SESSION_COOKIE];
    if (!token || findSignIn(context, token, 'browser')) return redirect(keepingNext(SERVER_PAGES.login, context));
    const failure = endedHold(context, signInId(token));
    if (failure) {
      closeSignIn(context, token);
      return refusalPage(context, failure.message);
    }
    const signIn = findSignIn(context, token, 'pending');
    const user = signIn && context.lookup('users', signIn.owner);
    if (!user) return refusalPage(context, context.t('login.stepLapsed'));
    // An approval still counts when its rule was switched off just afterwards.
    const step = owedStep(user, signIn, context) ?? (isHeld(context, signIn.id) ? 'approval' : undefined);
    if (!step) return refusalPage(context, context.t('login.stepLifted'));
    return work({ user, signIn, step }, context.as(callerFor(user, context)));
  };
}

export const stepPages: Route[] = [
  defineHtmlPage('GET', STEP_PAGE, { rule: anyone, run: withPending(stepPage) }),
  defineHtmlPage('POST', STEP_PAGE, { rule: anyone, run: withPending(submitStep) }),
];
