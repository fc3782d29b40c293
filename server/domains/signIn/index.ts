import type { Domain } from '../../engine/requests/route';
import { heldLogins, recheckHolds } from './holds';
import { linkOperations, unlinkedIdentities } from './linking';
import { linkPages } from './linkPage';
import { loginPages } from './loginPages';
import { mfaOperations } from './mfa';
import { mfaPages } from './mfaPages';
import { openIdPages } from './openId/pages';
import { passwordPages } from './passwordPages';
import { stepPages } from './steps';
import { createToken } from './tokens';

export const signInDomain: Domain = {
  models: [heldLogins, unlinkedIdentities],
  routes: [
    createToken,
    ...mfaOperations,
    ...loginPages,
    ...stepPages,
    ...mfaPages,
    ...passwordPages,
    ...openIdPages,
    ...linkPages,
    ...linkOperations,
  ],
  capabilities: () => ['linkedIdentities'],
  recheck: recheckHolds,
};
