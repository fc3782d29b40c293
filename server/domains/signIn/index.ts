import type { Domain } from '../../engine/route';
import { heldLogins, recheckHolds } from './holds';
import { loginFailures } from './lockout';
import { loginPages } from './loginPages';
import { mfaOperations } from './mfa';
import { mfaPages } from './mfaPages';
import { openIdAccounts } from './openId/accounts';
import { openIdPages } from './openId/pages';
import { signIns } from './signIns';
import { stepPages } from './steps';
import { createToken } from './tokens';

export const signInDomain: Domain = {
  models: [signIns, loginFailures, heldLogins, openIdAccounts],
  routes: [createToken, ...mfaOperations, ...loginPages, ...stepPages, ...mfaPages, ...openIdPages],
  recheck: recheckHolds,
};
