import type { Domain } from '../../engine/requests/route';
import { checkDisk } from './housekeeping';
import { postMessage } from './postMessage';
import { siteMessageRoutes, siteMessages } from './siteMessages';
import { alertStorms, sumUpStorms, tellOrHold } from './storms';
import { subscriptionModels, subscriptionRoutes } from './subscriptions';

export const messagesDomain: Domain = {
  models: [siteMessages, alertStorms, ...subscriptionModels],
  routes: [...siteMessageRoutes, ...subscriptionRoutes],
  everyMinute(context) {
    sumUpStorms(context);
    checkDisk(context);
  },
  hears: {
    alertRaised: tellOrHold,
    welcomeUndelivered({ inviterId, userId, username, cause, isGivenUp }, context) {
      postMessage(context, [inviterId], ({ t }) => ({
        subject: t(isGivenUp ? 'mail.welcomeFailed' : 'mail.welcomeDelayed', { username }),
        facts: [[t('mail.cause'), cause]],
        link: { path: `/users/users/${userId}`, text: t('mail.sendAgain') },
      }));
    },
  },
};
