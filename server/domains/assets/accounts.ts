import { formatWireTime } from '@contract/time/datetime';
import type { SentBy } from '../../engine/models/servedRows';
import { type Condition, contains, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import type { Field } from '../../engine/fields/field';
import { createdAt, updatedAt } from '../../engine/fields/common';
import { choice, datetime, integer, text } from '../../engine/fields/scalars';
import { nullable, transient } from '../../engine/fields/structures';
import { linkEnd } from '../../engine/models/link';
import { defineModel, defineView, type ModelOf } from '../../engine/models/model';
import { presenter } from '../../engine/records/output';
import { defineOperation } from '../../engine/requests/route';
import { admin, everyVerb } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { claimOfAssetLink, secretsIn } from '../secrets/claims';
import { admitToSecret, historyOfLink, revealField } from '../secrets/history';
import { ofAccount, storeTyped } from '../secrets/links';
import { secretOf } from '../secrets/resolve';
import { checkPrivateKey, credentialFields } from './credentials';
import { isUnderNode } from './nodePaths';
import { pushFacts, pushFilters } from './pushFacts';

export const connectivity = (options?: { filter: true }): Field<'unknown' | 'ok' | 'failed'> =>
  choice('connectivity', ['unknown', 'ok', 'failed'], { readOnly: true, default: 'unknown', ...options });

/** A link between an asset and a system user. Its secrets are those of the account on the machine that it leads to. */
const fields = {
  asset: linkEnd('assets'),
  systemuser: linkEnd('systemUsers'),
  /** Empty while the system user's own applies. */
  username: text({ required: true, max: 128 }),
  password: transient(credentialFields.password),
  private_key: transient(credentialFields.private_key),
  key_passphrase: transient(credentialFields.key_passphrase),
  /** One that was given without its private key. */
  public_key: credentialFields.public_key,
  version: transient(integer({ readOnly: true, default: 1 })),
  connectivity: connectivity(),
  date_verified: nullable(datetime({ readOnly: true })),
  comment: text(),
  date_created: createdAt(),
  date_updated: updatedAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    accounts: typeof fields;
  }
}

const onAsset = (condition: Condition): Condition => sql`accounts.asset in (select id from assets where ${condition})`;
const ofSystemUser = (condition: Condition): Condition =>
  sql`accounts.systemuser in (select id from system_users where ${condition})`;

const usernameOf = (account: Stored<'accounts'>, context: Context): string =>
  account.username || (context.lookup('systemUsers', account.systemuser)?.username ?? '');

const linkNames = { asset_display: displayOf('asset'), systemuser_display: displayOf('systemuser') };

const accounts: ModelOf<'accounts', SentBy<'accounts'>> = defineModel('accounts', {
  scope: 'org',
  fields,
  derived: {
    username: computed(usernameOf),
    hostname: computed(({ asset }, context) => context.lookup('assets', asset)?.hostname ?? ''),
    ip: computed(({ asset }, context) => context.lookup('assets', asset)?.ip ?? ''),
    ...linkNames,
    version: ofAccount(claimOfAssetLink, (account) => account?.version ?? 1),
    date_updated: ofAccount(claimOfAssetLink, (account, link, { request }) =>
      formatWireTime(Math.max(link.date_updated, account?.date_updated ?? 0), request.zone),
    ),
    ...pushFacts,
    ...organisationFields,
  },
  filters: {
    username: (name) =>
      sql`accounts.username = ${name} or (accounts.username = '' and ${ofSystemUser(equals('username', name))})`,
    hostname: (hostname, context) => onAsset(context.records('assets').hasNames({ hostname })),
    ip: (address) => onAsset(equals('ip', address)),
    node: (id, context) => isUnderNode(context.records('nodes').get(id), 'accounts.asset'),
    ...pushFilters,
  },
  unique: [['asset', 'systemuser']],
  search: [
    'username',
    (term) => onAsset(sql`${contains('hostname', term)} or ${contains('ip', term)}`),
    (term) => ofSystemUser(sql`${contains('name', term)} or ${contains('username', term)}`),
  ],
  order: 'rowid',
  describe: ({ asset, systemuser }, context) =>
    `${context.describe('systemUsers', systemuser)} – ${context.describe('assets', asset)}`,
  rules: everyVerb(admin),
  check({ values, record }, context) {
    if (!values.private_key) return undefined;
    const claim = claimOfAssetLink(record, context);
    const password = values.password ?? (claim && secretOf(context, claim, 'password')?.value) ?? null;
    return checkPrivateKey(values.private_key, { password }, context);
  },
  saved({ values, existing, record }, context) {
    storeTyped(context, accounts, record, claimOfAssetLink(record, context), secretsIn(values));
    if (existing && usernameOf(existing, context) !== usernameOf(record, context))
      context.records('automaticPushes').erase({ account: record.id });
  },
});

const systemUserAssets = {
  ...defineView('systemUserAssets', accounts, {
    rules: { read: admin, create: admin, delete: admin },
    expose: [
      'id',
      'asset',
      'asset_display',
      'systemuser',
      'systemuser_display',
      'connectivity',
      'date_verified',
      'push_state',
      'push_reason',
      'push_foreign',
      'date_push_retry',
      'org_id',
      'org_name',
    ],
    derived: { ...linkNames, systemuser: computed(({ systemuser }) => systemuser) },
    deleteBy: [['asset', 'systemuser']],
  }),
  ignoreDuplicates: true,
};

export const accountModels = [accounts, systemUserAssets];

/** A field of the vault's view and export. */
export function revealOnAsset(link: Stored<'accounts'>, field: string, context: Context): string {
  const revealed = revealField(context, claimOfAssetLink(link, context), field);
  if (revealed || field !== 'public_key') return revealed;
  return (link.public_key ?? context.lookup('systemUsers', link.systemuser)?.public_key)?.reveal() ?? '';
}

function admittedLink(context: Context): Stored<'accounts'> {
  const link = context.records('accounts').get(context.parameter('id'));
  admitToSecret(context, accounts, link);
  return link;
}

export const accountOperations = [
  defineOperation('accountSecret', {
    rule: admin,
    run(context) {
      const link = admittedLink(context);
      return {
        ...presenter(accounts, context)(link),
        password: revealOnAsset(link, 'password', context),
        private_key: revealOnAsset(link, 'private_key', context),
        public_key: revealOnAsset(link, 'public_key', context),
      };
    },
  }),
  defineOperation('accountHistory', {
    rule: admin,
    run(context) {
      const link = admittedLink(context);
      return historyOfLink(context, claimOfAssetLink(link, context), link.systemuser);
    },
  }),
];
