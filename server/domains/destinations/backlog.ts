import type { DestinationRow } from '@contract/endpoints/destinations';
import { DAY } from '../../engine/fields/common';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { raiseAlert } from '../common/alerts';
import { lastPosition, timeOfEventAfter } from '../trail/events';
import { isChat } from './chatServices';

type Destination = Stored<'destinations'>;

const WORRYING_SECONDS = 3600;

/** What a destination has not had yet: how much, and how old the first of it is. */
export function backlogOf({ id, type, position }: Destination, context: Context): { count: number; seconds: number } {
  const { time } = context.request;
  const secondsSince = (first = time): number => Math.max(0, Math.floor((time - first) / 1000));
  if (!isChat(type))
    return {
      count: Math.max(0, lastPosition(context) - position),
      seconds: secondsSince(timeOfEventAfter(context, position)),
    };
  const messages = context.records('chatMessages');
  const first = messages.first({ destination: id });
  return { count: messages.count({ destination: id }), seconds: secondsSince(first?.date_created) };
}

export function stateOf(destination: Destination, context: Context): DestinationRow['state'] {
  if (!destination.is_active) return 'paused';
  if (destination.is_failing) return 'failing';
  return backlogOf(destination, context).count > 0 ? 'sending' : 'upToDate';
}

/** Once a day for each. Nobody looks at a destination that used to work. */
export function alertOfBacklogs(context: Context): void {
  const { time } = context.request;
  const records = context.records('destinations');
  for (const destination of records.all({ is_active: true, is_failing: true })) {
    const { id, name, errors, date_alerted } = destination;
    const { count, seconds } = backlogOf(destination, context);
    if (seconds < WORRYING_SECONDS || time - date_alerted < DAY) continue;
    records.set(destination, { date_alerted: time });
    raiseAlert(context, 'DestinationAlert', ({ t, request }) => ({
      subject: t('destination.behind', { name }),
      facts: [
        [t('alert.cause'), errors[request.language] ?? ''],
        [t('destination.waiting'), String(count)],
      ],
      link: { path: `/audits/destinations/${id}`, text: t('destination.open') },
    }));
  }
}
