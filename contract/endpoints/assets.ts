import type { TreeItem } from '../api/tree';
import type { Protocol } from '../assets/protocols';
import type { CommandRule } from '../sessions/commandRules';
import type { Created, Identified, InOrganisation, LinkRow, Updated } from './common';
import { typed } from './declaration';

export type Verified = { connectivity: 'unknown' | 'ok' | 'failed'; date_verified: string | null };

export type Hardware = {
  vendor: string | null;
  model: string | null;
  sn: string | null;
  cpu_model: string | null;
  cpu_count: number | null;
  cpu_cores: number | null;
  cpu_vcpus: number | null;
  memory: string | null;
  disk_total: string | null;
  disk_info: string | null;
  os: string | null;
  os_version: string | null;
  os_arch: string | null;
  hostname_raw: string | null;
};

export type AssetRow = {
  hostname: string;
  ip: string;
  /** Its name, not its id. */
  platform: string;
  /** Such as `ssh/22`. */
  protocols: string[];
  is_active: boolean;
  public_ip: string | null;
  number: string | null;
  comment: string;
  cpu_info: string;
  hardware_info: string;
  domain: string | null;
  domain_display?: string;
  admin_user: string | null;
  admin_user_display?: string;
  nodes: string[];
  nodes_display: string[];
  labels: string[];
} & Identified &
  Hardware &
  Verified &
  Created &
  InOrganisation;

export type NodeOwners = {
  owners: string[];
  owners_display: string[];
  /** The nearest node above that has owners. They stand in while this one has none. */
  inherited: { node: string; owners_display: string[] } | null;
};

export type NodeRow = {
  /** The numbers of its ancestors and its own, joined by colons. */
  key: string;
  value: string;
  name: string;
  /** Its path. */
  full_value: string;
} & Identified &
  InOrganisation;

export type LabelRow = {
  name: string;
  value: string;
  category: 'S' | 'U';
  category_display: string;
  assets: string[];
  asset_count: number;
  is_active: boolean;
  comment: string | null;
  date_created: string;
} & Identified &
  InOrganisation;

export type PlatformRow = {
  id: number;
  name: string;
  base: 'Linux' | 'Unix' | 'MacOS' | 'BSD' | 'Windows' | 'Other';
  charset: 'utf8' | 'gbk';
  internal: boolean;
  meta: { security?: string; console?: string; old_algorithms?: string } | null;
  comment: string | null;
};

export type DomainRow = {
  name: string;
  assets: string[];
  asset_count: number;
  application_count: number;
  gateway_count: number;
  comment: string;
  date_created: string;
} & Identified &
  InOrganisation;

export type Credentials = { password: string; private_key: string; public_key: string };

export type GatewayRow = {
  name: string;
  ip: string;
  port: number;
  protocol: string;
  domain: string;
  username: string;
  is_active: boolean;
  is_connective: boolean;
  comment: string | null;
} & Identified &
  Created &
  Updated &
  InOrganisation;

export type CommandFilterRow = {
  name: string;
  rules: string[];
  system_users: string[];
  is_active: boolean;
  comment: string;
} & Identified &
  Created &
  Updated &
  InOrganisation;

export type CommandRuleRow = {
  filter: string;
  type: CommandRule['type'];
  type_display: string;
  content: string;
  priority: number;
  action: CommandRule['action'];
  action_display: string;
  reviewers: string[];
  comment: string;
} & Identified &
  Created &
  Updated &
  InOrganisation;

export type AdminUserRow = {
  name: string;
  username: string;
  type: 'common' | 'admin';
  protocol: Protocol;
  priority: number;
  sftp_root: string;
  ssh_key_fingerprint: string;
  cmd_filters: string[];
  nodes: string[];
  assets_amount: number;
  applications_amount: number;
  comment: string;
} & Identified &
  Created &
  Updated &
  InOrganisation;

export type SystemUserRow = AdminUserRow & {
  type_display: string;
  username_same_with_user: boolean;
  login_mode: 'auto' | 'manual';
  login_mode_display: string;
  is_asset_protocol: boolean;
  auto_push: boolean;
  sudo: string;
  shell: string;
  home: string;
  system_groups: string;
  ad_domain: string;
  su_enabled: boolean;
  su_from: string | null;
};

export type SystemUserSecrets = Credentials & { token: string; auto_generate_key: boolean };

export type SystemUserAssetRow = {
  asset: string;
  asset_display: string;
  systemuser: string;
  systemuser_display: string;
  // How the latest push went, from the embedded server alone.
  push_state?: string | null;
  push_reason?: string;
  /** The usernames that a takeover would be about. */
  push_foreign?: string[];
  date_push_retry?: string | null;
} & Identified &
  Verified &
  InOrganisation;

export type AccountRow = {
  asset: string;
  hostname: string;
  ip: string;
  /** A core's own accounts of an asset have none. */
  systemuser: string | null;
  systemuser_display?: string;
  username: string;
  version: number;
  comment: string;
  date_created: string;
} & Identified &
  Verified &
  Updated &
  InOrganisation;

export type AssetSuggestion = Pick<AssetRow, 'id' | 'hostname' | 'protocols'>;

const base = '/api/v1/assets';
const owners = '/api/v1/gatehouse/nodes/:node/owners/';
const node = `${base}/nodes/:id`;

export const assetResources = {
  assets: {
    path: `${base}/assets/`,
    row: typed<AssetRow>(),
    nameField: 'hostname',
    qualifierField: 'ip',
    shows: ['nodes', 'labels', 'domains', 'systemUsers', 'platforms'],
  },
  nodes: { path: `${base}/nodes/`, row: typed<NodeRow>(), nameField: 'full_value' },
  labels: { path: `${base}/labels/`, row: typed<LabelRow>(), qualifierField: 'value', shows: ['assets'] },
  platforms: { path: `${base}/platforms/`, row: typed<PlatformRow>(), isGlobal: true },
  domains: { path: `${base}/domains/`, row: typed<DomainRow>(), shows: ['assets', 'gateways'] },
  gateways: { path: `${base}/gateways/`, row: typed<GatewayRow>(), writeOnly: typed<Credentials>() },
  commandFilters: {
    path: `${base}/cmd-filters/`,
    row: typed<CommandFilterRow>(),
    shows: ['commandRules', 'systemUsers'],
  },
  commandRules: { path: `${base}/cmd-filters/:filter/rules/`, row: typed<CommandRuleRow>(), nameField: 'content' },
  systemUsers: {
    path: `${base}/system-users/`,
    row: typed<SystemUserRow>(),
    writeOnly: typed<SystemUserSecrets>(),
    shows: ['assets', 'commandFilters', 'assetPermissions'],
  },
  adminUsers: {
    path: `${base}/admin-users/`,
    row: typed<AdminUserRow>(),
    writeOnly: typed<Credentials>(),
    shows: ['assets', 'systemUsers'],
    changes: ['systemUsers'],
  },
  switchSources: { path: `${base}/system-users/su-from/`, row: typed<SystemUserRow>(), shows: ['systemUsers'] },
  switchTargets: {
    path: `${base}/system-users/:systemUser/su-to/`,
    row: typed<SystemUserRow>(),
    shows: ['systemUsers'],
  },
  systemUserRules: {
    path: `${base}/system-users/:systemUser/cmd-filter-rules/`,
    row: typed<CommandRuleRow>(),
    shows: ['commandRules', 'systemUsers'],
  },
  systemUserAssets: {
    path: `${base}/system-users-assets-relations/`,
    row: typed<SystemUserAssetRow>(),
    nameField: 'systemuser_display',
    qualifierField: 'asset_display',
    shows: ['assets', 'systemUsers'],
    changes: ['systemUsers'],
  },
  systemUserNodes: {
    path: `${base}/system-users-nodes-relations/`,
    row: typed<LinkRow<'systemuser' | 'node'>>(),
    changes: ['systemUsers'],
  },
  accounts: {
    path: `${base}/accounts/`,
    row: typed<AccountRow>(),
    writeOnly: typed<Credentials>(),
    nameField: 'username',
    qualifierField: 'hostname',
    shows: ['assets', 'systemUsers'],
    changes: ['systemUsers'],
  },
  favourites: { path: `${base}/favorite-assets/`, row: typed<{ asset: string }>(), key: 'asset' },
} as const;

export const assetOperations = {
  nodeTree: {
    method: 'GET',
    path: `${base}/nodes/children/tree/`,
    answer: typed<TreeItem[]>(),
    shows: ['nodes', 'assets'],
  },
  createChildNode: { method: 'POST', path: `${node}/children/`, answer: typed<NodeRow>(), changes: ['nodes'] },
  nodeOwners: { method: 'GET', path: owners, answer: typed<NodeOwners>(), shows: ['nodes', 'users'] },
  setNodeOwners: { method: 'PUT', path: owners, answer: typed<NodeOwners>(), changes: ['nodes'] },
  moveNodes: { method: 'PUT', path: `${node}/children/add/`, changes: ['nodes'] },
  addAssetsToNode: { method: 'PUT', path: `${node}/assets/add/`, changes: ['assets'] },
  moveAssetsToNode: { method: 'PUT', path: `${node}/assets/replace/`, changes: ['assets'] },
  removeAssetsFromNode: { method: 'PUT', path: `${node}/assets/remove/`, changes: ['assets'] },
  suggestAssets: { method: 'GET', path: `${base}/assets/suggestions/`, answer: typed<AssetSuggestion[]>() },
  accountSecret: { method: 'GET', path: `${base}/account-secrets/:id/`, answer: typed<AccountRow & Credentials>() },
} as const;
