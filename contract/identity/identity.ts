export const ROOT_ORGANISATION_ID = '00000000-0000-0000-0000-000000000000';
export const DEFAULT_ORGANISATION_ID = '00000000-0000-0000-0000-000000000002';

export const ROLE_NAMES = ['Admin', 'Auditor', 'User'] as const;
export type RoleName = (typeof ROLE_NAMES)[number];

export type Organisation = { id: string; name: string; is_default: boolean; is_root: boolean };

export type Profile = {
  id: string;
  name: string;
  username: string;
  email: string;
  role: RoleName;
  source: string;
  is_first_login: boolean;
  is_org_admin: boolean;
  is_superuser: boolean;
  /** From the embedded server alone. */
  is_named_for_emergency?: boolean;
  current_org_roles: RoleName[];
  admin_or_audit_orgs: Organisation[];
  user_all_orgs: Organisation[];
  date_password_last_updated: string | null;
  mfa_level: number;
  mfa_enabled: boolean;
  mfa_force_enabled: boolean;
  is_otp_secret_key_bound: boolean;
  can_public_key_auth: boolean;
  public_key_comment: string;
  public_key_hash_md5: string;
  is_active: boolean;
  groups_display: string;
  date_expired: string | null;
  date_joined?: string;
  last_login?: string | null;
  phone?: string | null;
  wechat?: string;
  comment?: string | null;
  is_wecom_bound?: boolean;
  is_dingtalk_bound?: boolean;
  is_feishu_bound?: boolean;
  guide_url: string;
  receive_backends: string[];
};

/** How the API writes a person. The server itself has a name and no username. */
export const personLabel = (name: string, username: string): string => (username ? `${name}(${username})` : name);

/** What the caller may change of an account, as an embedded server says: also how it signs in, the rest, or nothing. */
export type AccountRights = 'all' | 'details' | 'none';

/** What an organisation is told about the account of somebody whom it invited. */
export const GUEST_FACTS: readonly string[] = [
  'name',
  'username',
  'email',
  'source',
  'role',
  'is_active',
  'date_expired',
];

/** A user whom the directory has removed or disabled. */
export type Leaver = { id: string; name: string; username: string };
