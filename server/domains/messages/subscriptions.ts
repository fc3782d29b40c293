import type { Subscription } from '@contract/endpoints/messages';
import type { Context } from '../../engine/requests/context';
import { notFound } from '../../engine/requests/errors';
import { acrossOrganisations, manyOf } from '../../engine/fields/relations';
import { boolean, choice } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { updateFromInput } from '../../engine/records/input';
import { defineModel } from '../../engine/models/model';
import { defineOperation, type Route } from '../../engine/requests/route';
import { signedIn, superAdmin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { linkEnd } from '../../engine/models/link';
import { announce } from '../../engine/work/events';
import { type Alert, ALERT_TYPES, type AlertType } from '../common/alerts';
import { allUsers, membersOfGroups } from '../common/beyondScope';
import { notify } from './notify';

const CHANNELS = ['email', 'site_msg'] as const;

const CATEGORIES: Record<string, AlertType[]> = {
  terminal: ['CommandAlertMessage', 'CommandExecutionAlert'],
  Security: ['LockoutAlert', 'HostKeyAlert', 'NewAdminAlert', 'EmergencyAlert', 'VerificationAlert'],
  Operations: ['ServerPerformanceMessage', 'RotationAlert', 'BackupAlert', 'DestinationAlert'],
};

const fields = {
  message_type: choice('messageType', ALERT_TYPES, { readOnly: true }),
  users: acrossOrganisations(manyOf('users', { through: 'subscriptionUsers', own: 'subscription', other: 'user' })),
  groups: acrossOrganisations(
    manyOf('groups', { through: 'subscriptionGroups', own: 'subscription', other: 'usergroup' }),
  ),
  receive_backends: list(choice('messageChannel', CHANNELS)),
  /** Whoever is one at the time receives it too. */
  system_admins: boolean(),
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

type Choices = Pick<Stored<'subscriptions'>, 'users' | 'groups' | 'receive_backends' | 'system_admins'>;

/** A type that nobody has touched has no row. */
const UNTOUCHED: Choices = { users: [], groups: [], receive_backends: ['email'], system_admins: true };

function choicesFor(type: AlertType, context: Context): Choices {
  return context.records('subscriptions').first({ message_type: type }) ?? UNTOUCHED;
}

function receiversOf({ users, groups, system_admins }: Choices, context: Context): string[] {
  const admins = system_admins ? allUsers(context).ids({ role: 'Admin' }) : [];
  return [...new Set([...users, ...membersOfGroups(context, groups), ...admins])];
}

declare module '../../engine/work/events' {
  interface DomainEvents {
    /** An alert, or a sum of them, that is meant for people. */
    alertTold: Alert;
  }
}

export function tellSubscribers(context: Context, alert: Alert): void {
  const choices = choicesFor(alert.type, context);
  const { responsible = [] } = alert;
  notify(
    context,
    [...receiversOf(choices, context), ...responsible],
    ({ request }) => alert.notices[request.language],
    ({ id }) => choices.receive_backends.includes('email') || responsible.includes(id),
  );
  announce(context, 'alertTold', alert);
}

function present(type: AlertType, context: Context): Subscription {
  const choices = choicesFor(type, context);
  const { users, groups, receive_backends, system_admins } = choices;
  // Every user has an address, and so an account on each channel that this server has.
  const reachable = Object.fromEntries(receive_backends.map((channel) => [channel, true]));
  return {
    message_type: type,
    message_type_label: choiceName(context.request.language, 'messageType', type),
    users,
    groups,
    receive_backends,
    system_admins,
    receivers: receiversOf(choices, context).map((id) => ({ id, name: context.describe('users', id), ...reachable })),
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
      const type = ALERT_TYPES.find((each) => each === context.parameter('type'));
      if (!type) throw notFound(context.t);
      const records = context.records('subscriptions');
      const existing = records.first({ message_type: type }) ?? records.insert({ message_type: type, ...UNTOUCHED });
      updateFromInput(subscriptions, existing, context.request.body, context);
      return present(type, context);
    },
  }),
];
