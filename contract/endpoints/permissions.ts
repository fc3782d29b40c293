const base = '/api/v1/perms';
const asset = '/api/v1/assets/assets/:asset';

/** Everything that decides who reaches what. */
const access = ['assetPermissions', 'assets', 'nodes', 'users', 'groups', 'favourites'] as const;

const applicationAccess = ['applicationPermissions', 'applications', 'users', 'groups'] as const;

const grantLink = (name: string) =>
  ({ path: `${base}/asset-permissions-${name}-relations/`, changes: ['assetPermissions'] }) as const;
const applicationGrantLink = (name: string) =>
  ({ path: `${base}/application-permissions-${name}-relations/`, changes: ['applicationPermissions'] }) as const;
const grantedAssets = (path: string) => ({ path: `${base}/${path}`, nameField: 'hostname', shows: access }) as const;
const accessRead = (path: string) => ({ method: 'GET', path: `${base}/${path}`, shows: access }) as const;

export const permissionResources = {
  assetPermissions: {
    path: `${base}/asset-permissions/`,
    shows: ['users', 'groups', 'assets', 'nodes', 'systemUsers'],
  },
  assetPermissionUsers: grantLink('users'),
  assetPermissionGroups: grantLink('user-groups'),
  assetPermissionAssets: grantLink('assets'),
  assetPermissionNodes: grantLink('nodes'),
  assetPermissionSystemUsers: grantLink('system-users'),
  assetPermissionAllUsers: {
    path: `${base}/asset-permissions/:permission/users/all/`,
    key: 'user',
    nameField: 'user_display',
    shows: access,
  },
  assetPermissionAllAssets: {
    path: `${base}/asset-permissions/:permission/assets/all/`,
    key: 'asset',
    nameField: 'asset_display',
    shows: access,
  },
  myAssets: grantedAssets('users/assets/'),
  myNodeAssets: grantedAssets('users/nodes/:node/assets/'),
  userAssets: grantedAssets('users/:user/assets/'),
  userNodeAssets: grantedAssets('users/:user/nodes/:node/assets/'),
  groupAssets: grantedAssets('user-groups/:group/assets/'),
  groupNodeAssets: grantedAssets('user-groups/:group/nodes/:node/assets/'),
  assetUsers: { path: `${asset}/perm-users/`, shows: access },
  assetGroups: { path: `${asset}/perm-user-groups/`, shows: access },
  assetUserRules: { path: `${asset}/perm-users/:user/permissions/`, shows: access },
  assetGroupRules: { path: `${asset}/perm-user-groups/:group/permissions/`, shows: access },
  applicationPermissions: { path: `${base}/application-permissions/`, shows: [...applicationAccess, 'systemUsers'] },
  applicationPermissionUsers: applicationGrantLink('users'),
  applicationPermissionGroups: applicationGrantLink('user-groups'),
  applicationPermissionApplications: applicationGrantLink('applications'),
  applicationPermissionSystemUsers: applicationGrantLink('system-users'),
  applicationPermissionAllUsers: {
    path: `${base}/application-permissions/:permission/users/all/`,
    key: 'user',
    nameField: 'user_display',
    shows: applicationAccess,
  },
  applicationPermissionAllApplications: {
    path: `${base}/application-permissions/:permission/applications/all/`,
    key: 'application',
    nameField: 'application_display',
    shows: applicationAccess,
  },
  myApplications: { path: `${base}/users/applications/`, shows: applicationAccess },
  userApplications: { path: `${base}/users/:user/applications/`, shows: applicationAccess },
  assetLoginRules: { path: '/api/v1/acls/login-asset-acls/', shows: ['users'] },
} as const;

export const permissionOperations = {
  myNodeTree: accessRead('users/nodes/children/tree/'),
  userNodeTree: accessRead('users/:user/nodes/children/tree/'),
  groupNodeTree: accessRead('user-groups/:group/nodes/children/tree/'),
  myAssetSystemUsers: accessRead('users/assets/:asset/system-users/'),
  userAssetSystemUsers: accessRead('users/:user/assets/:asset/system-users/'),
  groupAssetSystemUsers: accessRead('user-groups/:group/assets/:asset/system-users/'),
  mySystemUsers: accessRead('system-users-permission/'),
  myLevelWithAssets: accessRead('users/nodes/children-with-assets/tree/'),
  myTreeWithAssets: accessRead('users/nodes-with-assets/tree/'),
} as const;
