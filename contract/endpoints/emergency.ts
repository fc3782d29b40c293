import type { Created, Identified, InOrganisation } from './common';
import { typed } from './declaration';

export type EmergencyRuleRow = {
  name: string;
  users: string[];
  users_display: string;
  assets: string[];
  nodes: string[];
  hosts: string;
  system_users: string[];
  system_users_display: string;
  minutes: number;
  allows_files: boolean;
  is_active: boolean;
  /** What would stop one of its people in an emergency. */
  problem: string;
  comment: string;
} & Identified &
  InOrganisation &
  Created;

/** A rule as somebody whom it names sees it. */
export type EmergencyOffer = Pick<
  EmergencyRuleRow,
  'id' | 'name' | 'org_name' | 'hosts' | 'system_users_display' | 'minutes' | 'comment'
> & { held: { id: string; date_expired: string } | null };

/** One taking of emergency access, under the names of that time, and its review. */
export type EmergencyReviewRow = {
  user: string;
  user_id: string;
  rule: string;
  reason: string;
  hosts: string;
  system_users: string;
  remote_addr: string;
  date_start: string;
  date_expired: string;
  /** Set when it was ended before its time. */
  date_ended: string | null;
  state: 'running' | 'open' | 'closed';
  is_closed: boolean;
  closed_by: string;
  date_closed: string | null;
  finding: string;
  can_end: boolean;
  can_close: boolean;
} & Identified &
  InOrganisation;

export type EmergencySessionRow = {
  asset: string;
  system_user: string;
  kind?: string;
  kind_display?: string;
  date_start: string;
  date_end: string | null;
  command_amount: number;
  org_id: string;
} & Identified;

const base = '/api/v1/gatehouse/emergency';

export const emergencyResources = {
  emergencyRules: {
    path: `${base}/rules/`,
    row: typed<EmergencyRuleRow>(),
    shows: ['users', 'assets', 'nodes', 'systemUsers'],
  },
  emergencyReviews: {
    path: `${base}/reviews/`,
    row: typed<EmergencyReviewRow>(),
    nameField: 'reason',
    qualifierField: 'user',
    isGlobal: true,
  },
  emergencySessions: {
    path: `${base}/reviews/:review/sessions/`,
    row: typed<EmergencySessionRow>(),
    nameField: 'asset',
    shows: ['emergencyReviews'],
  },
} as const;

const changes = ['emergencyReviews', 'assetPermissions'] as const;

export const emergencyOperations = {
  emergencyOffers: {
    method: 'GET',
    path: `${base}/mine/`,
    answer: typed<EmergencyOffer[]>(),
    shows: ['emergencyRules', 'emergencyReviews'],
  },
  takeEmergencyAccess: { method: 'POST', path: `${base}/mine/:id/take/`, answer: typed<Identified>(), changes },
  endEmergencyAccess: { method: 'POST', path: `${base}/reviews/:id/end/`, changes },
  closeEmergencyReview: { method: 'POST', path: `${base}/reviews/:id/close/`, changes },
} as const;
