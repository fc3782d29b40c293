import type { Context } from '../../../engine/requests/context';
import { findUser } from '../../signIn/externalUsers';
import type { TargetName } from '../targets';

const LONGEST_USERNAME = 128;

export interface LoginName {
  username: string;
  target?: TargetName;
}

/** Reads `USER` or `USER@ACCOUNT@HOST`. A username may hold any number of `@`, so the parts count from the right. */
export function readLoginName(context: Context, typed: string): LoginName {
  const parts = typed.split('@');
  if (parts.length < 3 || findUser(context, typed)) return { username: typed.slice(0, LONGEST_USERNAME) };
  const [account = '', host = ''] = parts.splice(-2);
  return { username: parts.join('@').slice(0, LONGEST_USERNAME), target: { account, host } };
}
