import { buildUrl, COOKIES, SERVER_PAGES } from '@contract/api/http';
import type { Context } from '../../engine/requests/context';
import { defineHtmlPage, redirect, type Reply, type Route } from '../../engine/requests/route';
import { anyone } from '../../engine/requests/rules';
import { html } from '../../pages/html';
import { input, renderPage } from '../../pages/layout';
import type { User } from '../identity/userState';
import { settingsOf } from '../settings/values';
import { admit, type CheckedPassword, checkLocalPassword, checkPassword, fail } from './attempt';
import { acceptsSource, accountOf } from './externalUsers';
import { describeIdentity, findIdentity, type OutsideIdentity, type Outsider } from '../identity/outsideIdentities';
import { findSignIn, openSignIn, SESSION_COOKIE, type SignIn } from '../identity/signIns';
import { advance, leave, type Progress, refusalPage } from './steps';

const LINK_PAGE = `${SERVER_PAGES.login}link/`;

interface Offer {
  user: User;
  identity: OutsideIdentity;
  signIn: SignIn;
}

function hasPassword({ source, password_hashes }: User, outsider: Outsider, context: Context): boolean {
  if (source === 'local') return password_hashes.length > 0;
  return source === 'ldap' && outsider.source !== 'ldap' && settingsOf(context).AUTH_LDAP;
}

/** For somebody who was turned away because an account has their name: leads to where they can prove it theirs. */
export function offerLink(
  context: Context,
  outsider: Outsider,
  { backend, id_token }: Progress,
  next = context.request.query.next,
): Reply | undefined {
  const { user, isTheirs } = accountOf(context, outsider);
  const identity = findIdentity(context, outsider);
  if (!user || isTheirs || !identity) return undefined;
  if (!acceptsSource(user, outsider.source, context) || !hasPassword(user, outsider, context)) return undefined;
  leave(context);
  const { token } = openSignIn(context, user.id, 'linking', { backend, id_token, identity: identity.id });
  return redirect(buildUrl(LINK_PAGE, { next }), [
    { name: SESSION_COOKIE, value: token },
    { name: COOKIES.csrf, value: null },
  ]);
}

function offerOf(context: Context): Offer | undefined {
  const signIn = findSignIn(context, context.request.cookies[SESSION_COOKIE], 'linking');
  const user = signIn && context.lookup('users', signIn.owner);
  const identity = signIn && context.lookup('outsideIdentities', signIn.identity);
  return user && identity?.owner === null ? { user, identity, signIn } : undefined;
}

function linkPage({ user, identity }: Offer, context: Context, error?: string): Reply {
  const { t } = context;
  const names = { username: user.username, identity: describeIdentity(identity, context) };
  const label = t(user.source === 'local' ? 'page.linkLocalPassword' : 'page.linkDirectoryPassword', names);
  return renderPage(context, {
    title: t('page.linkTitle'),
    intro: html`<p>${t('page.linkIntro', names)}</p>
      <p>${t('page.linkNotYours')}</p>`,
    error,
    form: {
      inputs: input('password', label, { type: 'password', autocomplete: 'current-password', focused: true }),
      submit: t('page.link'),
    },
    link: { href: SERVER_PAGES.logout, text: t('page.otherAccount') },
  });
}

async function checkOwnPassword(context: Context): Promise<CheckedPassword | undefined> {
  const user = offerOf(context)?.user;
  if (!user) return undefined;
  if (user.source === 'local') return checkLocalPassword(context, user.username);
  const entry = context.records('outsideIdentities').first({ owner: user.id, source: 'ldap' });
  return checkPassword(context, entry?.username ?? user.username);
}

/** The link itself waits until the account's code, and whatever else it owes, has been given too. */
function submit(offer: Offer, checked: CheckedPassword, context: Context): Reply {
  const user = admit(context, checked);
  if ('reason' in user) return linkPage(offer, context, user.message);
  if (user.id === offer.user.id) return advance(context, user.id, offer.signIn);
  return linkPage(offer, context, fail(context, offer.user.username, 'password_failed', checked.backend).message);
}

const lapsed = (context: Context): Reply => refusalPage(context, context.t('login.stepLapsed'));

export const linkPages: Route[] = [
  defineHtmlPage('GET', LINK_PAGE, {
    rule: anyone,
    run(context) {
      const offer = offerOf(context);
      return offer ? linkPage(offer, context) : lapsed(context);
    },
  }),
  defineHtmlPage('POST', LINK_PAGE, {
    rule: anyone,
    prepare: checkOwnPassword,
    run(context, checked) {
      const offer = offerOf(context);
      return offer && checked ? submit(offer, checked, context) : lapsed(context);
    },
  }),
];
