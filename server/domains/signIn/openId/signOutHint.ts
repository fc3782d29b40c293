import type { Context } from '../../../engine/context';
import type { Cookie } from '../../../engine/route';
import { OPENID_PAGES } from './provider';

/** The browser keeps its ID token for the provider's sign-out page, and shows it to no other page here. */
export const NO_HINT: Cookie = { name: 'gatehouseIdToken', value: null, path: OPENID_PAGES.logout };

/** By default nginx fails an answer whose headers pass 4 kB, which would fail the sign-in. */
const ROOM_IN_HEADERS = 3000;

/** For an answer that redirects to `location`. */
export function hintCookie(idToken: string, location: string): Cookie {
  return idToken.length + location.length <= ROOM_IN_HEADERS ? { ...NO_HINT, value: idToken } : NO_HINT;
}

export const hintOf = ({ request }: Context): string | undefined => request.cookies[NO_HINT.name];
