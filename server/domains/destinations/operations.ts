import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { defineOperation, Reply } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { postToChat, wordForChat } from './chats';
import { isChat } from './chatServices';
import { startOver } from './courier';
import { testEvent } from './eventFormat';
import { describeFailure, noteFailure } from './outcomes';
import { testSyslog } from './syslog';
import { postEvents } from './webhook';

function sendTest(context: Context, destination: Stored<'destinations'>): Promise<void> {
  const { signal } = context.services.background;
  const { type, name, language } = destination;
  if (isChat(type)) {
    const subject = context.speaking(language).t('destination.testMessage', { name });
    return postToChat(context, destination, type, wordForChat(context, type, { subject }), signal);
  }
  const event = testEvent(context, name);
  return type === 'syslog'
    ? testSyslog(context, destination, event)
    : postEvents(context, destination, [event], signal);
}

/** It goes beside the stream, so it works on a paused destination too, and moves no position. */
export const testDestination = defineOperation('testDestination', {
  rule: superAdmin,
  prepare: (context) =>
    sendTest(context, context.records('destinations').get(context.parameter('id'))).then(
      () => undefined,
      (error: unknown) => ({ error }),
    ),
  run(context, failure) {
    const records = context.records('destinations');
    const destination = records.get(context.parameter('id'));
    if (failure) {
      noteFailure(context, destination, failure.error);
      return new Reply(400, { error: describeFailure(failure.error, context.request.language) });
    }
    if (destination.is_failing) {
      records.set(destination, { is_failing: false });
      startOver(context, destination.id);
    }
    return { msg: context.t('done') };
  },
});
