import { judgeLogin, type LoginAction } from '@contract/access/loginRules';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { recordsOfUser } from '../common/beyondScope';
import { momentOf } from '../identity/loginMoment';
import type { User } from '../identity/userState';

export function judgeRules(context: Context, user: User): { action: LoginAction; rule?: Stored<'loginRules'> } {
  return judgeLogin(recordsOfUser(context, 'loginRules', user.id).all(), momentOf(context));
}

export const needsApproval = (context: Context, user: User): boolean => judgeRules(context, user).action === 'confirm';
