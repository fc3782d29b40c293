import type { Subscription } from '@contract/endpoints/messages';
import type { Context } from '../../engine/requests/context';
import { notFound } from '../../engine/requests/errors';
import { acrossOrganisations, manyOf } from '../../engine/fields/relations';
import { choice } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { updateFromInput } from '../../engine/records/input';
import { defineModel } from '../../engine/models/model';
import { defineOperation, type Route } from '../../engine/requests/route';
import { signedIn, superAdmin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { linkEnd } from '../../engine/models/link';
import { membersOfGroups } from '../common/beyondScope';
import { notify } from './notify';
import type { Wording } from './postMessage';

const CHANNELS = ['email', 'site_msg'] as const;

const CATEGORIES = {
  terminal: ['CommandAlertMessage', 'CommandExecutionAlert'],
  Operations: ['ServerPerformanceMessage'],
} as const;

const MESSAGE_TYPES = [...CATEGORIES.terminal, ...CATEGORIES.Operations] as const;
export type MessageType = (typeof MESSAGE_TYPES)[number];

const fields = {
  message_type: choice('messageType', MESSAGE_TYPES, { readOnly: true }),
  users: acrossOrganisations(manyOf('users', { through: 'subscriptionUsers', own: 'subscription', other: 'user' })),
  groups: acrossOrganisations(
    manyOf('groups', { through: 'subscriptionGroups', own: 'subscription', other: 'usergroup' }),
  ),
  receive_backends: list(choice('messageChannel', CHANNELS)),
};

const userFields = { subscription: linkEnd('subscriptions'), user: linkEnd('users') };
const groupFields = { subscription: linkEnd('subscriptions'), usergroup: linkEnd('groups') };

declare module '../../engine/models/tables' {
  interface Tables {
    subscriptions: typeof fields;
    subscriptionUsers: typeof userFields;
    subscriptionGroups: typeof groupFields;
  }
}

const subscriptions = defineModel('subscriptions', {
  scope: 'global',
  fields,
  unique: [['message_type']],
  describe: ({ message_type }, { request }) => choiceName(request.language, 'messageType', message_type),
});

const link = { scope: 'global', integerId: true, describe: false } as const;

export const subscriptionModels = [
  subscriptions,
  defineModel('subscriptionUsers', { ...link, fields: userFields, unique: [['subscription', 'user']] }),
  defineModel('subscriptionGroups', { ...link, fields: groupFields, unique: [['subscription', 'usergroup']] }),
];

/** A type that nobody has touched has no row, and no receivers. */
function subscriptionTo(type: MessageType, context: Context): Stored<'subscriptions'> | undefined {
  return context.records('subscriptions').first({ message_type: type });
}

function receiversOf(subscription: Stored<'subscriptions'> | undefined, context: Context): string[] {
  const { users = [], groups = [] } = subscription ?? {};
  return [...new Set([...users, ...membersOfGroups(context, groups)])];
}

/** Tells whoever a system admin has named for this type of message. */
export function notifySubscribers(context: Context, type: MessageType, wording: Wording): void {
  const subscription = subscriptionTo(type, context);
  if (subscription)
    notify(context, receiversOf(subscription, context), wording, () => subscription.receive_backends.includes('email'));
}

function present(type: MessageType, context: Context): Subscription {
  const subscription = subscriptionTo(type, context);
  const { users = [], groups = [], receive_backends = [] } = subscription ?? {};
  // Every user has an address, and so an account on each channel that this server has.
  const reachable = Object.fromEntries(receive_backends.map((channel) => [channel, true]));
  return {
    message_type: type,
    message_type_label: choiceName(context.request.language, 'messageType', type),
    users,
    groups,
    receive_backends,
    receivers: receiversOf(subscription, context).map((id) => ({
      id,
      name: context.describe('users', id),
      ...reachable,
    })),
  };
}

export const subscriptionRoutes: Route[] = [
  defineOperation('messageChannels', {
    rule: signedIn,
    run: ({ request }) =>
      CHANNELS.map((name) => ({ name, name_display: choiceName(request.language, 'messageChannel', name) })),
  }),
  defineOperation('subscriptions', {
    rule: superAdmin,
    run: (context) =>
      Object.entries(CATEGORIES).map(([category, types]) => ({
        category,
        category_label: choiceName(context.request.language, 'messageCategory', category),
        children: types.map((type) => present(type, context)),
      })),
  }),
  defineOperation('changeSubscription', {
    rule: superAdmin,
    run(context) {
      const type = MESSAGE_TYPES.find((each) => each === context.parameter('type'));
      if (!type) throw notFound(context.t);
      const existing = subscriptionTo(type, context) ?? context.records('subscriptions').insert({ message_type: type });
      updateFromInput(subscriptions, existing, context.request.body, context);
      return present(type, context);
    },
  }),
];
