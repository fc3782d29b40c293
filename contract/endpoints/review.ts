import type { Usage } from '../access/findings';
import type { AccessSnapshot } from '../access/snapshot';
import type { ApplicationRow } from './applications';
import type { AssetRow, CommandRuleRow, NodeRow, SystemUserRow } from './assets';
import { typed } from './declaration';
import type { GroupRow, UserName } from './identity';

export type ReviewCommandRuleRow = Pick<CommandRuleRow, 'id' | 'filter' | 'type' | 'content' | 'priority' | 'action'>;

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
  reviewUsers: { path: `${base}/users/`, row: typed<UserName>(), qualifierField: 'username', shows: ['users'] },
  reviewGroups: { path: `${base}/groups/`, row: typed<Pick<GroupRow, 'id' | 'name'>>(), shows: ['groups'] },
  reviewNodes: {
    path: `${base}/nodes/`,
    row: typed<Pick<NodeRow, 'id' | 'full_value'>>(),
    nameField: 'full_value',
    shows: ['nodes'],
  },
  reviewAssets: {
    path: `${base}/assets/`,
    row: typed<Pick<AssetRow, 'id' | 'hostname' | 'ip'>>(),
    nameField: 'hostname',
    qualifierField: 'ip',
    shows: ['assets'],
  },
  reviewApplications: {
    path: `${base}/applications/`,
    row: typed<Pick<ApplicationRow, 'id' | 'name' | 'type'>>(),
    shows: ['applications'],
  },
  reviewSystemUsers: {
    path: `${base}/system-users/`,
    row: typed<Pick<SystemUserRow, 'id' | 'name' | 'username' | 'protocol'>>(),
    shows: ['systemUsers'],
  },
  reviewCommandRules: {
    path: `${base}/system-users/:systemUser/command-rules/`,
    row: typed<ReviewCommandRuleRow>(),
    nameField: 'content',
    shows: ['commandRules', 'commandFilters', 'systemUsers'],
  },
} as const;

export const reviewOperations = {
  reviewSnapshot: {
    method: 'GET',
    path: `${base}/estate/`,
    answer: typed<AccessSnapshot>(),
    shows: SNAPSHOT_RESOURCES,
  },
  reviewUsage: { method: 'GET', path: `${base}/usage/`, answer: typed<Usage>(), shows: ['sessions'] },
} as const;
