import { judgeLogin, type LoginAction } from '@contract/loginRules';
import type { Context } from '../../engine/context';
import type { Stored } from '../../engine/tables';
import type { User } from '../identity/userState';

export function judgeRules(context: Context, user: User): { action: LoginAction; rule?: Stored<'loginRules'> } {
  const { address, time } = context.request;
  // Login rules speak of the server's own zone.
  const date = new Date(time);
  const moment = { address, weekday: date.getDay(), minute: date.getHours() * 60 + date.getMinutes() };
  return judgeLogin(context.unscoped().records('loginRules').all({ user: user.id }), moment);
}

export const needsApproval = (context: Context, user: User): boolean => judgeRules(context, user).action === 'confirm';
