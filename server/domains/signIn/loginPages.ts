import { CONSOLE_BASE, COOKIES, SERVER_PAGES } from '@contract/http';
import type { Context } from '../../engine/context';
import { definePage, redirect, type Reply, type Route } from '../../engine/route';
import { anyone } from '../../engine/rules';
import { html } from '../../pages/html';
import { input, renderPage } from '../../pages/layout';
import { FORGOT_PAGE } from '../mail/passwordLinks';
import { hasMail } from '../mail/send';
import { settingsOf } from '../settings/values';
import { admit, checkPassword, submitted } from './attempt';
import { OPENID_PAGES } from './openId/provider';
import { NO_HINT } from './openId/signOutHint';
import { findSignIn, SESSION_COOKIE } from './signIns';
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
  const isShared =
    settingsOf(context).AUTH_OPENID_SHARE_SESSION &&
    findSignIn(context, cookies[SESSION_COOKIE], 'browser')?.backend === 'OpenID';
  // The sign-in ends here first, so that a provider which does not answer cannot keep it alive.
  leave(context);
  return redirect(isShared ? OPENID_PAGES.logout : keepingNext(SERVER_PAGES.login, context), [
    { name: SESSION_COOKIE, value: null },
    { name: COOKIES.csrf, value: null },
    ...(isShared ? [] : [NO_HINT]),
  ]);
}

export const loginPages: Route[] = [
  definePage('GET', SERVER_PAGES.login, { rule: anyone, run: (context) => loginPage(context) }),
  definePage('POST', SERVER_PAGES.login, {
    rule: anyone,
    prepare: checkPassword,
    run(context, checked) {
      const user = admit(context, checked);
      return 'reason' in user
        ? loginPage(context, user.message)
        : advance(context, user.id, { backend: checked.backend });
    },
  }),
  definePage('GET', SERVER_PAGES.logout, { rule: anyone, run: logOut }),
];
