import type { Domain } from '../../engine/requests/route';
import { hasMail } from '../settings/values';
import { storeLanguage } from './language';
import { mailOperations } from './operations';
import { resumeMail, sendDueMail, waitingMails } from './outbox';
import { passwordLinks, voidLinks, welcome } from './passwordLinks';

export const mailDomain: Domain = {
  models: [passwordLinks, waitingMails],
  routes: mailOperations,
  writes: [storeLanguage],
  capabilities: (context) => (hasMail(context) ? ['mail'] : []),
  start: resumeMail,
  everyMinute: sendDueMail,
  hears: {
    userCreatedWithoutPassword: ({ user }, context) => welcome(context, user),
    usersDeactivated: ({ users }, context) => voidLinks(context, users),
  },
};
