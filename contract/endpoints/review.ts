const base = '/api/v1/gatehouse/review';

/** Everything that access is decided from. */
export const SNAPSHOT_RESOURCES = [
  'users',
  'groups',
  'assets',
  'nodes',
  'applications',
  'systemUsers',
  'assetPermissions',
  'applicationPermissions',
  'assetLoginRules',
  'loginRules',
] as const;

// What a core shows to admins alone, cut down to names and rules, for auditors too.
export const reviewResources = {
  reviewUsers: { path: `${base}/users/`, qualifierField: 'username', shows: ['users'] },
  reviewGroups: { path: `${base}/groups/`, shows: ['groups'] },
  reviewNodes: { path: `${base}/nodes/`, nameField: 'full_value', shows: ['nodes'] },
  reviewAssets: { path: `${base}/assets/`, nameField: 'hostname', qualifierField: 'ip', shows: ['assets'] },
  reviewApplications: { path: `${base}/applications/`, shows: ['applications'] },
  reviewSystemUsers: { path: `${base}/system-users/`, shows: ['systemUsers'] },
  reviewCommandRules: {
    path: `${base}/system-users/:systemUser/command-rules/`,
    nameField: 'content',
    shows: ['commandRules', 'commandFilters', 'systemUsers'],
  },
} as const;

export const reviewOperations = {
  reviewSnapshot: { method: 'GET', path: `${base}/estate/`, shows: SNAPSHOT_RESOURCES },
  reviewUsage: { method: 'GET', path: `${base}/usage/`, shows: ['sessions'] },
} as const;
