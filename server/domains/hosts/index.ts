import type { Domain } from '../../engine/requests/route';
import { judgePeer } from './certificates';
import { noteGateway } from './connect';
import { acceptHostKey, hostKeys, judgeHostKey } from './hostKeys';
import { learnFromSignIn } from './logins';

export const hostsDomain: Domain = {
  models: [hostKeys],
  routes: [acceptHostKey],
  writes: [judgePeer, noteGateway, judgeHostKey, learnFromSignIn],
  capabilities: () => ['hostKeys', 'oldAlgorithms'],
};
