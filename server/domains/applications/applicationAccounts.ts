import { sql } from 'kysely';
import { protocolFor } from '@contract/applications';
import { type Condition, contains, equals } from '../../engine/conditions';
import { computed, displayOf, organisationFields } from '../../engine/derived';
import { invalidField } from '../../engine/errors';
import { integer, secret, text } from '../../engine/fields/scalars';
import { linkEnd } from '../../engine/link';
import { defineModel, type Derived } from '../../engine/model';
import { logOperation } from '../../engine/operationLog';
import { presenter } from '../../engine/output';
import { defineOperation } from '../../engine/route';
import { admin } from '../../engine/rules';
import type { Stored } from '../../engine/tables';
import { choiceName } from '../../engine/texts';
import { requireRecentMfa } from '../signIn/mfa';
import { kindFields } from './applications';

const fields = {
  app: linkEnd('applications'),
  systemuser: linkEnd('systemUsers'),
  /** Empty, like the secrets, while the system user's own applies. */
  username: text({ max: 128, default: '' }),
  password: secret({ max: 512 }),
  private_key: secret(),
  version: integer({ readOnly: true, default: 1 }),
};

declare module '../../engine/tables' {
  interface Tables {
    applicationAccounts: typeof fields;
  }
}

type Account = Stored<'applicationAccounts'>;

const ofApplication = (condition: Condition): Condition => sql`app in (select id from applications where ${condition})`;
const ofSystemUser = (condition: Condition): Condition =>
  sql`systemuser in (select id from system_users where ${condition})`;

function kind(name: 'category' | 'type', set: string): Record<string, Derived<Account>> {
  return {
    [name]: {
      metadata: (context) => kindFields[name].metadata(context),
      value: ({ app }, context) => context.lookup('applications', app)?.[name],
    },
    [`${name}_display`]: computed(({ app }, context) =>
      choiceName(context.request.language, set, context.lookup('applications', app)?.[name] ?? ''),
    ),
  };
}

export const applicationAccounts = defineModel('applicationAccounts', {
  scope: 'org',
  fields,
  derived: {
    username: computed(
      (account, context) => account.username || context.lookup('systemUsers', account.systemuser)?.username,
    ),
    app_display: displayOf('app'),
    systemuser_display: computed(({ systemuser }, context) => context.lookup('systemUsers', systemuser)?.name),
    ...kind('category', 'applicationCategory'),
    ...kind('type', 'applicationType'),
    ...organisationFields,
  },
  filters: {
    username: (name) => sql`username = ${name} or (username = '' and ${ofSystemUser(equals('username', name))})`,
    app_display: (name) => ofApplication(equals('name', name)),
    category: (category) => ofApplication(equals('category', category)),
    type: (type) => ofApplication(equals('type', type)),
  },
  unique: [['app', 'systemuser']],
  ignoreDuplicates: true,
  search: [
    'username',
    (term) => ofApplication(contains('name', term)),
    (term) => ofSystemUser(contains('username', term)),
  ],
  order: 'rowid',
  describe: ({ app, systemuser }, context) =>
    `${context.describe('systemUsers', systemuser)} – ${context.describe('applications', app)}`,
  rules: { read: admin, create: admin, delete: admin },
  check({ record }, context) {
    const protocol = protocolFor(context.lookup('applications', record.app)?.type ?? '');
    if (context.lookup('systemUsers', record.systemuser)?.protocol !== protocol)
      throw invalidField('systemuser', context.t('application.wrongProtocol', { protocol }));
    return undefined;
  },
});

export const applicationAccountSecret = defineOperation('applicationAccountSecret', {
  rule: admin,
  run(context) {
    const account = context.records('applicationAccounts').get(context.parameter('id'));
    requireRecentMfa(context);
    logOperation(context.within(account.org_id), applicationAccounts, 'view', account, {});
    const systemUser = context.lookup('systemUsers', account.systemuser);
    return {
      ...presenter(applicationAccounts, context)(account),
      password: (account.password ?? systemUser?.password ?? systemUser?.token)?.reveal() ?? '',
    };
  },
});
