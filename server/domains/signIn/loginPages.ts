import { CONSOLE_BASE, COOKIES, SERVER_PAGES } from '@contract/api/http';
import type { Context } from '../../engine/requests/context';
import { defineHtmlPage, redirect, type Reply, type Route } from '../../engine/requests/route';
import { anyone } from '../../engine/requests/rules';
import { html } from '../../pages/html';
import { input, renderPage } from '../../pages/layout';
import { FORGOT_PAGE } from '../mail/passwordLinks';
import { hasMail, settingsOf } from '../settings/values';
import { admit, checkPassword, submitted } from './attempt';
import { offerLink } from './linkPage';
import { OPENID_PAGES } from './openId/provider';
import { keepHint } from './openId/signOutHint';
import { findSignIn, SESSION_COOKIE } from '../identity/signIns';
import { advance, keepingNext, leave } from './steps';

function loginPage(context: Context, error?: string): Reply {
  const { t } = context;
  const username = submitted(context, 'username');
  const settings = settingsOf(context);
  const recovery = settings.FORGOT_PASSWORD_URL || (hasMail(context) && FORGOT_PAGE);
  return renderPage(context, {
    title: t('page.loginTitle'),
    intro: settings.SAMPLE_DATA ? html`<p>${t('page.demoHint')}</p>` : undefined,
    link: recovery ? { href: recovery, text: t('page.forgotPassword') } : undefined,
    alternative: settings.AUTH_OPENID
      ? { href: keepingNext(OPENID_PAGES.login, context), text: t('page.signInWithOpenId') }
      : undefined,
    error,
    form: {
      inputs: html`${input('username', t('page.username'), { autocomplete: 'username', value: username, focused: !username })}
      ${input('password', t('page.password'), { type: 'password', autocomplete: 'current-password', focused: !!username })}`,
      submit: t('page.signIn'),
    },
  });
}

function logOut(context: Context): Reply {
  const { headers, cookies } = context.request;
  if (headers['sec-fetch-site'] === 'cross-site') return redirect(`${CONSOLE_BASE}/`);
  const signIn = findSignIn(context, cookies[SESSION_COOKIE], 'browser');
  const isShared = settingsOf(context).AUTH_OPENID_SHARE_SESSION && signIn?.backend === 'OpenID';
  // The sign-in ends here first, so that a provider which does not answer cannot keep it alive.
  leave(context);
  return redirect(isShared ? OPENID_PAGES.logout : keepingNext(SERVER_PAGES.login, context), [
    { name: SESSION_COOKIE, value: null },
    { name: COOKIES.csrf, value: null },
    ...(isShared ? [keepHint(context, signIn)] : []),
  ]);
}

export const loginPages: Route[] = [
  defineHtmlPage('GET', SERVER_PAGES.login, { rule: anyone, run: (context) => loginPage(context) }),
  defineHtmlPage('POST', SERVER_PAGES.login, {
    rule: anyone,
    prepare: (context) => checkPassword(context),
    run(context, checked) {
      const user = admit(context, checked);
      const { backend, person } = checked;
      if (!('reason' in user)) return advance(context, user.id, { backend });
      const offer = person && user.reason === 'backend_not_match' ? offerLink(context, person, { backend }) : undefined;
      return offer ?? loginPage(context, user.message);
    },
  }),
  defineHtmlPage('GET', SERVER_PAGES.logout, { rule: anyone, run: logOut }),
];
