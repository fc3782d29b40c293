import { CONSOLE_BASE, SERVER_PAGES } from '@contract/api/http';
import { causeOf } from '../../../adapters/dialling';
import type { Context } from '../../../engine/requests/context';
import { type Cookie, defineHtmlPage, redirect, Reply, type Route } from '../../../engine/requests/route';
import { anyone } from '../../../engine/requests/rules';
import { renderPage } from '../../../pages/layout';
import { Secret } from '../../../storage/vault';
import { settingsOf } from '../../settings/values';
import { fail, type FailureReason, obstacle, userFor } from '../attempt';
import { offerLink } from '../linkPage';
import { findSignIn, LIFETIMES, randomToken, sameToken, SESSION_COOKIE } from '../../identity/signIns';
import { advance, type Progress, refusalPage } from '../steps';
import {
  authorisationAddress,
  type Identity,
  type Journey,
  OPENID_PAGES,
  redeemCode,
  signOutAddress,
} from './provider';
import { dropHint, hintOf } from './signOutHint';

/** It holds the sealed journey, so that a visitor who is not signed in writes nothing to the database. */
const JOURNEY_COOKIE = 'gatehouseOpenId';

/** Leaves room in a cookie's 4 kB for the rest. */
const LONGEST_NEXT = 2000;

/** By default nginx fails an answer whose headers pass 4 kB, so a longer address goes in a page. */
const LONGEST_LOCATION = 3000;

type SealedJourney = Journey & { next?: string; until: number };

function journeyOf({ services, request }: Context): SealedJourney | undefined {
  try {
    const journey = JSON.parse(services.vault.open(request.cookies[JOURNEY_COOKIE] ?? '')) as SealedJourney;
    return journey.until > request.time && sameToken(journey.state, request.query.state) ? journey : undefined;
  } catch {
    return undefined;
  }
}

function providerFailure(context: Context, error: unknown, next?: string): Reply {
  // The provider's own words come in the body of its answer, or in a challenge among the headers.
  const { cause: challenges } = Object(error) as { cause?: { parameters?: object }[] };
  const { error: code, error_description: description } = Object(challenges?.[0]?.parameters ?? error) as Record<
    string,
    unknown
  >;
  const cause = typeof code === 'string' ? [code, description].filter(Boolean).join(': ') : causeOf(error);
  return refusalPage(context, context.t('login.providerFailed', { cause }), next);
}

async function setOut(context: Context): Promise<Reply> {
  if (!settingsOf(context).AUTH_OPENID) return refusalPage(context, context.t('login.openIdOff'));
  const { query, time } = context.request;
  const journey: SealedJourney = {
    state: randomToken(),
    nonce: randomToken(),
    verifier: randomToken(),
    next: Buffer.byteLength(query.next ?? '') <= LONGEST_NEXT ? query.next : undefined,
    until: time + LIFETIMES.pending,
  };
  try {
    const value = context.services.vault.seal(JSON.stringify(journey));
    return redirect(await authorisationAddress(context, journey), [{ name: JOURNEY_COOKIE, value }]);
  } catch (error) {
    return providerFailure(context, error);
  }
}

async function comeBack(context: Context): Promise<Reply | { identity: Identity; next?: string }> {
  if (!settingsOf(context).AUTH_OPENID) return refusalPage(context, context.t('login.openIdOff'));
  const journey = journeyOf(context);
  if (!journey) return refusalPage(context, context.t('login.journeyLost'));
  try {
    return { identity: await redeemCode(context, journey), next: journey.next };
  } catch (error) {
    return providerFailure(context, error, journey.next);
  }
}

function signIn(context: Context, identity: Identity, next: string | undefined): Reply {
  const refuse = (username: string, reason: FailureReason): Reply =>
    refusalPage(context, fail(context, username.slice(0, 128), reason, 'OpenID').message, next);
  const progress: Progress = { backend: 'OpenID', id_token: Secret.of(identity.idToken) };
  const user = userFor(context, identity);
  if (typeof user === 'string') {
    const refused = refuse(identity.username, user);
    return (user === 'backend_not_match' ? offerLink(context, identity, progress, next) : undefined) ?? refused;
  }
  const reason = obstacle(context, user);
  return reason ? refuse(user.username, reason) : advance(context, user.id, progress, next);
}

async function leaveProvider(context: Context): Promise<Reply> {
  const { t, request } = context;
  // Signing out here comes first. With the hint the provider may ask nothing, so a foreign link must not get there.
  if (findSignIn(context, request.cookies[SESSION_COOKIE], 'browser')) return redirect(`${CONSOLE_BASE}/`);
  try {
    const found = settingsOf(context).AUTH_OPENID && (await signOutAddress(context, hintOf(context)));
    const address = found || SERVER_PAGES.login;
    if (address.length <= LONGEST_LOCATION) return redirect(address);
    const link = { href: address, text: t('page.continue') };
    return renderPage(context, { title: t('page.signingOut'), link, followsLink: true });
  } catch (error) {
    return refusalPage(context, t('login.providerKeepsSession', { cause: causeOf(error) }));
  }
}

function withCookie({ status, body, extras }: Reply, cookie: Cookie): Reply {
  return new Reply(status, body, { ...extras, cookies: [...(extras.cookies ?? []), cookie] });
}

export const openIdPages: Route[] = [
  defineHtmlPage('GET', OPENID_PAGES.login, { rule: anyone, prepare: setOut, run: (_, reply) => reply }),
  defineHtmlPage('GET', OPENID_PAGES.callback, {
    rule: anyone,
    prepare: comeBack,
    run(context, arrival) {
      if (arrival instanceof Reply) return arrival;
      return withCookie(signIn(context, arrival.identity, arrival.next), { name: JOURNEY_COOKIE, value: null });
    },
  }),
  defineHtmlPage('GET', OPENID_PAGES.logout, {
    rule: anyone,
    prepare: leaveProvider,
    run: (context, reply) => withCookie(reply, dropHint(context)),
  }),
];
