import type { LoginAction } from '../access/loginRules';
import type { Metadata } from '../api/metadata';
import type { AccountRights, Organisation, Profile, RoleName } from '../identity/identity';
import type { PublicSettings } from '../settings/publicSettings';
import type { DayPeriod } from '../time/timePeriods';
import type { Created, Identified, InOrganisation, LinkRow, Updated } from './common';
import { typed } from './declaration';

/** What the embedded server keeps from an organisation that knows the user only as a guest. */
type PrivateFacts = {
  phone: string | null;
  wechat: string;
  wecom_id: string | null;
  dingtalk_id: string | null;
  feishu_id: string | null;
  comment: string | null;
  mfa_level: 0 | 1 | 2;
  mfa_level_display: string;
  mfa_enabled: boolean;
  mfa_force_enabled: boolean;
  is_otp_secret_key_bound: boolean;
  is_first_login: boolean;
  need_update_password: boolean;
  login_blocked: boolean;
  last_login: string | null;
  date_joined: string;
  date_password_last_updated: string | null;
  created_by: string;
};

export type UserRow = {
  name: string;
  username: string;
  email: string;
  source: string;
  source_display: string;
  role: RoleName;
  role_display: string;
  org_roles: RoleName[];
  org_role_display: string;
  total_role_display: string;
  groups: string[];
  groups_display: string;
  is_active: boolean;
  is_valid: boolean;
  is_expired: boolean;
  date_expired: string | null;
  can_public_key_auth: boolean;
  can_update: boolean;
  can_delete: boolean;
  // The rest comes from the embedded server alone.
  is_guest?: boolean;
  account_rights?: AccountRights;
  outside_identities?: string[];
} & Identified &
  Partial<PrivateFacts>;

export type UserSecrets = { password: string; password_strategy: 'email' | 'custom'; public_key: string };

/** All that `fields_size=mini` and a suggestion give. */
export type UserName = Pick<UserRow, 'id' | 'name' | 'username'>;

export type GroupRow = { name: string; users: string[]; users_amount: number; comment: string } & Identified &
  Created &
  InOrganisation;

export type CountedKind =
  | 'users'
  | 'groups'
  | 'assets'
  | 'nodes'
  | 'admin_users'
  | 'system_users'
  | 'domains'
  | 'gateways'
  | 'applications'
  | 'asset_perms'
  | 'app_perms';

export type OrganisationRow = {
  resource_statistics: Record<`${CountedKind}_amount`, number>;
  comment: string;
} & Organisation &
  Created;

export type OrganisationMemberRow = Identified & {
  org: string;
  org_display: string;
  user: string;
  user_display: string;
  role: RoleName;
  role_display: string;
};

export type UnlinkedIdentityRow = Identified & {
  label: string;
  source: 'ldap' | 'openid';
  username: string;
  name: string;
  email: string;
  date_seen: string;
};

export type PublicKeyRow = Identified & {
  name: string;
  /** Such as `ssh-ed25519`. */
  algorithm: string;
  fingerprint: string;
  date_created: string;
  date_last_used: string | null;
  last_address: string;
};

export type AccessKeyRow = Identified & {
  /** A core lists every secret. The embedded server shows each one only when it is made. */
  secret?: string;
  is_active: boolean;
  date_created: string;
};

export type LoginRuleRow = {
  name: string;
  priority: number;
  user: string;
  user_display: string;
  rules: { ip_group: string[]; time_period: DayPeriod[] };
  action: LoginAction;
  action_display: string;
  reviewers: string[];
  reviewers_amount: number;
  reviewers_display?: string;
  is_active: boolean;
  comment: string;
} & Identified &
  Created &
  Updated;

const api = '/api/v1';
const user = `${api}/users/users/:id`;

export const identityResources = {
  users: {
    path: `${api}/users/users/`,
    row: typed<UserRow>(),
    writeOnly: typed<UserSecrets>(),
    isGlobal: true,
    qualifierField: 'username',
    shows: ['groups'],
  },
  groups: { path: `${api}/users/groups/`, row: typed<GroupRow>(), shows: ['users'] },
  groupMembers: {
    path: `${api}/users/users-groups-relations/`,
    row: typed<LinkRow<'user' | 'usergroup'>>(),
    changes: ['users', 'groups'],
  },
  organisations: { path: `${api}/orgs/orgs/`, row: typed<OrganisationRow>(), isGlobal: true, shows: ['users'] },
  organisationMembers: {
    path: `${api}/orgs/org-member-relation/`,
    row: typed<OrganisationMemberRow>(),
    nameField: 'user_display',
    qualifierField: 'role_display',
    shows: ['users'],
    changes: ['users', 'organisations'],
  },
  unlinkedIdentities: {
    path: `${api}/gatehouse/unlinked-identities/`,
    row: typed<UnlinkedIdentityRow>(),
    isGlobal: true,
    nameField: 'label',
    shows: ['users'],
  },
  accessKeys: { path: `${api}/authentication/access-keys/`, row: typed<AccessKeyRow>(), nameField: 'id' },
  publicKeys: {
    path: `${api}/gatehouse/public-keys/`,
    row: typed<PublicKeyRow>(),
    writeOnly: typed<{ public_key: string }>(),
  },
  loginRules: { path: `${api}/acls/login-acls/`, row: typed<LoginRuleRow>(), isGlobal: true, shows: ['users'] },
} as const;

export const identityOperations = {
  health: { method: 'GET', path: `${api}/health/` },
  publicSettings: { method: 'GET', path: `${api}/settings/public/`, answer: typed<{ data: PublicSettings }>() },
  cacheSelection: { method: 'POST', path: `${api}/common/resources/cache/`, answer: typed<{ spm: string }>() },
  createToken: { method: 'POST', path: `${api}/authentication/auth/` },
  checkMfa: { method: 'GET', path: `${api}/authentication/otp/verify/` },
  verifyMfa: { method: 'POST', path: `${api}/authentication/otp/verify/` },
  verifyPassword: { method: 'POST', path: `${api}/authentication/password/verify/` },
  unbindChat: { method: 'POST', path: `${api}/authentication/:provider/qr/unbind/`, changes: ['users'] },
  currentOrganisation: {
    method: 'GET',
    path: `${api}/orgs/orgs/current/`,
    answer: typed<Organisation>(),
    shows: ['organisations'],
  },
  profile: { method: 'GET', path: `${api}/users/profile/`, answer: typed<Profile>(), shows: ['users'] },
  profileMetadata: { method: 'OPTIONS', path: `${api}/users/profile/`, answer: typed<Metadata>() },
  updateProfile: { method: 'PATCH', path: `${api}/users/profile/`, changes: ['users'] },
  changePassword: { method: 'PUT', path: `${api}/users/profile/password/`, changes: ['users'] },
  publicKey: { method: 'GET', path: `${api}/users/profile/public-key/`, shows: ['users'] },
  changePublicKey: { method: 'PUT', path: `${api}/users/profile/public-key/`, changes: ['users'] },
  chooseMessageChannels: {
    method: 'PATCH',
    path: `${api}/notifications/user-msg-subscription/:id/`,
    changes: ['users'],
  },
  suggestUsers: { method: 'GET', path: `${api}/users/users/suggestion/`, answer: typed<UserName[]>() },
  inviteUsers: { method: 'POST', path: `${api}/users/users/invite/`, changes: ['users'] },
  removeMember: { method: 'POST', path: `${user}/remove/`, changes: ['users'] },
  removeMembers: { method: 'POST', path: `${api}/users/users/remove/`, changes: ['users'] },
  unblockUser: { method: 'PATCH', path: `${user}/unblock/`, changes: ['users'] },
  resetMfa: { method: 'GET', path: `${user}/mfa/reset/`, changes: ['users'] },
  adoptUser: { method: 'POST', path: `${api}/gatehouse/users/:id/adopt/`, changes: ['users'] },
  linkIdentity: { method: 'POST', path: `${api}/gatehouse/users/:id/link/`, changes: ['users'] },
  unlinkIdentities: { method: 'POST', path: `${api}/gatehouse/users/:id/unlink/`, changes: ['users'] },
  mailPasswordReset: { method: 'PATCH', path: `${user}/password/reset/`, changes: ['users'] },
  mailKeyReset: { method: 'PATCH', path: `${user}/pubkey/reset/`, changes: ['users'] },
} as const;
