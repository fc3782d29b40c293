import { judgeLogin, type LoginAction } from '@contract/access/loginRules';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { momentOf } from '../identity/loginMoment';
import type { User } from '../identity/userState';

export function judgeRules(context: Context, user: User): { action: LoginAction; rule?: Stored<'loginRules'> } {
  return judgeLogin(context.unscoped().records('loginRules').all({ user: user.id }), momentOf(context));
}

export const needsApproval = (context: Context, user: User): boolean => judgeRules(context, user).action === 'confirm';
