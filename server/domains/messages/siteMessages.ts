import type { Language } from '@contract/text/language';
import { allOf, type Condition, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import { createdAt, owner, updatedAt } from '../../engine/fields/common';
import { boolean, datetime, text } from '../../engine/fields/scalars';
import { dictionary, list, nullable } from '../../engine/fields/structures';
import { parseBody } from '../../engine/records/input';
import { defineModel } from '../../engine/models/model';
import { defineOperation, defineSocket, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { recordsOfUser } from '../common/beyondScope';

type ByLanguage = Partial<Record<Language, string>>;

const fields = {
  owner: owner(),
  /** By language: the server does not know which one the reader will use. */
  subjects: dictionary<ByLanguage, true>({ hidden: true }),
  bodies: dictionary<ByLanguage, true>({ hidden: true }),
  /** The page that it links to, if any. */
  page: text({ hidden: true }),
  has_read: boolean({ readOnly: true, filter: true }),
  read_at: nullable(datetime({ readOnly: true })),
  sender: text({ readOnly: true }),
  date_created: createdAt(),
  date_updated: updatedAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    siteMessages: typeof fields;
  }
}

export const siteMessages = defineModel('siteMessages', {
  scope: 'owner',
  fields,
  derived: {
    subject: computed(({ subjects }, { request }) => subjects[request.language] ?? '', 'string'),
    message: computed(({ bodies }, { request }) => bodies[request.language] ?? '', 'string'),
  },
  indexes: [['owner', 'has_read', 'date_created']],
  order: '-date_created',
  describe: false,
  rules: { read: signedIn },
});

const newsFor = (userId: string): string => `messages/${userId}`;

/** Sends each user's open consoles the unread count, which also makes them read their tickets again. */
export function refreshConsoles(context: Context, userIds: Iterable<string>): void {
  for (const id of new Set(userIds)) context.afterCommit(() => context.services.events.emit(newsFor(id)));
}

function markRead(context: Context, userId: string, which: Condition): void {
  const { time } = context.request;
  const messages = recordsOfUser(context, 'siteMessages', userId);
  for (const message of messages.all(allOf([which, equals('has_read', 0)])))
    messages.set(message, { has_read: true, read_at: time, date_updated: time });
}

/** For messages that events have overtaken, such as the call to approve a ticket that has now been decided. */
export function retireMessages(context: Context, userIds: readonly string[], page: string): void {
  for (const userId of new Set(userIds)) markRead(context, userId, equals('page', page));
  refreshConsoles(context, userIds);
}

const unreadCount = (context: Context): number => context.records('siteMessages').count({ has_read: false });

export const siteMessageRoutes: Route[] = [
  defineOperation('unreadTotal', { rule: signedIn, run: (context) => ({ total: unreadCount(context) }) }),
  defineOperation('markMessagesRead', {
    rule: signedIn,
    takes: { body: { ids: list(text()) } },
    run(context) {
      const { ids } = parseBody({ ids: list(text({ required: true, max: 36 })) }, context);
      markRead(context, context.caller.id, isIn('id', ids));
      refreshConsoles(context, [context.caller.id]);
      return { detail: context.t('done') };
    },
  }),
  defineSocket('messageSocket', {
    rule: signedIn,
    open(connection, context) {
      const { events } = context.services;
      const event = newsFor(context.caller.id);
      const sendCount = (): void => connection.send({ type: 'unread_count', unread_count: unreadCount(context) });
      if (connection.closed.aborted) return;
      events.on(event, sendCount);
      connection.closed.addEventListener('abort', () => events.off(event, sendCount));
      sendCount();
    },
  }),
];
