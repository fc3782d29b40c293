import type { Context } from '../../../engine/requests/context';
import { type Claims, mappingsFrom, USUAL_CLAIM } from './mappings';

/** A claim's own name may hold dots, as Auth0's do. Otherwise they lead inside one, as in `realm_access.roles`. */
function claimNamed(all: Record<string, unknown>, name: string): unknown {
  if (Object.hasOwn(all, name)) return all[name];
  return name.split('.').reduce<unknown>((value, key) => (Object(value) as Record<string, unknown>)[key], all);
}

/** Leaves out a claim that is missing or holds no names. An empty list says that the person is in no group. */
export function groupClaims(all: Record<string, unknown>, context: Context): Claims {
  const names = new Set([USUAL_CLAIM, ...mappingsFrom(context, 'openid').map(({ claim }) => claim)]);
  const lists = [...names].flatMap((name): [string, string[]][] => {
    const value = claimNamed(all, name);
    // AD FS sends a single group as plain text.
    if (typeof value === 'string' && value) return [[name, [value]]];
    const isNames = Array.isArray(value) && value.every((each) => ['string', 'number'].includes(typeof each));
    return isNames ? [[name, value.map(String)]] : [];
  });
  return Object.fromEntries(lists);
}
