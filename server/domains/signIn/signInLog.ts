import type { Context } from '../../engine/requests/context';
import { defineWrite } from '../../engine/work/writes';
import { sql } from '../../storage/sql';
import { organisationsOf } from '../audits/facts';
import { recordsOfUser } from '../common/beyondScope';
import { isMfaEnabled, type User } from '../identity/userState';
import { findUser } from './externalUsers';

/** How long one entry stands for every like refusal. */
const QUIET_PERIOD = 10 * 60_000;

const MOST_IN_A_PERIOD = 10;

/** What an SSH client's request has in place of a path. */
export const SSH_URL = 'ssh:';

function loginType(url: string, backend: string): 'T' | 'U' | 'W' {
  if (url === SSH_URL) return 'T';
  return url.startsWith('/api/') && backend !== 'Session' ? 'U' : 'W';
}

/** `reason` is empty for a success. */
export function logAttempt(context: Context, username: string, reason: string, backend: string): void {
  const { address, headers, url } = context.request;
  const user = findUser(context, username);
  context
    .records('loginLogs')
    .insert({
      username,
      user: user?.name,
      user_id: user?.id,
      organisations: organisationsOf(context, user?.id),
      type: loginType(url, backend),
      ip: address,
      user_agent: headers['user-agent']?.slice(0, 254),
      mfa: user ? (isMfaEnabled(user, context) ? 1 : 0) : 2,
      backend,
      status: reason === '',
      reason,
    });
}

type Credential = 'Session' | 'Token' | 'AccessKey';

interface RefusedRequest {
  user: Pick<User, 'id' | 'username'>;
  reason: string;
  credential: Credential;
}

export const addRefusal = defineWrite('addRefusal', (context, { user, reason, credential }: RefusedRequest) => {
  const { address, time } = context.request;
  const recent = recordsOfUser(context, 'loginLogs', user.id).all(
    sql`datetime > ${time - QUIET_PERIOD} and backend = ${credential}`,
  );
  const isKnown = recent.some((entry) => entry.ip === address && entry.reason === reason);
  if (!isKnown && recent.length < MOST_IN_A_PERIOD) logAttempt(context, user.username, reason, credential);
});

/** For a good credential that was used from the wrong place. A script may do that in a loop, from many addresses. */
export function logRefusedRequest(
  context: Context,
  { id, username }: User,
  reason: string,
  credential: Credential,
): void {
  // Apart from the request, whose transaction the refusal rolls back.
  context.services.background.run(() => addRefusal(context, { user: { id, username }, reason, credential }));
}
