import { actionsOf, flagsOf, GRANT_ACTION_FLAGS, GRANT_ACTIONS, type GrantAction } from '@contract/access/grants';
import { allOf, anyOf, type Condition, isIn, when } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, countOf } from '../../engine/models/derived';
import { invalidField } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { manyOf } from '../../engine/fields/relations';
import { boolean, choice, integer, parseBoolean, text } from '../../engine/fields/scalars';
import { list, transient } from '../../engine/fields/structures';
import { defineLink, linkEnd } from '../../engine/models/link';
import { defineModel, type Derived } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import type { Stored, TableName, Values } from '../../engine/models/tables';
import { overlay } from '../../engine/records/records';
import { defined } from '../../engine/records/recordWriter';
import { asSets, inSet } from '../../engine/records/sets';
import { sql } from '../../storage/sql';
import { lineageOf } from '../assets/nodePaths';
import { linkSoon } from '../assets/owedLinks';
import { keepEmergencyGrant, refuseEmergencyLink } from './emergencyGrants';
import { checkDates, grantDerived, grantFields, GrantQueries, includesInherited } from './grantRules';

export const assetGrants = new GrantQueries('asset');

const action = choice('grantAction', GRANT_ACTIONS as [GrantAction, ...GrantAction[]]);

/** Stored as flags, and a list of names on the wire. */
export const grantActions: Field<number, GrantAction[]> = {
  ...integer({ default: GRANT_ACTION_FLAGS.all }),
  metadata: (context) => ({ ...action.metadata(context), type: 'multiple choice', default: GRANT_ACTION_FLAGS.all }),
  parse: (input, context) => flagsOf(list(action).parse(input, context) ?? []),
  present: actionsOf,
};

const members = (target: TableName, through: TableName, other: string): Field<string[]> =>
  manyOf(target, { through, own: 'assetpermission', other });

/** Names that stand in for ids in an import. */
const names = (): Field<string[]> & { transient: true } => transient(list(text()));

export const assetGrantees = {
  users: members('users', 'assetPermissionUsers', 'user'),
  user_groups: members('groups', 'assetPermissionGroups', 'usergroup'),
};

const fields = {
  ...grantFields,
  actions: grantActions,
  allows_forwarding: boolean({ default: false, filter: true }),
  is_emergency: boolean({ hidden: true }),
  ...assetGrantees,
  assets: members('assets', 'assetPermissionAssets', 'asset'),
  nodes: members('nodes', 'assetPermissionNodes', 'node'),
  system_users: members('systemUsers', 'assetPermissionSystemUsers', 'systemuser'),
  users_display: names(),
  user_groups_display: names(),
  assets_display: names(),
  nodes_display: names(),
  system_users_display: names(),
};

const assetpermission = linkEnd('assetPermissions');
const userLink = { assetpermission, user: linkEnd('users') };
const groupLink = { assetpermission, usergroup: linkEnd('groups') };
const assetLink = { assetpermission, asset: linkEnd('assets') };
const nodeLink = { assetpermission, node: linkEnd('nodes') };
const systemUserLink = { assetpermission, systemuser: linkEnd('systemUsers') };

declare module '../../engine/models/tables' {
  interface Tables {
    assetPermissions: typeof fields;
    assetPermissionUsers: typeof userLink;
    assetPermissionGroups: typeof groupLink;
    assetPermissionAssets: typeof assetLink;
    assetPermissionNodes: typeof nodeLink;
    assetPermissionSystemUsers: typeof systemUserLink;
  }
}

const NAMED_MEMBERS = [
  ['users', 'users', 'name'],
  ['user_groups', 'groups', 'name'],
  ['assets', 'assets', 'hostname'],
  ['nodes', 'nodes', 'full_value'],
  ['system_users', 'systemUsers', 'name'],
] as const;

const memberNames = Object.fromEntries(
  NAMED_MEMBERS.map(([field, target, nameField]): [string, Derived<Stored<'assetPermissions'>>] => [
    `${field}_display`,
    computed((rule, context) =>
      rule[field].map((id) => String(context.lookupIn(context.modelOf(target), id)?.[nameField])),
    ),
  ]),
);

/** Ids win where both are given. A name that fits two records is refused, never guessed. */
function resolveNames(values: Values<'assetPermissions'>, context: Context): Values<'assetPermissions'> {
  const resolved: Values<'assetPermissions'> = {};
  for (const [field, target, nameField] of NAMED_MEMBERS) {
    if (values[field]) continue;
    resolved[field] = values[`${field}_display`]?.map((value) => {
      const records = context.recordsOf(context.modelOf(target));
      const [id, second] = records.ids(records.hasNames({ [nameField]: value }));
      if (!id || second)
        throw invalidField(`${field}_display`, context.t(id ? 'invalid.ambiguous' : 'invalid.reference', { value }));
      return id;
    });
  }
  return resolved;
}

export function reachesNodes(nodes: Condition, context: Context, inherited = true): Condition {
  const keys = context
    .records('nodes')
    .all(nodes)
    .map(({ key }) => key);
  return assetGrants.has(
    'nodes',
    sql`node in (select id from nodes where ${isIn('key', inherited ? keys.flatMap(lineageOf) : keys)})`,
  );
}

/** Picks the rules that name some assets, or a node that they lie under. */
export function reachesAssets(assets: Condition, context: Context, inherited = true): Condition {
  const assetIds = sql`select id from assets where ${assets}`;
  const direct = assetGrants.has('assets', sql`asset in (${assetIds})`);
  return inherited
    ? anyOf([
        direct,
        reachesNodes(sql`nodes.id in (select node from node_assets where asset in (${assetIds}))`, context),
      ])
    : direct;
}

function isEffective(context: Context): Condition {
  const has = (table: string): Condition => assetGrants.has(table);
  return allOf([
    assetGrants.isLive(context),
    anyOf([has('users'), has('groups')]),
    anyOf([has('assets'), has('nodes')]),
    has('system_users'),
    sql`actions != 0`,
  ]);
}

type Linked = Pick<Stored<'assetPermissions'>, 'system_users' | 'assets' | 'nodes'>;

/** A grant links its system users to its assets and nodes, which is what gives each host its accounts. */
function linkSystemUsers({ system_users: systemUsers, assets, nodes }: Linked, context: Context): void {
  asSets(() => {
    linkSoon(context, { systemUsers, assets });
    for (const systemuser of systemUsers) {
      for (const node of nodes) context.records('systemUserNodes').create({ systemuser, node });
    }
  });
}

const byAsset =
  (column: string) =>
  (value: string, context: Context): Condition =>
    reachesAssets(context.records('assets').hasNames({ [column]: value }), context, includesInherited(context));
const byNode =
  (column: string) =>
  (value: string, context: Context): Condition =>
    reachesNodes(context.records('nodes').hasNames({ [column]: value }), context, includesInherited(context));

export const assetPermissions = defineModel('assetPermissions', {
  scope: 'org',
  fields,
  derived: { ...grantDerived, assets_amount: countOf('assets'), nodes_amount: countOf('nodes'), ...memberNames },
  filters: {
    ...assetGrants.filters(),
    is_effective: (given, context) => when(parseBoolean(given, context), isEffective(context)),
    asset_id: byAsset('id'),
    hostname: byAsset('hostname'),
    ip: byAsset('ip'),
    node_id: byNode('id'),
    node: byNode('value'),
  },
  modifiers: ['all', 'show_current_asset'],
  unique: [['name']],
  mini: ['name'],
  search: ['name'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check({ existing, record, values }, context) {
    checkDates(record, context);
    const resolved = resolveNames(values, context);
    keepEmergencyGrant(existing, overlay(record, defined(resolved)) as typeof record, context);
    return resolved;
  },
  saved({ record, values }, context) {
    if (!values.system_users && !values.assets && !values.nodes) return;
    // The record would read back even the members that were given.
    const { system_users = record.system_users, assets = record.assets, nodes = record.nodes } = values;
    linkSystemUsers({ system_users, assets, nodes }, context);
  },
});

const holding = { rule: admin, check: refuseEmergencyLink };

type NewLink = { assetpermission: string } & Partial<Record<'asset' | 'node' | 'systemuser', string>>;

/** Links the new members alone. With all of the grant's each time, a bulk write would grow with the square of its size. */
function linkNewMembers(ruleId: string, links: readonly NewLink[], context: Context): void {
  const rule = context.records('assetPermissions').get(ruleId);
  const assets = links.flatMap(({ asset }) => asset ?? []);
  const nodes = links.flatMap(({ node }) => node ?? []);
  const systemUsers = links.flatMap(({ systemuser }) => systemuser ?? []);
  linkSystemUsers({ system_users: rule.system_users, assets, nodes }, context);
  if (systemUsers.length > 0)
    linkSystemUsers({ system_users: systemUsers, assets: rule.assets, nodes: rule.nodes }, context);
}

const linking = {
  ...holding,
  saved({ record, throughOwner }: { record: NewLink; throughOwner?: boolean }, context: Context): void {
    if (throughOwner) return;
    const ruleId = record.assetpermission;
    inSet(`joined/${ruleId}`, record, (links) => linkNewMembers(ruleId, links, context));
  },
};

export const assetPermissionLinks = [
  defineLink('assetPermissionUsers', userLink, holding),
  defineLink('assetPermissionGroups', groupLink, holding),
  defineLink('assetPermissionAssets', assetLink, linking),
  defineLink('assetPermissionNodes', nodeLink, linking),
  defineLink('assetPermissionSystemUsers', systemUserLink, linking),
];
