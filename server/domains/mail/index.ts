import type { Domain } from '../../engine/route';
import { mailOperations } from './operations';
import { passwordLinks } from './passwordLinks';
import { passwordPages } from './passwordPages';
import { hasMail } from './send';

export const mailDomain: Domain = {
  models: [passwordLinks],
  routes: [...mailOperations, ...passwordPages],
  capabilities: (context) => (hasMail(context) ? ['mail'] : []),
};
