import type { Domain } from '../../engine/requests/route';
import { renewSignIn } from './authenticate';
import { mappingModels } from './groups/mappings';
import { heldLogins, recheckHolds } from './holds';
import { linkOperations, unlinkedIdentities } from './linking';
import { linkPages } from './linkPage';
import { loginPages } from './loginPages';
import { mfaOperations } from './mfa';
import { mfaPages } from './mfaPages';
import { openIdPages } from './openId/pages';
import { passwordPages } from './passwordPages';
import { addRefusal } from './signInLog';
import { stepPages } from './steps';
import { createToken } from './tokens';

export const signInDomain: Domain = {
  models: [...mappingModels, heldLogins, unlinkedIdentities],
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
  writes: [renewSignIn, addRefusal],
  capabilities: () => ['linkedIdentities'],
  recheck: recheckHolds,
};
