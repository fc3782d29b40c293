import { protocolFor } from '@contract/assets/applications';
import type { ApplicationAccountRow } from '@contract/endpoints/applications';
import { type Condition, contains, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { invalidField } from '../../engine/requests/errors';
import { integer, secret, text } from '../../engine/fields/scalars';
import { transient } from '../../engine/fields/structures';
import { linkEnd } from '../../engine/models/link';
import { type Computed, defineModel, type ModelOf } from '../../engine/models/model';
import { presenter } from '../../engine/records/output';
import { defineOperation } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { sql } from '../../storage/sql';
import { claimOfApplicationLink, secretsIn } from '../secrets/claims';
import { admitToSecret, historyOfLink, revealField } from '../secrets/history';
import { ofAccount, storeTyped } from '../secrets/links';
import { kindFields } from './applications';

/** A link between an application and a system user. Its secrets are those of the account that it leads to. */
const fields = {
  app: linkEnd('applications'),
  systemuser: linkEnd('systemUsers'),
  /** Empty while the system user's own applies. */
  username: text({ max: 128, default: '' }),
  password: transient(secret({ max: 512 })),
  private_key: transient(secret()),
  version: transient(integer({ readOnly: true, default: 1 })),
};

declare module '../../engine/models/tables' {
  interface Tables {
    applicationAccounts: typeof fields;
  }
}

type Account = Stored<'applicationAccounts'>;

const ofApplication = (condition: Condition): Condition => sql`app in (select id from applications where ${condition})`;
const ofSystemUser = (condition: Condition): Condition =>
  sql`systemuser in (select id from system_users where ${condition})`;

const applicationOf = ({ app }: Account, context: Context): Stored<'applications'> =>
  context.lookup('applications', app) ?? context.records('applications').get(app);

function kind<Name extends 'category' | 'type'>(name: Name): Computed<Account, Stored<'applications'>[Name]> {
  return {
    metadata: (context) => kindFields[name].metadata(context),
    value: (account, context) => applicationOf(account, context)[name],
  };
}

const kindDisplay = (name: 'category' | 'type', set: string): Computed<Account, string> =>
  computed((account, context) => choiceName(context.request.language, set, applicationOf(account, context)[name]));

export const applicationAccounts: ModelOf<'applicationAccounts', ApplicationAccountRow> = defineModel(
  'applicationAccounts',
  {
    scope: 'org',
    fields,
    derived: {
      username: computed(
        (account, context) => account.username || (context.lookup('systemUsers', account.systemuser)?.username ?? ''),
      ),
      version: ofAccount(claimOfApplicationLink, (account) => account?.version ?? 1),
      app_display: displayOf('app'),
      systemuser_display: computed(({ systemuser }, context) => context.lookup('systemUsers', systemuser)?.name ?? ''),
      category: kind('category'),
      category_display: kindDisplay('category', 'applicationCategory'),
      type: kind('type'),
      type_display: kindDisplay('type', 'applicationType'),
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
    saved: ({ values, record }, context) =>
      storeTyped(context, applicationAccounts, record, claimOfApplicationLink(record, context), secretsIn(values)),
  },
);

/** A field of the vault's view and export. */
export const revealOnApplication = (link: Account, field: string, context: Context): string =>
  revealField(context, claimOfApplicationLink(link, context), field);

function admittedLink(context: Context): Account {
  const link = context.records('applicationAccounts').get(context.parameter('id'));
  admitToSecret(context, applicationAccounts, link);
  return link;
}

export const applicationAccountOperations = [
  defineOperation('applicationAccountSecret', {
    rule: admin,
    run(context) {
      const link = admittedLink(context);
      return {
        ...presenter(applicationAccounts, context)(link),
        password: revealOnApplication(link, 'password', context),
      };
    },
  }),
  defineOperation('applicationAccountHistory', {
    rule: admin,
    run(context) {
      const link = admittedLink(context);
      return historyOfLink(context, claimOfApplicationLink(link, context), link.systemuser);
    },
  }),
];
