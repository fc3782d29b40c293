import type { Domain } from '../../engine/requests/route';
import { logTransfers } from './channels/files/transferLog';
import { logForward, logForwardEnd } from './channels/forwards';
import { forgetListener, listenerOf, noteListener } from './presence';
import { setupOperations } from './setup/operations';
import { giveCode, giveUp, proveKey, provePassword, seekReview } from './signIn/steps';
import { forgetCodesOf, forgetLapsedCodes, trustedCodes } from './signIn/trustedCodes';

export const sshDomain: Domain = {
  models: [trustedCodes],
  routes: setupOperations,
  writes: [
    noteListener,
    provePassword,
    proveKey,
    giveCode,
    seekReview,
    giveUp,
    logTransfers,
    logForward,
    logForwardEnd,
  ],
  capabilities: (context) => (listenerOf(context) ? ['sshListener'] : []),
  start: forgetListener,
  recheck: forgetLapsedCodes,
  hears: {
    passwordChanged: ({ user }, context) => forgetCodesOf(context, [user]),
    usersDeactivated: ({ users }, context) => forgetCodesOf(context, users),
  },
};
