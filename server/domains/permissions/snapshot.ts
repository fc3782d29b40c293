import { withForwarding } from '@contract/access/grants';
import {
  type ApprovalRule,
  type Grant,
  type Person,
  protocolNames,
  type SystemUser,
  type Target,
} from '@contract/access/snapshot';
import { type Condition, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { allReferenced } from '../common/beyondScope';

// Reads stored rows into the shapes that `contract/access` decides on.

export function personOf(user: Stored<'users'>): Person {
  const { id, name, username, groups } = user;
  return { id, name, username, groups, isActive: user.is_active, joined: user.date_joined, expires: user.date_expired };
}

export function nodeKeys(context: Context, ids: readonly string[]): (ids: readonly string[]) => string[] {
  const nodes = allReferenced(context, context.modelOf('nodes'), ids);
  const keys = new Map(nodes.map(({ id, key }) => [id, String(key)]));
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

/** A rule can name thousands of assets. Those that the question is not about are not read. */
export function readAssetGrants(context: Context, which: Condition, assetIds: readonly string[]): Grant[] {
  const rules = context.records('assetPermissions').all(which);
  const keysOf = nodeKeys(context, [...new Set(rules.flatMap(({ nodes }) => nodes))]);
  const links = context.records('assetPermissionAssets').all(isIn('asset', assetIds));
  return rules.map((rule) => ({
    kind: 'asset',
    id: rule.id,
    name: rule.name,
    isActive: rule.is_active,
    isEmergency: rule.is_emergency,
    created: rule.date_created,
    starts: rule.date_start,
    ends: rule.date_expired,
    users: rule.users,
    groups: rule.user_groups,
    systemUsers: rule.system_users,
    actions: withForwarding(rule.actions, rule.allows_forwarding),
    targets: links.filter(({ assetpermission }) => assetpermission === rule.id).map(({ asset }) => asset),
    nodes: keysOf(rule.nodes),
  }));
}
