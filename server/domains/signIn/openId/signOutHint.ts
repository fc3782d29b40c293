import type { Context } from '../../../engine/requests/context';
import type { Cookie } from '../../../engine/requests/route';
import { closeSignIn, findSignIn, openSignIn, type SignIn } from '../../identity/signIns';
import { OPENID_PAGES } from './provider';

/** Leads from a sign-in that has just ended to its ID token. Only the page that goes on to the provider receives it. */
const HINT_COOKIE: Cookie = { name: 'gatehouseSignOut', value: null, path: OPENID_PAGES.logout };

export function keepHint(context: Context, { owner, backend, id_token }: SignIn): Cookie {
  return { ...HINT_COOKIE, value: openSignIn(context, owner, 'leaving', { backend, id_token }).token };
}

export function hintOf(context: Context): string | undefined {
  return findSignIn(context, context.request.cookies[HINT_COOKIE.name], 'leaving')?.id_token?.reveal();
}

export function dropHint(context: Context): Cookie {
  closeSignIn(context, context.request.cookies[HINT_COOKIE.name]);
  return HINT_COOKIE;
}
