import type { Domain } from '../../engine/requests/route';
import { heldLogins, recheckHolds } from './holds';
import { linkOperations, unlinkedIdentities } from './linking';
import { linkPages } from './linkPage';
import { loginFailures } from './lockout';
import { loginPages } from './loginPages';
import { mfaOperations } from './mfa';
import { mfaPages } from './mfaPages';
import { openIdPages } from './openId/pages';
import { forgetUnlinked, outsideIdentities } from './outsideIdentities';
import { signIns } from './signIns';
import { stepPages } from './steps';
import { createToken } from './tokens';

export const signInDomain: Domain = {
  models: [signIns, loginFailures, heldLogins, outsideIdentities, unlinkedIdentities],
  routes: [
    createToken,
    ...mfaOperations,
    ...loginPages,
    ...stepPages,
    ...mfaPages,
    ...openIdPages,
    ...linkPages,
    ...linkOperations,
  ],
  capabilities: () => ['linkedIdentities'],
  everyMinute: forgetUnlinked,
  recheck: recheckHolds,
};
