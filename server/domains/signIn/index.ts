import type { Domain } from '../../engine/route';
import { loginFailures } from './lockout';
import { loginPages } from './loginPages';
import { mfaOperations } from './mfa';
import { mfaPages } from './mfaPages';
import { signIns } from './signIns';
import { createToken } from './tokens';

export const signInDomain: Domain = {
  models: [signIns, loginFailures],
  routes: [createToken, ...mfaOperations, ...loginPages, ...mfaPages],
};
