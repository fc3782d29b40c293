import { sql } from 'kysely';
import { allOf, type Condition, contains, equals, isIn } from '../../engine/conditions';
import type { Context } from '../../engine/context';
import { computed, displayOf, organisationFields } from '../../engine/derived';
import type { Field } from '../../engine/field';
import { createdAt, updatedAt } from '../../engine/fields/common';
import { choice, datetime, integer, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { linkEnd } from '../../engine/link';
import { defineModel, defineView } from '../../engine/model';
import { logOperation } from '../../engine/operationLog';
import { presenter } from '../../engine/output';
import { defineOperation } from '../../engine/route';
import { admin, everyVerb } from '../../engine/rules';
import type { Stored } from '../../engine/tables';
import { requireRecentMfa } from '../signIn/mfa';
import { checkPrivateKey, credentialFields } from './credentials';
import { isUnderNode, lineageOf } from './nodePaths';

export const connectivity = (): Field<'unknown' | 'ok' | 'failed'> =>
  choice('connectivity', ['unknown', 'ok', 'failed'], { readOnly: true, default: 'unknown' });

const fields = {
  asset: linkEnd('assets'),
  systemuser: linkEnd('systemUsers'),
  /** Empty, like the secrets, while the system user's own applies. */
  username: text({ required: true, max: 128 }),
  ...credentialFields,
  version: integer({ readOnly: true, default: 1 }),
  connectivity: connectivity(),
  date_verified: nullable(datetime({ readOnly: true })),
  comment: text(),
  date_created: createdAt(),
  date_updated: updatedAt(),
};

declare module '../../engine/tables' {
  interface Tables {
    accounts: typeof fields;
  }
}

/** Links each system user to each asset, where it is not linked yet. */
export function ensureAccounts(context: Context, systemUserIds: readonly string[], assetIds: readonly string[]): void {
  const records = context.records('accounts');
  for (const systemuser of systemUserIds) {
    const linked = new Set(
      records.all(allOf([equals('systemuser', systemuser), isIn('asset', assetIds)])).map(({ asset }) => asset),
    );
    for (const asset of assetIds) {
      if (!linked.has(asset)) records.insert({ asset, systemuser });
    }
  }
}

/** Assets that enter a node get the system users of that node and of those above it. */
export function inheritAccounts(context: Context, nodeId: string, assetIds: readonly string[]): void {
  const lineage = context
    .records('nodes')
    .select('id', isIn('nodes.key', lineageOf(context.records('nodes').get(nodeId).key)));
  const inherited = context.records('systemUserNodes').all(sql`node in (${lineage})`);
  ensureAccounts(context, [...new Set(inherited.map(({ systemuser }) => systemuser))], assetIds);
}

const onAsset = (condition: Condition): Condition => sql`accounts.asset in (select id from assets where ${condition})`;
const ofSystemUser = (condition: Condition): Condition =>
  sql`accounts.systemuser in (select id from system_users where ${condition})`;

const usernameOf = (account: Stored<'accounts'>, context: Context): string =>
  account.username || (context.lookup('systemUsers', account.systemuser)?.username ?? '');

const accounts = defineModel('accounts', {
  scope: 'org',
  fields,
  derived: {
    username: computed(usernameOf),
    hostname: computed(({ asset }, context) => context.lookup('assets', asset)?.hostname),
    ip: computed(({ asset }, context) => context.lookup('assets', asset)?.ip),
    asset_display: displayOf('asset'),
    systemuser_display: displayOf('systemuser'),
    ...organisationFields,
  },
  filters: {
    username: (name) =>
      sql`accounts.username = ${name} or (accounts.username = '' and ${ofSystemUser(equals('username', name))})`,
    hostname: (hostname, context) => onAsset(context.records('assets').hasNames({ hostname })),
    ip: (address) => onAsset(equals('ip', address)),
    node: (id, context) => isUnderNode(context.records('nodes').get(id), 'accounts.asset'),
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
  check: ({ values, existing, record }, context) => ({
    ...checkPrivateKey(values.private_key, record, context),
    version: existing && (values.password ?? values.private_key) ? existing.version + 1 : record.version,
  }),
});

const systemUserAssets = {
  ...defineView<'accounts'>('systemUserAssets', accounts, {
    rules: { read: admin, create: admin, delete: admin },
    expose: [
      'id',
      'asset',
      'asset_display',
      'systemuser',
      'systemuser_display',
      'connectivity',
      'date_verified',
      'org_id',
      'org_name',
    ],
    deleteBy: [['asset', 'systemuser']],
  }),
  ignoreDuplicates: true,
};

export const accountModels = [accounts, systemUserAssets];

export const accountSecret = defineOperation('accountSecret', {
  rule: admin,
  run(context) {
    const account = context.records('accounts').get(context.parameter('id'));
    requireRecentMfa(context);
    logOperation(context.within(account.org_id), accounts, 'view', account, {});
    const systemUser = context.lookup('systemUsers', account.systemuser);
    const reveal = (name: 'password' | 'private_key' | 'public_key'): string =>
      (account[name] ?? systemUser?.[name])?.reveal() ?? '';
    return {
      ...presenter(accounts, context)(account),
      password: reveal('password'),
      private_key: reveal('private_key'),
      public_key: reveal('public_key'),
    };
  },
});
