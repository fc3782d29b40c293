import type { RequestLimits } from '../tickets/limits';
import type { ApprovalStrategy, HostBriefing, TicketRow, TicketType, UndecidedTicket } from '../tickets/tickets';
import type { ApplicationRow } from './applications';
import type { AssetSuggestion, SystemUserRow } from './assets';
import type { Created, Identified, InOrganisation, Updated } from './common';
import { typed } from './declaration';
import type { UserName } from './identity';

export type ApprovalLevel = {
  level: number;
  strategy: ApprovalStrategy;
  strategy_display?: string;
  /** The hosts' owners decide, and the strategy is for hosts that have none. */
  asks_owners?: boolean;
  assignees_read_only: string[];
  assignees_display: string[];
};

export type TicketFlowRow = {
  type: TicketType;
  type_display: string;
  approval_level: number;
  rules: ApprovalLevel[];
} & Partial<RequestLimits> &
  Identified &
  Created &
  Updated &
  InOrganisation;

export type TicketComment = Identified & { user_display: string; body: string; date_created: string };

export type SystemUserSuggestion = Pick<SystemUserRow, 'id' | 'name' | 'username'>;

export type ApplicationSuggestion = Pick<ApplicationRow, 'id' | 'name'>;

const base = '/api/v1/tickets';
const extension = '/api/v1/gatehouse/tickets/:ticket';

const requestable = '/api/v1/gatehouse/requestable-assets/';

const decision = (verb: string) =>
  ({ method: 'PUT', path: `${base}/tickets/:id/${verb}/`, changes: ['tickets'] }) as const;

export const ticketResources = {
  tickets: {
    path: `${base}/tickets/`,
    row: typed<TicketRow>(),
    nameField: 'title',
    shows: ['assetPermissions', 'applicationPermissions'],
  },
  ticketFlows: { path: `${base}/flows/`, row: typed<TicketFlowRow>(), nameField: 'type_display', shows: ['users'] },
  // Open to anyone who asks for access. Each gives ten matches at most.
  assetSuggestions: {
    path: '/api/v1/assets/assets/suggestions/',
    row: typed<AssetSuggestion>(),
    nameField: 'hostname',
  },
  systemUserSuggestions: { path: '/api/v1/assets/system-users/suggestions/', row: typed<SystemUserSuggestion>() },
  applicationSuggestions: {
    path: '/api/v1/applications/applications/suggestions/',
    row: typed<ApplicationSuggestion>(),
  },
  /** As `assetSuggestions`, but in pages. */
  requestableAssets: { path: requestable, row: typed<AssetSuggestion>(), nameField: 'hostname' },
  approverSuggestions: {
    path: `${extension}/candidates/`,
    row: typed<UserName>(),
    qualifierField: 'username',
    shows: ['users'],
  },
} as const;

export const ticketOperations = {
  openTicket: { method: 'POST', path: `${base}/tickets/open/`, answer: typed<TicketRow>(), changes: ['tickets'] },
  approveTicket: { ...decision('approve'), changes: ['tickets', 'assetPermissions', 'applicationPermissions'] },
  rejectTicket: decision('reject'),
  closeTicket: decision('close'),
  reassignTicket: { method: 'PUT', path: `${extension}/approvers/`, changes: ['tickets'] },
  suggestApprovers: { method: 'GET', path: `${extension}/candidates/`, answer: typed<UserName[]>() },
  ticketBriefing: {
    method: 'GET',
    path: `${extension}/briefing/`,
    answer: typed<HostBriefing[]>(),
    shows: ['assetPermissions', 'accounts'],
  },
  requestLimits: {
    method: 'GET',
    path: '/api/v1/gatehouse/request-limits/',
    answer: typed<(RequestLimits & { org_id: string; type: TicketType })[]>(),
    shows: ['ticketFlows'],
  },
  browseAssets: {
    method: 'GET',
    path: requestable,
    answer: typed<{ count: number; next: string | null; results: AssetSuggestion[] }>(),
  },
  undecidedTickets: { method: 'GET', path: '/api/v1/gatehouse/undecided-tickets/', answer: typed<UndecidedTicket[]>() },
  ticketComments: { method: 'GET', path: `${base}/comments/`, answer: typed<TicketComment[]>(), shows: ['tickets'] },
  commentOnTicket: { method: 'POST', path: `${base}/comments/`, changes: ['tickets'] },
  saveTicketFlow: {
    method: 'PUT',
    path: `${base}/flows/:id/`,
    answer: typed<TicketFlowRow>(),
    changes: ['ticketFlows'],
  },
  suggestSystemUsers: {
    method: 'GET',
    path: '/api/v1/assets/system-users/suggestions/',
    answer: typed<SystemUserSuggestion[]>(),
  },
  suggestApplications: {
    method: 'GET',
    path: '/api/v1/applications/applications/suggestions/',
    answer: typed<ApplicationSuggestion[]>(),
  },
} as const;
