import type { MfaState } from '../access/snapshot';
import type { Created, Identified, InOrganisation } from './common';
import { typed } from './declaration';
import type { UserName } from './identity';

export type CampaignRow = {
  name: string;
  /** What it covers. With neither, that is everything. */
  nodes: string[];
  user_groups: string[];
  covers: string[];
  date_due: string;
  is_quarterly: boolean;
  date_next: string | null;
  /** While it is `closing`, nothing can be decided and its evidence is not signed yet. */
  state: 'opening' | 'open' | 'closing' | 'closed';
  state_display: string;
  is_overdue: boolean;
  kept: number;
  revoked: number;
  undecided: number;
  /** Who has something left to decide, with how much. */
  waiting_for: string[];
  /** Undecided items that nobody but their holder could review. */
  unassigned: number;
  date_closed: string | null;
  closed_by: string;
  comment: string;
} & Identified &
  Created &
  InOrganisation;

/** One person's access by one rule, to those of its hosts that have the same owners. */
export type ReviewItemRow = {
  id: number;
  user_id: string;
  name: string;
  username: string;
  mfa: MfaState;
  mfa_display: string;
  rule: string;
  /** The groups through which the rule names them. */
  through: string;
  hosts: string;
  system_users: string;
  date_expired: string;
  date_used: string | null;
  decision: 'undecided' | 'keep' | 'revoke';
  decision_display: string;
  reviewers: string;
  /** Each decision and each passing on, in words. */
  history: string[];
  campaign: string;
  campaign_name: string;
  date_due: string;
  is_open: boolean;
};

/** How many, and the names of the first. */
export type SomeHosts = { count: number; names: string[] };

export type Revocation = {
  /** Sent back to apply exactly this. */
  digest: string;
  items: {
    id: number;
    person: string;
    rule: string;
    /** The rule no longer gives them any of it. */
    isGone: boolean;
    /** Those that they can connect to now, and then cannot. */
    loses: SomeHosts;
    keeps: { rule: string; systemUsers: string[]; isFuture: boolean; hosts: SomeHosts }[];
  }[];
  /** Each write, in words. */
  changes: string[];
};

const path = '/api/v1/gatehouse/campaigns/';
const queue = '/api/v1/gatehouse/review-queue/';

const itemRows = { row: typed<ReviewItemRow>(), qualifierField: 'rule', shows: ['campaigns'] } as const;
const changes = ['campaigns'] as const;

export const campaignResources = {
  campaigns: { path, row: typed<CampaignRow>() },
  campaignItems: { path: `${path}:campaign/items/`, ...itemRows },
  campaignReviewers: { path: `${path}:campaign/reviewers/`, row: typed<UserName>(), qualifierField: 'username' },
  reviewQueue: { path: queue, ...itemRows },
} as const;

export const campaignOperations = {
  keepAccess: { method: 'POST', path: `${queue}keep/`, changes },
  passReviewOn: { method: 'POST', path: `${queue}pass-on/`, changes },
  previewRevocation: { method: 'POST', path: `${queue}preview/`, answer: typed<Revocation>() },
  revokeAccess: {
    method: 'POST',
    path: `${queue}revoke/`,
    changes: ['campaigns', 'assetPermissions', 'applicationPermissions', 'groups', 'users'],
  },
  remindReviewers: { method: 'POST', path: `${path}:id/remind/`, changes },
  closeCampaign: { method: 'POST', path: `${path}:id/close/`, changes },
  campaignEvidence: { method: 'GET', path: `${path}:id/evidence/` },
} as const;
