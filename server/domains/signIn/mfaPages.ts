import qrcode from 'qrcode-generator';
import { CONSOLE_BASE, SERVER_PAGES } from '@contract/api/http';
import type { Context } from '../../engine/requests/context';
import { forbidden } from '../../engine/requests/errors';
import { logOperation } from '../../engine/records/operationLog';
import { defineHtmlPage, redirect, type Reply, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { Html, html } from '../../pages/html';
import { input, type PageContent, renderPage } from '../../pages/layout';
import { referenced } from '../common/beyondScope';
import { authenticatorOf, isMfaForced, type User } from '../identity/userState';
import { submitted } from './attempt';
import { countFailure, refuseWhenLockedOut } from '../identity/lockout';
import { acceptCode, offerSecret } from './mfa';
import type { SignIn } from '../identity/signIns';

const PROFILE_PAGE = `${CONSOLE_BASE}/users/profile`;

export function codeForm({ t }: Context, submit = t('page.verify')): PageContent['form'] {
  return { inputs: input('code', t('page.code'), { autocomplete: 'one-time-code', focused: true }), submit };
}

export function enrolmentContent(user: User, signIn: SignIn, context: Context): PageContent {
  const { secret, uri } = offerSecret(user, signIn, context);
  const code = qrcode(0, 'M');
  code.addData(uri);
  code.make();
  const { t } = context;
  return {
    title: t('page.enrolTitle'),
    intro: html`<p>${t('page.enrolIntro')}</p>
      <figure role="img" aria-label="${t('page.qrCode')}">
        ${new Html(code.createSvgTag({ cellSize: 1, margin: 4, scalable: true }))}
      </figure>
      <p>${t('page.enrolByHand')} <code>${secret.reveal()}</code></p>`,
    form: codeForm(context),
  };
}

function storeMfa(user: User, values: Pick<User, 'otp_secret' | 'mfa_level'>, context: Context): void {
  context.records('users').set(user, values);
  logOperation(context, context.modelOf('users'), 'update', user, { otp_secret: { secret: true } });
}

/** Stores the offered secret if the submitted code came from it. */
export function finishEnrolment(user: User, signIn: SignIn, context: Context): boolean {
  if (!acceptCode(user, signIn.offered_otp_secret, submitted(context, 'code'), context)) return false;
  storeMfa(user, { otp_secret: signIn.offered_otp_secret, mfa_level: user.mfa_level || 1 }, context);
  context.records('signIns').set(signIn, { offered_otp_secret: null });
  return true;
}

function ownState(context: Context): { user: User; signIn: SignIn } {
  const { id, signIn } = context.caller;
  const user = referenced(context, 'users', id);
  if (!signIn) throw forbidden(context.t('mfa.notWithKey'));
  if (user.otp_secret && isMfaForced(user, context)) throw forbidden(context.t('mfa.forced'));
  return { user, signIn };
}

function settingsPage(context: Context, error?: string): Reply {
  const { user, signIn } = ownState(context);
  const { t } = context;
  const content = authenticatorOf(user, context)
    ? {
        title: t('page.mfaOnTitle'),
        intro: html`<p>${t('page.mfaOnIntro')}</p>`,
        form: codeForm(context, t('page.turnOff')),
      }
    : enrolmentContent(user, signIn, context);
  return renderPage(context, { ...content, error, link: { href: PROFILE_PAGE, text: t('page.backToProfile') } });
}

export const mfaPages: Route[] = [
  defineHtmlPage('GET', SERVER_PAGES.mfa, { rule: signedIn, run: (context) => settingsPage(context) }),
  defineHtmlPage('POST', SERVER_PAGES.mfa, {
    rule: signedIn,
    run(context) {
      const { user, signIn } = ownState(context);
      refuseWhenLockedOut(context, user.username);
      const authenticator = authenticatorOf(user, context);
      const isAccepted = authenticator
        ? acceptCode(user, authenticator, submitted(context, 'code'), context)
        : finishEnrolment(user, signIn, context);
      if (!isAccepted) {
        countFailure(context, user.username);
        return settingsPage(context, context.t('login.mfa_failed'));
      }
      if (authenticator) storeMfa(user, { otp_secret: null, mfa_level: 0 }, context);
      return redirect(PROFILE_PAGE);
    },
  }),
];
