import type { LoginMoment } from '@contract/access/loginRules';
import type { Context } from '../../engine/requests/context';

/** Login rules speak of the server's own zone, whichever the request names. */
export function momentOf({ request: { address, time } }: Context): LoginMoment {
  const date = new Date(time);
  return { address, weekday: date.getDay(), minute: date.getHours() * 60 + date.getMinutes() };
}
