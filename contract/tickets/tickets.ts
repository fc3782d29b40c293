import type { ApplicationCategory, ApplicationType } from '../assets/applications';

export const REQUEST_TYPES = ['apply_asset', 'apply_application'] as const;
export const CONFIRMATION_TYPES = ['login_confirm', 'login_asset_confirm', 'command_confirm'] as const;
export const TICKET_TYPES = ['general', ...REQUEST_TYPES, ...CONFIRMATION_TYPES] as const;
export const APPROVAL_STRATEGIES = ['super_admin', 'org_admin', 'super_org_admin', 'custom_user'] as const;

/** Why a confirmation was closed when nobody decided or withdrew it. */
export const CLOSE_CAUSES = [
  'timed_out',
  'abandoned',
  'rule_lifted',
  'applicant_barred',
  'applicant_deactivated',
  'disconnected',
  'server_stopped',
] as const;

export type CloseCause = (typeof CLOSE_CAUSES)[number];
export type RequestType = (typeof REQUEST_TYPES)[number];
export type TicketType = (typeof TICKET_TYPES)[number];
export type ApprovalStrategy = (typeof APPROVAL_STRATEGIES)[number];

export type Decision = 'approved' | 'rejected' | 'closed';
export type Outcome = 'pending' | Decision;

export function isRequestType(type: string | undefined): type is RequestType {
  return REQUEST_TYPES.some((each) => each === type);
}

/** `state` alone misleads: after the first of two approvals it already says `approved`. */
export function outcomeOf({ status, state }: { status: 'open' | 'closed'; state: 'open' | Decision }): Outcome {
  return status === 'open' || state === 'open' ? 'pending' : state;
}

interface Progress {
  status: 'open' | 'closed';
  approval_step: number;
  process_map: readonly { assignees: readonly string[] }[];
}

/** Being assigned is not enough: the approver of a level that has been passed has nothing left to decide. */
export function waitsFor({ status, approval_step, process_map }: Progress, userId: string): boolean {
  return status === 'open' && (process_map[approval_step - 1]?.assignees.includes(userId) ?? false);
}

export type TicketStep = {
  approval_level: number;
  state: 'notified' | Decision;
  assignees: string[];
  assignees_display: string[];
  processor?: string;
  processor_display?: string;
  approval_date?: string;
};

/** What tickets ask for. Each type has some of these. */
export type TicketDetails = {
  apply_permission_name: string;
  apply_assets: string[];
  apply_assets_display: string[];
  apply_category: ApplicationCategory;
  apply_category_display: string;
  apply_type: ApplicationType;
  apply_type_display: string;
  apply_applications: string[];
  apply_applications_display: string[];
  apply_system_users: string[];
  apply_system_users_display: string[];
  apply_actions: string[];
  apply_actions_display: string[];
  apply_date_start: string;
  apply_date_expired: string;
  // What is left, once an approver on the embedded server has shortened the period or struck hosts.
  approve_date_expired: string;
  approve_assets: string[];
  approve_assets_display: string[];
  apply_login_ip: string;
  apply_login_city: string;
  apply_login_datetime: string;
  apply_login_user: string;
  apply_login_asset: string;
  apply_login_system_user: string;
  apply_run_user: string;
  apply_run_asset: string;
  apply_run_system_user: string;
  apply_run_command: string;
  apply_from_session_id: string;
  apply_from_cmd_filter_id: string;
  apply_from_cmd_filter_rule_id: string;
};

/** A ticket on the wire. */
export type TicketRow = {
  id: string;
  title: string;
  type: TicketType;
  type_display: string;
  /** Empty in a list. A core's times here are bare, and lie in its own zone. */
  meta: Partial<TicketDetails>;
  state: 'open' | Decision;
  status: 'open' | 'closed';
  approval_step: number;
  process_map: TicketStep[];
  applicant: string | null;
  applicant_display: string;
  comment: string;
  org_id: string;
  org_name: string;
  date_created: string;
  date_updated: string;
  // The rest comes from the embedded server alone.
  cause?: CloseCause | null;
  cause_display?: string;
  needs_approver?: boolean;
  can_reassign?: boolean;
  /** In the answer to a request whose hosts have several owners: the ids of all the tickets that it became. */
  parts?: string[];
  granted?: { date_start: string; date_expired: string } | null;
};

/** Whether an account can sign in to a host. The last three are what its latest test there found. */
export type SignInProspect =
  'deleted' | 'inactive' | 'noProtocol' | 'unsupported' | 'noSecret' | 'manual' | 'ok' | 'failed' | 'unknown';

/** What an approver is told about one requested host. */
export type HostBriefing = {
  id: string;
  name: string;
  /** The system users that the applicant has there already. A core does not say until when. */
  held: { name: string; actions: string[]; date_expired?: string }[];
  accounts: { name: string; prospect: SignInProspect }[];
};

/** What an admin may know of an open ticket: its title, and the ids of those who can decide it now. */
export type UndecidedTicket = { title: string; approvers: string[] };
