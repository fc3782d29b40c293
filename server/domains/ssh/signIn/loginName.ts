import type { Context } from '../../../engine/requests/context';
import { findReferenced } from '../../common/beyondScope';
import { findUser } from '../../signIn/externalUsers';
import type { TargetName } from '../targets';

const LONGEST_USERNAME = 128;
const LONGEST_LOGIN = 512;

export interface LoginName {
  username: string;
  target?: TargetName;
}

/** An id stands in for a username that OpenSSH does not take on its command line, such as `o'brien`. */
function usernameFor(context: Context, typed: string): string {
  const user = findUser(context, typed) ? undefined : findReferenced(context, 'users', typed);
  return user?.username ?? typed.slice(0, LONGEST_USERNAME);
}

/** Reads `USER` or `USER@ACCOUNT@HOST`. A username may hold any number of `@`, so the parts count from the right. */
export function readLoginName(context: Context, typed: string): LoginName {
  const parts = typed.slice(0, LONGEST_LOGIN).split('@');
  const whole = parts.join('@');
  if (parts.length < 3 || findUser(context, whole)) return { username: usernameFor(context, whole) };
  const [account = '', host = ''] = parts.splice(-2);
  return { username: usernameFor(context, parts.join('@')), target: { account, host } };
}
