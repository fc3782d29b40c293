const base = '/api/v1/assets';
const node = `${base}/nodes/:id`;

export const assetResources = {
  assets: {
    path: `${base}/assets/`,
    nameField: 'hostname',
    qualifierField: 'ip',
    shows: ['nodes', 'labels', 'domains', 'systemUsers', 'platforms'],
  },
  nodes: { path: `${base}/nodes/`, nameField: 'full_value' },
  labels: { path: `${base}/labels/`, qualifierField: 'value', shows: ['assets'] },
  platforms: { path: `${base}/platforms/`, isGlobal: true },
  domains: { path: `${base}/domains/`, shows: ['assets', 'gateways'] },
  gateways: { path: `${base}/gateways/` },
  commandFilters: { path: `${base}/cmd-filters/`, shows: ['commandRules', 'systemUsers'] },
  commandRules: { path: `${base}/cmd-filters/:filter/rules/`, nameField: 'content' },
  systemUsers: { path: `${base}/system-users/`, shows: ['assets', 'commandFilters', 'assetPermissions'] },
  adminUsers: { path: `${base}/admin-users/`, shows: ['assets', 'systemUsers'], changes: ['systemUsers'] },
  switchSources: { path: `${base}/system-users/su-from/`, shows: ['systemUsers'] },
  switchTargets: { path: `${base}/system-users/:systemUser/su-to/`, shows: ['systemUsers'] },
  systemUserRules: {
    path: `${base}/system-users/:systemUser/cmd-filter-rules/`,
    shows: ['commandRules', 'systemUsers'],
  },
  systemUserAssets: {
    path: `${base}/system-users-assets-relations/`,
    nameField: 'systemuser_display',
    qualifierField: 'asset_display',
    shows: ['assets', 'systemUsers'],
    changes: ['systemUsers'],
  },
  systemUserNodes: { path: `${base}/system-users-nodes-relations/`, changes: ['systemUsers'] },
  accounts: {
    path: `${base}/accounts/`,
    nameField: 'username',
    qualifierField: 'hostname',
    shows: ['assets', 'systemUsers'],
    changes: ['systemUsers'],
  },
  favourites: { path: `${base}/favorite-assets/`, key: 'asset' },
} as const;

export const assetOperations = {
  nodeTree: { method: 'GET', path: `${base}/nodes/children/tree/`, shows: ['nodes', 'assets'] },
  createChildNode: { method: 'POST', path: `${node}/children/`, changes: ['nodes'] },
  moveNodes: { method: 'PUT', path: `${node}/children/add/`, changes: ['nodes'] },
  addAssetsToNode: { method: 'PUT', path: `${node}/assets/add/`, changes: ['assets'] },
  moveAssetsToNode: { method: 'PUT', path: `${node}/assets/replace/`, changes: ['assets'] },
  removeAssetsFromNode: { method: 'PUT', path: `${node}/assets/remove/`, changes: ['assets'] },
  suggestAssets: { method: 'GET', path: `${base}/assets/suggestions/` },
  accountSecret: { method: 'GET', path: `${base}/account-secrets/:id/` },
} as const;
