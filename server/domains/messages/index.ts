import type { Domain } from '../../engine/requests/route';
import { keepHouse } from './housekeeping';
import { postMessage } from './postMessage';
import { siteMessageRoutes, siteMessages } from './siteMessages';
import { subscriptionModels, subscriptionRoutes } from './subscriptions';

export const messagesDomain: Domain = {
  models: [siteMessages, ...subscriptionModels],
  routes: [...siteMessageRoutes, ...subscriptionRoutes],
  everyMinute: keepHouse,
  hears: {
    welcomeUndelivered({ inviterId, userId, username, cause, isGivenUp }, context) {
      postMessage(context, [inviterId], ({ t }) => ({
        subject: t(isGivenUp ? 'mail.welcomeFailed' : 'mail.welcomeDelayed', { username }),
        facts: [[t('mail.cause'), cause]],
        link: { path: `/users/users/${userId}`, text: t('mail.sendAgain') },
      }));
    },
  },
};
