import type { Domain } from '../../engine/requests/route';
import { alertOfBacklogs } from './backlog';
import { chatMessages, dropStaleMessages, queueForChats } from './chats';
import { sendWhatIsDue, startSending } from './courier';
import { addAlertToTrail } from './eventFormat';
import { destinations } from './model';
import { testDestination } from './operations';

export const destinationsDomain: Domain = {
  models: [destinations, chatMessages],
  routes: [testDestination],
  capabilities: () => ['destinations'],
  start: startSending,
  everyMinute(context) {
    dropStaleMessages(context);
    alertOfBacklogs(context);
    sendWhatIsDue(context);
  },
  hears: { alertRaised: addAlertToTrail, alertTold: queueForChats },
};
