import { matchesAddress } from '@contract/access/addresses';
import { Context } from '../../engine/requests/context';
import { recordsOfUser } from '../common/beyondScope';
import type { User } from '../identity/userState';
import { logSettings, settingsOf, storeSettings } from '../settings/values';
import { judgeRules } from './approval';
import { findUser } from './externalUsers';

const STILL_IN_FORCE =
  'Login rules and blocked addresses stay in force. If they keep you out, add --allow-from ADDRESS.';

function unblockAddress(context: Context, address: string): string[] {
  context.records('loginFailures').erase({ kind: 'address', subject: address });
  const blocked = settingsOf(context).SECURITY_LOGIN_IP_BLACK_LIST;
  const lifted = blocked.filter((pattern) => matchesAddress([pattern], address));
  if (lifted.length === 0) return [];
  const kept = blocked.filter((pattern) => !lifted.includes(pattern));
  storeSettings(context, { SECURITY_LOGIN_IP_BLACK_LIST: kept });
  logSettings(context, 'security', { SECURITY_LOGIN_IP_BLACK_LIST: { old: blocked.join(', '), new: kept.join(', ') } });
  return lifted.map((pattern) => `Took ${pattern} off the address block list.`);
}

function liftRules(context: Context, user: User, address: string): string[] {
  const attempt = new Context(context.services, { ...context.request, address }, context);
  const { action, rule } = judgeRules(attempt, user);
  if (action === 'allow') return [];
  const rules = recordsOfUser(context, 'loginRules', user.id);
  // Where no rule matches, it is the allow rules together that refuse.
  const inTheWay = rule ? [rule] : rules.all({ action: 'allow', is_active: true });
  for (const each of inTheWay) rules.update(each, { is_active: false });
  return [
    ...inTheWay.map(({ name }) => `Switched off the login rule "${name}".`),
    ...liftRules(context, user, address),
  ];
}

function mayBeKeptOut(context: Context, user: User): boolean {
  const hasRules = recordsOfUser(context, 'loginRules', user.id).count({ is_active: true }) > 0;
  return hasRules || settingsOf(context).SECURITY_LOGIN_IP_BLACK_LIST.length > 0;
}

/** Lifts only what keeps this user out at this address now. Returns the lines that tell the operator so. */
export function clearWayIn(context: Context, username: string, address: string | undefined): string[] {
  const user = findUser(context, username);
  if (!user) return [];
  if (!address) return mayBeKeptOut(context, user) ? [STILL_IN_FORCE] : [];
  const lifted = [...unblockAddress(context, address), ...liftRules(context, user, address)];
  return lifted.length > 0 ? lifted : [`No login rule or block list keeps ${username} out at ${address}.`];
}
