import { type Condition, contains, equals } from '../../../engine/queries/conditions';
import { computed, organisationFields } from '../../../engine/models/derived';
import { createdAt, moment, now } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { boolean, datetime, parseBoolean, text } from '../../../engine/fields/scalars';
import { defineModel, type Filter } from '../../../engine/models/model';
import { admin } from '../../../engine/requests/rules';
import { sql } from '../../../storage/sql';
import { isUnderNode } from '../../assets/nodePaths';

const fields = {
  asset: reference('assets', { filter: true }),
  username: text({ filter: true, order: true }),
  /** False once a later gathering no longer finds the account. */
  present: boolean({ filter: true, order: true }),
  date_last_login: moment(),
  ip_last_login: text(),
  date_created: createdAt(),
  date_updated: datetime({ readOnly: true, initial: now, order: true }),
};

declare module '../../../engine/models/tables' {
  interface Tables {
    gatheredUsers: typeof fields;
  }
}

const onAsset = (condition: Condition): Condition =>
  sql`gathered_users.asset in (select id from assets where ${condition})`;

const inNode: Filter = (id, context) => {
  const node = context.records('nodes').get(id);
  const { show_current_asset: ownOnly } = context.request.query;
  return ownOnly && parseBoolean(ownOnly, context)
    ? sql`gathered_users.asset in (select asset from node_assets where node = ${node.id})`
    : isUnderNode(node, 'gathered_users.asset');
};

export const gatheredUsers = defineModel('gatheredUsers', {
  scope: 'org',
  fields,
  derived: {
    hostname: computed(({ asset }, context) => context.lookup('assets', asset)?.hostname ?? ''),
    ip: computed(({ asset }, context) => context.lookup('assets', asset)?.ip ?? ''),
    ...organisationFields,
  },
  filters: {
    node_id: inNode,
    asset_id: (id) => equals('gathered_users.asset', id),
    asset__hostname: (name) => onAsset(equals('hostname', name)),
    asset__ip: (address) => onAsset(equals('ip', address)),
  },
  modifiers: ['show_current_asset'],
  search: ['username', (term) => onAsset(sql`${contains('hostname', term)} or ${contains('ip', term)}`)],
  order: 'asset,username',
  describe: false,
  rules: { list: admin },
});
