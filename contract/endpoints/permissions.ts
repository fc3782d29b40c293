import type { GrantAction } from '../access/grants';
import type { TreeItem } from '../api/tree';
import type { ApplicationKind, GrantedApplicationRow } from './applications';
import type { AssetRow, SystemUserRow } from './assets';
import type { Created, Identified, InOrganisation, LinkRow, Updated } from './common';
import { typed } from './declaration';
import type { GroupRow, UserRow } from './identity';

/** What asset and application permissions have in common. */
export type PermissionRow = {
  name: string;
  users: string[];
  users_amount: number;
  user_groups: string[];
  user_groups_amount: number;
  system_users: string[];
  system_users_amount: number;
  is_active: boolean;
  is_valid: boolean;
  is_expired: boolean;
  date_start: string;
  date_expired: string;
  from_ticket: boolean;
  comment: string;
} & Identified &
  Created &
  InOrganisation;

export type AssetPermissionRow = PermissionRow & {
  actions: GrantAction[];
  /** From the embedded server alone. */
  allows_forwarding?: boolean;
  assets: string[];
  assets_amount: number;
  nodes: string[];
  nodes_amount: number;
};

export type ApplicationPermissionRow = { applications: string[]; applications_amount: number } & PermissionRow &
  ApplicationKind;

/** One of the records that a rule covers. */
export type CoveredRow<Key extends string> = Record<Key | `${Key}_display`, string>;

export type GrantedAssetRow = {
  /** From the embedded server alone. */
  date_access_ends?: string | null;
} & Pick<AssetRow, 'id' | 'hostname' | 'ip' | 'protocols' | 'os' | 'domain' | 'platform' | 'comment' | 'is_active'> &
  InOrganisation;

export type GrantedSystemUser = Pick<
  SystemUserRow,
  | 'id'
  | 'name'
  | 'username'
  | 'priority'
  | 'protocol'
  | 'login_mode'
  | 'sftp_root'
  | 'username_same_with_user'
  | 'su_enabled'
  | 'su_from'
> & {
  /** Where it is asked about one asset. */
  actions?: string[];
};

export type AssetLoginRuleRow = {
  name: string;
  priority: number;
  users: { username_group: string[] };
  assets: { hostname_group: string[]; ip_group: string[] };
  system_users: { name_group: string[]; username_group: string[]; protocol_group: string[] };
  action: 'login_confirm';
  action_display: string;
  reviewers: string[];
  reviewers_amount: number;
  is_active: boolean;
  comment: string;
  org_id: string;
} & Identified &
  Created &
  Updated;

const base = '/api/v1/perms';
const asset = '/api/v1/assets/assets/:asset';

/** Everything that decides who reaches what. */
const access = ['assetPermissions', 'assets', 'nodes', 'users', 'groups', 'favourites'] as const;

const applicationAccess = ['applicationPermissions', 'applications', 'users', 'groups'] as const;

const grantLink = <End extends string>(name: string) =>
  ({
    path: `${base}/asset-permissions-${name}-relations/`,
    row: typed<LinkRow<'assetpermission' | End>>(),
    changes: ['assetPermissions'],
  }) as const;
const applicationGrantLink = <End extends string>(name: string) =>
  ({
    path: `${base}/application-permissions-${name}-relations/`,
    row: typed<LinkRow<'applicationpermission' | End>>(),
    changes: ['applicationPermissions'],
  }) as const;
const grantedAssets = (path: string) =>
  ({ path: `${base}/${path}`, row: typed<GrantedAssetRow>(), nameField: 'hostname', shows: access }) as const;
const accessRead = <Answer>(path: string) =>
  ({ method: 'GET', path: `${base}/${path}`, answer: typed<Answer>(), shows: access }) as const;

export const permissionResources = {
  assetPermissions: {
    path: `${base}/asset-permissions/`,
    row: typed<AssetPermissionRow>(),
    shows: ['users', 'groups', 'assets', 'nodes', 'systemUsers'],
  },
  assetPermissionUsers: grantLink<'user'>('users'),
  assetPermissionGroups: grantLink<'usergroup'>('user-groups'),
  assetPermissionAssets: grantLink<'asset'>('assets'),
  assetPermissionNodes: grantLink<'node'>('nodes'),
  assetPermissionSystemUsers: grantLink<'systemuser'>('system-users'),
  assetPermissionAllUsers: {
    path: `${base}/asset-permissions/:permission/users/all/`,
    row: typed<CoveredRow<'user'>>(),
    key: 'user',
    nameField: 'user_display',
    shows: access,
  },
  assetPermissionAllAssets: {
    path: `${base}/asset-permissions/:permission/assets/all/`,
    row: typed<CoveredRow<'asset'>>(),
    key: 'asset',
    nameField: 'asset_display',
    shows: access,
  },
  myAssets: { ...grantedAssets('users/assets/'), qualifierField: 'ip' },
  myNodeAssets: grantedAssets('users/nodes/:node/assets/'),
  userAssets: grantedAssets('users/:user/assets/'),
  userNodeAssets: grantedAssets('users/:user/nodes/:node/assets/'),
  groupAssets: grantedAssets('user-groups/:group/assets/'),
  groupNodeAssets: grantedAssets('user-groups/:group/nodes/:node/assets/'),
  assetUsers: { path: `${asset}/perm-users/`, row: typed<UserRow>(), shows: access },
  assetGroups: { path: `${asset}/perm-user-groups/`, row: typed<GroupRow>(), shows: access },
  assetUserRules: { path: `${asset}/perm-users/:user/permissions/`, row: typed<AssetPermissionRow>(), shows: access },
  assetGroupRules: {
    path: `${asset}/perm-user-groups/:group/permissions/`,
    row: typed<AssetPermissionRow>(),
    shows: access,
  },
  applicationPermissions: {
    path: `${base}/application-permissions/`,
    row: typed<ApplicationPermissionRow>(),
    shows: [...applicationAccess, 'systemUsers'],
  },
  applicationPermissionUsers: applicationGrantLink<'user'>('users'),
  applicationPermissionGroups: applicationGrantLink<'usergroup'>('user-groups'),
  applicationPermissionApplications: applicationGrantLink<'application'>('applications'),
  applicationPermissionSystemUsers: applicationGrantLink<'systemuser'>('system-users'),
  applicationPermissionAllUsers: {
    path: `${base}/application-permissions/:permission/users/all/`,
    row: typed<CoveredRow<'user'>>(),
    key: 'user',
    nameField: 'user_display',
    shows: applicationAccess,
  },
  applicationPermissionAllApplications: {
    path: `${base}/application-permissions/:permission/applications/all/`,
    row: typed<CoveredRow<'application'>>(),
    key: 'application',
    nameField: 'application_display',
    shows: applicationAccess,
  },
  myApplications: {
    path: `${base}/users/applications/`,
    row: typed<GrantedApplicationRow>(),
    shows: applicationAccess,
  },
  userApplications: {
    path: `${base}/users/:user/applications/`,
    row: typed<GrantedApplicationRow>(),
    shows: applicationAccess,
  },
  assetLoginRules: { path: '/api/v1/acls/login-asset-acls/', row: typed<AssetLoginRuleRow>(), shows: ['users'] },
} as const;

export const permissionOperations = {
  myNodeTree: accessRead<TreeItem[]>('users/nodes/children/tree/'),
  userNodeTree: accessRead<TreeItem[]>('users/:user/nodes/children/tree/'),
  groupNodeTree: accessRead<TreeItem[]>('user-groups/:group/nodes/children/tree/'),
  myAssetSystemUsers: accessRead<GrantedSystemUser[]>('users/assets/:asset/system-users/'),
  userAssetSystemUsers: accessRead<GrantedSystemUser[]>('users/:user/assets/:asset/system-users/'),
  groupAssetSystemUsers: accessRead<GrantedSystemUser[]>('user-groups/:group/assets/:asset/system-users/'),
  mySystemUsers: accessRead<GrantedSystemUser[]>('system-users-permission/'),
  myLevelWithAssets: accessRead<TreeItem[]>('users/nodes/children-with-assets/tree/'),
  myTreeWithAssets: accessRead<TreeItem[]>('users/nodes-with-assets/tree/'),
} as const;
