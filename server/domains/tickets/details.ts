import { formatWireTime } from '@contract/time/datetime';
import type { ApplicationCategory, ApplicationType } from '@contract/assets/applications';
import { actionsOf, singleActionsOf } from '@contract/access/grants';
import { type Row, valueText } from '@contract/api/json';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import type { Context } from '../../engine/requests/context';
import { findLabel } from '../../engine/requests/metadata';
import { choiceName } from '../../engine/requests/texts';
import type { Fact } from '../common/notices';

/** Names are kept beside ids, so that a ticket still says what was asked for once that is deleted. */
interface AccessRequest {
  apply_permission_name: string;
  apply_system_users: string[];
  apply_system_users_display: string[];
  apply_date_start: number;
  apply_date_expired: number;
  /** What the approvers have left of it, where that is less. */
  approved?: { end: number; hosts: string[] };
}

export interface AssetRequest extends AccessRequest {
  type: 'apply_asset';
  apply_assets: string[];
  apply_assets_display: string[];
  apply_actions: number;
}

export interface ApplicationRequest extends AccessRequest {
  type: 'apply_application';
  apply_category: ApplicationCategory;
  apply_type: ApplicationType;
  apply_applications: string[];
  apply_applications_display: string[];
}

/** What a ticket asks for. The names are those of `meta` on the wire. */
export type Details =
  | AssetRequest
  | ApplicationRequest
  | { type: 'general' }
  | { type: 'login_confirm'; apply_login_ip: string; apply_login_city: string; apply_login_datetime: number }
  | {
      type: 'login_asset_confirm';
      apply_login_user: string;
      apply_login_asset: string;
      apply_login_system_user: string;
    }
  | {
      type: 'command_confirm';
      apply_run_user: string;
      apply_run_asset: string;
      apply_run_system_user: string;
      apply_run_command: string;
      apply_from_session_id: string;
      apply_from_cmd_filter_id: string;
      apply_from_cmd_filter_rule_id: string;
    };

export type AccessDetails = AssetRequest | ApplicationRequest;

export const isAccessRequest = (details: Details): details is AccessDetails =>
  details.type === 'apply_asset' || details.type === 'apply_application';

export function keepingHosts(request: AssetRequest, hosts: readonly string[]): AssetRequest {
  const kept = new Set(hosts);
  const isKept = (_: string, place: number): boolean => kept.has(request.apply_assets[place] ?? '');
  return {
    ...request,
    apply_assets: request.apply_assets.filter(isKept),
    apply_assets_display: request.apply_assets_display.filter(isKept),
  };
}

/** The request as it would be granted now. */
export function termsOf<Request extends AccessDetails>(request: Request): Request;
export function termsOf(request: AccessDetails): AccessDetails {
  if (!request.approved) return request;
  const kept = request.type === 'apply_asset' ? keepingHosts(request, request.approved.hosts) : request;
  return { ...kept, apply_date_expired: request.approved.end, approved: undefined };
}

function approvedParts(details: Details, { request }: Context): Row {
  if (!isAccessRequest(details) || !details.approved) return {};
  const terms = termsOf(details);
  return {
    approve_date_expired: formatWireTime(terms.apply_date_expired, request.zone),
    ...(terms.type === 'apply_asset' && {
      approve_assets: terms.apply_assets,
      approve_assets_display: terms.apply_assets_display,
    }),
  };
}

function wordedParts(details: Details, { request: { zone, language } }: Context): Row {
  const period = ({ apply_date_start, apply_date_expired }: AccessRequest): Row => ({
    apply_date_start: formatWireTime(apply_date_start, zone),
    apply_date_expired: formatWireTime(apply_date_expired, zone),
  });
  switch (details.type) {
    case 'apply_asset': {
      const actions = actionsOf(details.apply_actions);
      return {
        ...period(details),
        apply_actions: actions,
        apply_actions_display: actions.map((action) => choiceName(language, 'grantAction', action)),
      };
    }
    case 'apply_application':
      return {
        ...period(details),
        apply_category_display: choiceName(language, 'applicationCategory', details.apply_category),
        apply_type_display: choiceName(language, 'applicationType', details.apply_type),
      };
    case 'login_confirm':
      return { apply_login_datetime: formatWireTime(details.apply_login_datetime, zone) };
    case 'command_confirm':
      return { apply_run_command: maskCredentials(details.apply_run_command) };
    default:
      return {};
  }
}

export function presentDetails(details: Details, context: Context): Row {
  return {
    ...details,
    type: undefined,
    approved: undefined,
    ...wordedParts(details, context),
    ...approvedParts(details, context),
  };
}

/** What an approver has to read, in order. A ticket has those that belong to its type. */
const SUMMARY = [
  'apply_assets_display',
  'apply_type_display',
  'apply_applications_display',
  'apply_system_users_display',
  'apply_actions_display',
  'apply_date_start',
  'apply_date_expired',
  'apply_login_ip',
  'apply_login_datetime',
  'apply_login_asset',
  'apply_login_system_user',
  'apply_run_asset',
  'apply_run_system_user',
  'apply_run_command',
];

export function summariseDetails(details: Details, context: Context): Fact[] {
  const actions = details.type === 'apply_asset' && singleActionsOf(details.apply_actions);
  const meta: Row = {
    ...presentDetails(isAccessRequest(details) ? termsOf(details) : details, context),
    ...(actions && {
      apply_actions_display: actions.map((action) => choiceName(context.request.language, 'grantAction', action)),
    }),
  };
  return SUMMARY.filter((name) => name in meta).map((name) => [
    findLabel(name, context) ?? name,
    valueText(meta[name]),
  ]);
}
