import { FORWARDING_FLAG, GRANT_ACTION_FLAGS } from '@contract/access/grants';
import type {
  AccessScope,
  AccessSnapshot,
  Grant,
  LastUse,
  Person,
  Target,
  TargetKind,
} from '@contract/access/snapshot';
import { ALL_APPLICATION_TYPES, protocolFor } from '@contract/assets/applications';
import { allOf, type Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql, type Sql } from '../../storage/sql';
import { settingsOf } from '../settings/values';

// The long lists of a snapshot. SQLite writes their JSON, so none of their records is ever an object here.

/** The compiler holds the fields to the record's type. */
function item<Item>(fields: { [Name in keyof Item]: Sql }): Sql {
  const pairs = Object.entries<Sql>(fields).map(([name, value]) => sql`${name}, ${value}`);
  return sql`json_object(${sql.join(pairs)}) as item`;
}

const flag = (column: Sql): Sql => sql`json(iif(${column}, 'true', 'false'))`;
const listOf = (column: Sql, from: Sql): Sql => sql`(select json_group_array(${column}) ${from})`;

/** For a list that is needed as objects after all. */
export function readList<Item>(context: Context, query: Sql): Item[] {
  return context.services.database.column(query).map((text) => JSON.parse(String(text)) as Item);
}

/** The `MfaState` of a row of `users`, as `isMfaEnabled` and `authenticatorOf` have it. */
export function mfaState(context: Context): Sql {
  const policy = settingsOf(context).SECURITY_MFA_AUTH;
  const isAdmin = sql`users.role = 'Admin' or users.id in (select user from organisation_members where role = 'Admin')`;
  const isForced = policy === 2 ? isAdmin : sql.lit(Number(policy === 1));
  return sql`iif(mfa_level > 0 or ${isForced}, iif(otp_secret is null, 'pending', 'on'), 'off')`;
}

export function peopleList(context: Context, which: Condition, isLockedOut: boolean | undefined, withMfa = false): Sql {
  const fields = item<Person>({
    id: sql`id`,
    name: sql`name`,
    username: sql`username`,
    isActive: flag(sql`is_active`),
    ...(isLockedOut !== undefined && { isLockedOut: flag(sql.lit(Number(isLockedOut))) }),
    ...(withMfa && { mfa: mfaState(context) }),
    joined: sql`date_joined`,
    expires: sql`date_expired`,
    groups: listOf(sql`usergroup`, context.records('groupMembers').from(sql`group_members.user = users.id`)),
  });
  return sql`select ${fields} from users where ${which} order by ${context.records('users').orderBy('name')}`;
}

export function lastUseList(context: Context): Sql {
  const fields = item<LastUse>({ user: sql`user`, target: sql`asset`, time: sql`time` });
  return sql`select ${fields} ${context.records('lastUses').from(undefined)}`;
}

export function groupList(context: Context): Sql {
  const fields = item<AccessSnapshot['groups'][number]>({ id: sql`id`, name: sql`name` });
  return sql`select ${fields} ${context.records('groups').from(undefined)}`;
}

export function nodeList(context: Context, which: Condition | undefined): Sql {
  const fields = item<AccessSnapshot['nodes'][number]>({ id: sql`id`, key: sql`key`, path: sql`full_value` });
  return sql`select ${fields} ${context.records('nodes').from(which)}`;
}

const ACCOUNT_NAMES = sql`(select json_group_object(systemuser, accounts.username) from accounts
  join system_users on system_users.id = systemuser
  where asset = assets.id and accounts.username != '' and accounts.username != system_users.username collate binary)`;

export function assetList(context: Context, which: Condition | undefined, withAccountNames: boolean): Sql {
  const fields = item<Target>({
    kind: sql`'asset'`,
    id: sql`id`,
    organisation: sql`org_id`,
    name: sql`hostname`,
    address: sql`ip`,
    isActive: flag(sql`is_active`),
    protocols: listOf(sql`substr(value, 1, instr(value || '/', '/') - 1)`, sql`from json_each(assets.protocols)`),
    nodes: listOf(sql`key`, sql`from node_assets join nodes on nodes.id = node where asset = assets.id`),
    ...(withAccountNames && { accountNames: ACCOUNT_NAMES }),
  });
  return sql`select ${fields} ${context.records('assets').from(which)}`;
}

export function applicationList(context: Context, which: Condition | undefined): Sql {
  const cases = ALL_APPLICATION_TYPES.map((type) => sql`when ${type} then ${protocolFor(type)}`);
  const fields = item<Target>({
    kind: sql`'application'`,
    id: sql`id`,
    organisation: sql`org_id`,
    name: sql`name`,
    address: sql`type`,
    isActive: flag(sql`1`),
    protocols: sql`json_array(case type ${sql.join(cases, sql` `)} end)`,
    nodes: sql`json_array()`,
  });
  return sql`select ${fields} ${context.records('applications').from(which)}`;
}

/** A rule can name thousands of targets. Where the question is about one, the others are not read. */
export function grantList(context: Context, kind: TargetKind, which: Condition, scope: AccessScope): Sql {
  const isOwn = sql`${sql.ref(`${kind}permission`)} = ${sql.ref(`${kind}_permissions.id`)}`;
  const members = (table: string, column: string, condition?: Condition): Sql =>
    listOf(sql.ref(column), sql`from ${sql.ref(`${kind}_permission_${table}`)} where ${allOf([isOwn, condition])}`);
  const keys = listOf(sql`key`, sql`from asset_permission_nodes join nodes on nodes.id = node where ${isOwn}`);
  const only = scope[kind];
  const fields = item<Grant>({
    kind: sql`${kind}`,
    id: sql`id`,
    name: sql`name`,
    isActive: flag(sql`is_active`),
    isEmergency: flag(kind === 'asset' ? sql`is_emergency` : sql`0`),
    created: sql`date_created`,
    starts: sql`date_start`,
    ends: sql`date_expired`,
    actions:
      kind === 'asset'
        ? sql`actions | (allows_forwarding * ${sql.lit(FORWARDING_FLAG)})`
        : sql.lit(GRANT_ACTION_FLAGS.connect),
    users: members('users', 'user'),
    groups: members('groups', 'usergroup'),
    targets: members(`${kind}s`, kind, only ? sql`${sql.ref(kind)} = ${only}` : undefined),
    nodes: kind === 'asset' ? keys : sql`json_array()`,
    systemUsers: members('system_users', 'systemuser'),
  });
  const rules = context.records(`${kind}Permissions`);
  return sql`select ${fields} ${rules.from(which)} order by ${rules.orderBy('name')}`;
}
