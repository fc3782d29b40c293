// Reads the rows of a core's ordinary endpoints into the shapes that access is decided on.
import { protocolFor } from '../assets/applications';
import type { RowOf } from '../endpoints';
import { timeOf } from '../time/timeOf';
import { flagsOf, GRANT_ACTION_FLAGS, withForwarding } from './grants';
import { type ApprovalRule, type Grant, type Person, protocolNames, type SystemUser, type Target } from './snapshot';

export type KeysOf = (nodeIds: readonly string[]) => string[];

export const personOf = (row: RowOf<'users'>): Person => ({
  id: row.id,
  name: row.name,
  username: row.username,
  isActive: row.is_active,
  isLockedOut: row.login_blocked === true,
  mfa: row.mfa_enabled ? 'on' : 'off',
  joined: timeOf(row.date_joined),
  expires: timeOf(row.date_expired, Number.MAX_SAFE_INTEGER),
  groups: row.groups,
});

export const systemUserOf = (row: RowOf<'systemUsers'>): SystemUser => ({
  id: row.id,
  name: row.name,
  username: row.username,
  isDynamic: row.username_same_with_user,
  isManual: row.login_mode === 'manual',
  protocol: row.protocol,
  priority: row.priority,
});

function sharedPartOf(
  row: RowOf<'assetPermissions'> | RowOf<'applicationPermissions'>,
): Omit<Grant, 'kind' | 'actions' | 'targets' | 'nodes'> {
  return {
    id: row.id,
    name: row.name,
    isActive: row.is_active,
    isEmergency: false,
    created: timeOf(row.date_created),
    starts: timeOf(row.date_start),
    ends: timeOf(row.date_expired),
    users: row.users,
    groups: row.user_groups,
    systemUsers: row.system_users,
  };
}

export const assetGrantOf = (row: RowOf<'assetPermissions'>, keysOf: KeysOf): Grant => ({
  ...sharedPartOf(row),
  kind: 'asset',
  actions: withForwarding(flagsOf(row.actions), row.allows_forwarding ?? false),
  targets: row.assets,
  nodes: keysOf(row.nodes),
});

export const applicationGrantOf = (row: RowOf<'applicationPermissions'>): Grant => ({
  ...sharedPartOf(row),
  kind: 'application',
  actions: GRANT_ACTION_FLAGS.connect,
  targets: row.applications,
  nodes: [],
});

/** It has no `accountNames`, since a core's login rules do not go by the username of an asset's own account. */
export const assetOf = (row: RowOf<'assets'>, keysOf: KeysOf): Target => ({
  kind: 'asset',
  id: row.id,
  organisation: row.org_id,
  name: row.hostname,
  address: row.ip,
  isActive: row.is_active,
  protocols: protocolNames(row.protocols),
  nodes: keysOf(row.nodes),
});

export const applicationOf = (row: RowOf<'applications'>): Target => ({
  kind: 'application',
  id: row.id,
  organisation: row.org_id,
  name: row.name,
  address: row.type,
  isActive: true,
  protocols: [protocolFor(row.type)],
  nodes: [],
});

export const approvalRuleOf = (row: RowOf<'assetLoginRules'>): ApprovalRule => ({
  id: row.id,
  name: row.name,
  organisation: row.org_id,
  isActive: row.is_active,
  priority: row.priority,
  usernames: row.users.username_group,
  hostnames: row.assets.hostname_group,
  addresses: row.assets.ip_group,
  systemUserNames: row.system_users.name_group,
  systemUsernames: row.system_users.username_group,
  protocols: row.system_users.protocol_group,
  reviewers: row.reviewers,
});
