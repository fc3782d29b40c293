import { isObject, valueText } from '@contract/api/json';
import { sameToken } from '../domains/identity/signIns';
import type { Context } from '../engine/requests/context';
import { refusal } from '../engine/requests/errors';
import type { Route } from '../engine/requests/route';
import { FORM_COOKIE, FORM_FIELD } from '../pages/layout';

/** Browsers set these headers themselves, and no other site can. Plain HTTP beyond loopback has only the second. */
function comesFromThisOrigin({ request: { headers, origin } }: Context): boolean {
  const site = headers['sec-fetch-site'];
  return site ? site === 'same-origin' : (headers.referer?.startsWith(`${origin}/`) ?? false);
}

function isGenuine(route: Route, context: Context): boolean {
  const { headers, cookies, body } = context.request;
  if (route.isPage && route.method === 'POST') {
    // A neighbour on another port or subdomain could plant the cookie, so the browser's own word counts too.
    const isForeign = headers['sec-fetch-site'] !== undefined && headers['sec-fetch-site'] !== 'same-origin';
    return !isForeign && sameToken(cookies[FORM_COOKIE], isObject(body) ? valueText(body[FORM_FIELD]) : undefined);
  }
  // Browsers let any site open a socket with the user's cookies, but always say which site it is.
  if (route.open && headers.origin !== undefined)
    return URL.parse(headers.origin)?.host === URL.parse(context.request.origin)?.host;
  const signIn = context.signedIn?.signIn;
  const isRead = route.method === 'GET' || route.method === 'OPTIONS';
  // Only a cookie travels without the caller's doing.
  if (signIn?.kind !== 'browser' || route.rule.kind === 'public' || (isRead && !route.changesState)) return true;
  return sameToken(headers['x-csrftoken'], signIn.csrf_token) || (isRead && comesFromThisOrigin(context));
}

export function refuseForgery(route: Route, context: Context): void {
  if (!isGenuine(route, context)) throw refusal(403, 'csrf_failed', context.t('error.forgery'));
}
