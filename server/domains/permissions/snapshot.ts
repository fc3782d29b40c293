import {
  type ApprovalRule,
  type AccessSnapshot,
  type Grant,
  type AccessScope,
  type Person,
  protocolNames,
  type SystemUser,
  type Target,
  type TargetKind,
} from '@contract/access/snapshot';
import { protocolFor } from '@contract/assets/applications';
import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import { allOf, type Condition, equals, isIn, NEVER } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { OWN_ZONE } from '../../engine/requests/ownZone';
import { notFound } from '../../engine/requests/errors';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { applicationGrants } from './applicationPermissions';
import { assetGrants, reachesAssets } from './assetPermissions';
import { assetsOfRules } from './grantedAccess';

// Reads stored rows into the shapes that `contract/access` decides on.

export function personOf(user: Stored<'users'>): Person {
  const { id, name, username, groups } = user;
  return { id, name, username, groups, isActive: user.is_active, joined: user.date_joined, expires: user.date_expired };
}

export function nodeKeys(context: Context, ids: readonly string[]): (ids: readonly string[]) => string[] {
  const nodes = context.unscoped().records('nodes').all(isIn('nodes.id', ids));
  const keys = new Map(nodes.map(({ id, key }) => [id, key]));
  return (some) => some.flatMap((id) => keys.get(id) ?? []);
}

export function targetOfAsset(asset: Stored<'assets'>, keysOf: ReturnType<typeof nodeKeys>): Target {
  return {
    kind: 'asset',
    id: asset.id,
    organisation: asset.org_id,
    name: asset.hostname,
    address: asset.ip,
    isActive: asset.is_active,
    protocols: protocolNames(asset.protocols),
    nodes: keysOf(asset.nodes),
  };
}

function targetOfApplication({ id, org_id: organisation, name, type }: Stored<'applications'>): Target {
  const protocols = [protocolFor(type)];
  return { kind: 'application', id, organisation, name, address: type, isActive: true, protocols, nodes: [] };
}

export function systemUserOf(stored: Stored<'systemUsers'>): SystemUser {
  const { id, name, username, protocol, priority } = stored;
  return {
    id,
    name,
    username,
    protocol,
    priority,
    isDynamic: stored.username_same_with_user,
    isManual: stored.login_mode === 'manual',
  };
}

export function approvalRuleOf(rule: Stored<'assetLoginRules'>): ApprovalRule {
  const { id, name, priority, reviewers, users, assets, system_users: systemUsers } = rule;
  return {
    id,
    name,
    priority,
    reviewers,
    organisation: rule.org_id,
    isActive: rule.is_active,
    usernames: users.username_group,
    hostnames: assets.hostname_group,
    addresses: assets.ip_group,
    systemUserNames: systemUsers.name_group,
    systemUsernames: systemUsers.username_group,
    protocols: systemUsers.protocol_group,
  };
}

function sharedPartOf(
  kind: TargetKind,
  rule: Stored<'assetPermissions' | 'applicationPermissions'>,
): Omit<Grant, 'actions' | 'targets' | 'nodes'> {
  return {
    kind,
    id: rule.id,
    name: rule.name,
    isActive: rule.is_active,
    created: rule.date_created,
    starts: rule.date_start,
    ends: rule.date_expired,
    users: rule.users,
    groups: rule.user_groups,
    systemUsers: rule.system_users,
  };
}

/** A rule can name thousands of assets. Where the question is about one, the others are not read. */
export function readAssetGrants(context: Context, which: Condition, onlyAsset?: string): Grant[] {
  const rules = context.records('assetPermissions').all(which);
  const keysOf = nodeKeys(context, [...new Set(rules.flatMap(({ nodes }) => nodes))]);
  const links = context.records('assetPermissionAssets').all(onlyAsset ? equals('asset', onlyAsset) : NEVER);
  return rules.map((rule) => ({
    ...sharedPartOf('asset', rule),
    actions: rule.actions,
    targets: onlyAsset
      ? links.filter(({ assetpermission }) => assetpermission === rule.id).map(({ asset }) => asset)
      : rule.assets,
    nodes: keysOf(rule.nodes),
  }));
}

function readGrants(context: Context, { user, asset, application }: AccessScope): Grant[] {
  const ofAssets = allOf([
    user ? assetGrants.heldByUsers(sql`${user}`) : undefined,
    asset ? reachesAssets(equals('assets.id', asset), context) : undefined,
    application ? NEVER : undefined,
  ]);
  const ofApplications = allOf([
    user ? applicationGrants.heldByUsers(sql`${user}`) : undefined,
    application ? applicationGrants.has('applications', equals('application', application)) : undefined,
    asset ? NEVER : undefined,
  ]);
  return [
    ...readAssetGrants(context, ofAssets, asset),
    ...context
      .records('applicationPermissions')
      .all(ofApplications)
      .map((rule) => ({
        ...sharedPartOf('application', rule),
        actions: GRANT_ACTION_FLAGS.connect,
        targets: rule.applications,
        nodes: [],
      })),
  ];
}

const ACCOUNT_NAMES = sql`(select json_group_object(systemuser, accounts.username) from accounts
  join system_users on system_users.id = systemuser
  where asset = assets.id and accounts.username != '' and accounts.username != system_users.username collate binary)`;

/** There may be tens of thousands, so a reader thread fetches them while the server goes on answering. */
async function readAssets(context: Context, which: Condition | undefined, snapshot: AccessSnapshot): Promise<Target[]> {
  const namesMatter = snapshot.approvalRules.some(({ systemUsernames }) => !systemUsernames.includes('*'));
  const rows = await context.services.readers.all(sql`
    select id, org_id, hostname, ip, is_active, protocols, ${namesMatter ? ACCOUNT_NAMES : sql`null`} as account_names,
      (select json_group_array(key) from node_assets join nodes on nodes.id = node where asset = assets.id) as keys
    ${context.records('assets').from(which)} order by hostname_key`);
  return rows.map((row) => ({
    kind: 'asset',
    id: String(row.id),
    organisation: String(row.org_id),
    name: String(row.hostname),
    address: String(row.ip),
    isActive: row.is_active === 1,
    protocols: protocolNames(JSON.parse(String(row.protocols)) as string[]),
    nodes: JSON.parse(String(row.keys)) as string[],
    accountNames: namesMatter ? (JSON.parse(String(row.account_names)) as Target['accountNames']) : undefined,
  }));
}

/** The members, and whoever else a rule names: a ticket grants access to system admins and auditors from outside. */
function readPeople(context: Context, grants: readonly Grant[], only?: string): Person[] {
  const members = context.records('users').all(only ? equals('users.id', only) : undefined);
  const outsiders = new Set(grants.flatMap(({ users }) => users).filter((id) => !only || id === only));
  for (const { id } of members) outsiders.delete(id);
  const people = [
    ...members,
    ...context
      .unscoped()
      .records('users')
      .all(isIn('users.id', [...outsiders])),
  ];
  if (only && people.length === 0) throw notFound(context.t);
  return people.map(personOf);
}

function readAllButAssets(context: Context, scope: AccessScope): AccessSnapshot {
  const { user, asset, application } = scope;
  const grants = readGrants(context, scope);
  const applications = context.records('applications');
  return {
    time: context.request.time,
    zone: OWN_ZONE,
    people: readPeople(context, grants, user),
    groups: context
      .records('groups')
      .all()
      .map(({ id, name }) => ({ id, name })),
    nodes: context
      .records('nodes')
      .all()
      .map(({ id, key, full_value: path }) => ({ id, key, path })),
    targets: (asset ? [] : application ? [applications.get(application)] : applications.all()).map(targetOfApplication),
    systemUsers: context.records('systemUsers').all().map(systemUserOf),
    grants,
    approvalRules: context.records('assetLoginRules').all().map(approvalRuleOf),
    signInRules: context
      .records('loginRules')
      .all({ user })
      .map((rule) => ({
        id: rule.id,
        name: rule.name,
        user: rule.user,
        priority: rule.priority,
        action: rule.action,
        is_active: rule.is_active,
        rules: rule.rules,
      })),
  };
}

/** The context's organisation. An id from outside it is a 404. What it returns finishes after the transaction. */
export function readSnapshot(context: Context, scope: AccessScope): () => Promise<AccessSnapshot> {
  const { user, asset, application } = scope;
  const snapshot = readAllButAssets(context, scope);
  const reached = user ? assetsOfRules(assetGrants.heldByUsers(sql`${user}`)) : undefined;
  const which = asset ? equals('assets.id', context.records('assets').get(asset).id) : application ? NEVER : reached;
  return async () => ({ ...snapshot, targets: [...(await readAssets(context, which, snapshot)), ...snapshot.targets] });
}
