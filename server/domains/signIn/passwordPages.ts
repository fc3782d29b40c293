import { errorText } from '@contract/api/errors';
import { SERVER_PAGES } from '@contract/api/http';
import type { Context } from '../../engine/requests/context';
import { Invalid, unavailable } from '../../engine/requests/errors';
import { defineHtmlPage, type Reply, type Route } from '../../engine/requests/route';
import { anyone } from '../../engine/requests/rules';
import { html } from '../../pages/html';
import { input, type PageContent, renderPage } from '../../pages/layout';
import { allUsers } from '../common/beyondScope';
import type { User } from '../identity/userState';
import { hasMail } from '../settings/values';
import { submitted } from './attempt';
import { clearFailures } from '../identity/lockout';
import { newPasswordForm, submitNewPassword } from './newPassword';
import { callerFor, randomToken } from '../identity/signIns';
import { queueMail } from '../mail/outbox';
import {
  canUseLink,
  countLiveLinks,
  FORGOT_PAGE,
  ownerOfLink,
  RESET_LIFETIME,
  RESET_PAGE,
  resetMail,
  storeLink,
} from '../mail/passwordLinks';

/** So that a stranger cannot flood somebody's mailbox. */
const MOST_LIVE_LINKS = 3;

const toLogin = ({ t }: Context): PageContent['link'] => ({ href: SERVER_PAGES.login, text: t('page.backToSignIn') });

function forgotPage(context: Context): Reply {
  const { t } = context;
  if (!hasMail(context)) throw unavailable(t('mail.notSet'));
  return renderPage(context, {
    title: t('page.forgotTitle'),
    intro: html`<p>${t('page.forgotIntro')}</p>`,
    form: { inputs: input('email', t('page.email'), { autocomplete: 'email', focused: true }), submit: t('page.send') },
    link: toLogin(context),
  });
}

/** The answer is the same for every address, so it tells nobody who has an account. */
function requestLink(context: Context): Reply {
  const { t } = context;
  if (!hasMail(context)) throw unavailable(t('mail.notSet'));
  const email = submitted(context, 'email').trim();
  context.afterCommit(() =>
    context.transaction((later) => {
      const user = allUsers(later).named({ email });
      if (!user || !canUseLink(user, later) || countLiveLinks(later, user) >= MOST_LIVE_LINKS) return;
      const token = randomToken();
      storeLink(later, user, token);
      queueMail(later, user, resetMail(later, user, token), { lifetime: RESET_LIFETIME });
    }),
  );
  return renderPage(context, {
    title: t('page.linkSentTitle'),
    intro: html`<p>${t('page.linkSent', { email })}</p>`,
    link: toLogin(context),
  });
}

function resetPage({ username }: User, context: Context, error?: string): Reply {
  const { t } = context;
  return renderPage(context, {
    title: t('page.newPasswordTitle'),
    intro: html`<p>${t('page.resetIntro', { username })}</p>`,
    form: newPasswordForm(context),
    error,
  });
}

/** It signs nobody in, so MFA and the login rules still have their say. */
function resetPassword(user: User, context: Context): Reply {
  try {
    submitNewPassword(user, context);
  } catch (error) {
    if (error instanceof Invalid) return resetPage(user, context, errorText(error.body));
    throw error;
  }
  // With MFA the count also holds wrong codes, and a mailbox alone must not buy more guesses.
  if (!user.otp_secret) clearFailures(context, user.username);
  return renderPage(context, { title: context.t('page.passwordSet'), link: toLogin(context) });
}

function withLink(work: (user: User, context: Context) => Reply): (context: Context) => Reply {
  return (context) => {
    const { t } = context;
    const user = ownerOfLink(context, context.parameter('token'));
    if (user) return work(user, context.as(callerFor(user, context)));
    const link = { href: FORGOT_PAGE, text: t('page.newLink') };
    return renderPage(context, { title: t('page.refusedTitle'), error: t('page.linkVoid'), link, status: 410 });
  };
}

export const passwordPages: Route[] = [
  defineHtmlPage('GET', FORGOT_PAGE, { rule: anyone, run: forgotPage }),
  defineHtmlPage('POST', FORGOT_PAGE, { rule: anyone, run: requestLink }),
  defineHtmlPage('GET', RESET_PAGE, { rule: anyone, run: withLink(resetPage) }),
  defineHtmlPage('POST', RESET_PAGE, { rule: anyone, run: withLink(resetPassword) }),
];
