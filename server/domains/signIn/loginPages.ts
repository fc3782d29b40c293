import { buildUrl, CONSOLE_BASE, COOKIES, isLocalPath, SERVER_PAGES } from '@contract/http';
import { errorText } from '@contract/errors';
import type { Context } from '../../engine/context';
import { Invalid } from '../../engine/errors';
import { parseBody } from '../../engine/input';
import { definePage, redirect, type Reply, type Route } from '../../engine/route';
import { anyone } from '../../engine/rules';
import { html } from '../../pages/html';
import { input, type PageContent, renderPage } from '../../pages/layout';
import { chooseOwnPassword, mustChangePassword, passwordInput } from '../identity/passwords';
import { isMfaEnabled, type User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { admit, checkPassword, fail, obstacle, submitted, succeed } from './attempt';
import { callerFor } from './authenticate';
import { acceptCode } from './mfa';
import { codeForm, enrolmentContent, finishEnrolment } from './mfaPages';
import { closeSignIn, findSignIn, openSignIn, SESSION_COOKIE, type SignIn } from './signIns';

const STEP_PAGE = `${SERVER_PAGES.login}step/`;

type Step = 'code' | 'enrol' | 'password';

function destination({ request: { query } }: Context): string {
  // Going through URL encodes what a header cannot hold.
  const url = new URL(query.next && isLocalPath(query.next) ? query.next : `${CONSOLE_BASE}/`, 'http://origin');
  const path = url.pathname + url.search + url.hash;
  return isLocalPath(path) ? path : `${CONSOLE_BASE}/`;
}

const keepingNext = (path: string, { request }: Context): string => buildUrl(path, { next: request.query.next });

function loginPage(context: Context, error?: string): Reply {
  const { t } = context;
  const username = submitted(context, 'username');
  const { SAMPLE_DATA: isDemo, FORGOT_PASSWORD_URL: recovery } = settingsOf(context);
  return renderPage(context, {
    title: t('page.loginTitle'),
    intro: isDemo ? html`<p>${t('page.demoHint')}</p>` : undefined,
    link: recovery ? { href: recovery, text: t('page.forgotPassword') } : undefined,
    error,
    form: {
      inputs: html`${input('username', t('page.username'), { autocomplete: 'username', value: username, focused: !username })}
      ${input('password', t('page.password'), { type: 'password', autocomplete: 'current-password', focused: !!username })}`,
      submit: t('page.signIn'),
    },
  });
}

/** The code comes before a forced password change, so that the password alone cannot replace the password. */
function owedStep(user: User, passedMfa: boolean, context: Context): Step | undefined {
  if (isMfaEnabled(user, context) && !passedMfa) return user.otp_secret ? 'code' : 'enrol';
  return mustChangePassword(user, context) ? 'password' : undefined;
}

/** Each stage gets a new token, so one that was planted or seen earlier is worth nothing. */
function advance(context: Context, userId: string, passedMfa: boolean): Reply {
  const user = context.unscoped().records('users').get(userId);
  closeSignIn(context, context.request.cookies[SESSION_COOKIE]);
  const isComplete = owedStep(user, passedMfa, context) === undefined;
  if (isComplete && settingsOf(context).USER_LOGIN_SINGLE_MACHINE_ENABLED)
    context.unscoped().records('signIns').erase({ owner: user.id, kind: 'browser' });
  const { token, signIn } = openSignIn(context, user.id, isComplete ? 'browser' : 'pending');
  context.records('signIns').set(signIn, { passed_mfa: passedMfa });
  if (isComplete) succeed(context, user);
  return redirect(isComplete ? destination(context) : keepingNext(STEP_PAGE, context), [
    { name: SESSION_COOKIE, value: token },
    { name: COOKIES.csrf, value: isComplete ? signIn.csrf_token : null, readableByScript: true },
  ]);
}

interface Pending {
  user: User;
  signIn: SignIn;
  step: Step;
}

function stepContent({ user, signIn, step }: Pending, context: Context): PageContent {
  const { t } = context;
  if (step === 'enrol') return enrolmentContent(user, signIn, context);
  if (step === 'code')
    return { title: t('page.codeTitle'), intro: html`<p>${t('page.codeIntro')}</p>`, form: codeForm(context) };
  const options = { type: 'password', autocomplete: 'new-password' } as const;
  return {
    title: t('page.newPasswordTitle'),
    intro: html`<p>${t('page.newPasswordIntro')}</p>`,
    form: {
      inputs: html`${input('new_password', t('page.newPassword'), { ...options, focused: true })}
      ${input('new_password_again', t('page.newPasswordAgain'), options)}`,
      submit: t('page.continue'),
    },
  };
}

function stepPage(pending: Pending, context: Context, error?: string): Reply {
  return renderPage(context, {
    ...stepContent(pending, context),
    error,
    link: { href: SERVER_PAGES.logout, text: context.t('page.otherAccount') },
  });
}

function submitStep(pending: Pending, context: Context): Reply {
  const { user, signIn, step } = pending;
  const reason = obstacle(context, user);
  if (reason) return stepPage(pending, context, fail(context, user.username, reason).message);
  if (step === 'password') {
    try {
      chooseOwnPassword(
        user,
        parseBody({ new_password: passwordInput(), new_password_again: passwordInput() }, context),
        context,
      );
    } catch (error) {
      if (error instanceof Invalid) return stepPage(pending, context, errorText(error.body));
      throw error;
    }
    return advance(context, user.id, signIn.passed_mfa);
  }
  const isAccepted =
    step === 'enrol'
      ? finishEnrolment(user, signIn, context)
      : acceptCode(user, user.otp_secret, submitted(context, 'code'), context);
  return isAccepted
    ? advance(context, user.id, true)
    : stepPage(pending, context, fail(context, user.username, 'mfa_failed').message);
}

function withPending(work: (pending: Pending, context: Context) => Reply): (context: Context) => Reply {
  return (context) => {
    const signIn = findSignIn(context, context.request.cookies[SESSION_COOKIE], 'pending');
    const user = signIn && context.lookup('users', signIn.owner);
    const step = user && owedStep(user, signIn.passed_mfa, context);
    if (!step) return redirect(keepingNext(SERVER_PAGES.login, context));
    return work({ user, signIn, step }, context.as(callerFor(user, context)));
  };
}

export const loginPages: Route[] = [
  definePage('GET', SERVER_PAGES.login, { rule: anyone, run: (context) => loginPage(context) }),
  definePage('POST', SERVER_PAGES.login, {
    rule: anyone,
    prepare: checkPassword,
    run(context, checked) {
      const user = admit(context, checked);
      return 'reason' in user ? loginPage(context, user.message) : advance(context, user.id, false);
    },
  }),
  definePage('GET', STEP_PAGE, { rule: anyone, run: withPending(stepPage) }),
  definePage('POST', STEP_PAGE, { rule: anyone, run: withPending(submitStep) }),
  definePage('GET', SERVER_PAGES.logout, {
    rule: anyone,
    run(context) {
      if (context.request.headers['sec-fetch-site'] === 'cross-site') return redirect(`${CONSOLE_BASE}/`);
      closeSignIn(context, context.request.cookies[SESSION_COOKIE]);
      return redirect(keepingNext(SERVER_PAGES.login, context), [
        { name: SESSION_COOKIE, value: null },
        { name: COOKIES.csrf, value: null },
      ]);
    },
  }),
];
