import type { Domain } from '../../engine/requests/route';
import { mailOperations } from './operations';
import { resumeMail, sendDueMail, waitingMails } from './outbox';
import { passwordLinks } from './passwordLinks';
import { passwordPages } from './passwordPages';
import { hasMail } from './send';

export const mailDomain: Domain = {
  models: [passwordLinks, waitingMails],
  routes: [...mailOperations, ...passwordPages],
  capabilities: (context) => (hasMail(context) ? ['mail'] : []),
  start: resumeMail,
  everyMinute: sendDueMail,
};
