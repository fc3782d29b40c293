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
  return { ...details, type: undefined, ...wordedParts(details, context) };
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
    ...presentDetails(details, context),
    ...(actions && {
      apply_actions_display: actions.map((action) => choiceName(context.request.language, 'grantAction', action)),
    }),
  };
  return SUMMARY.filter((name) => name in meta).map((name) => [
    findLabel(name, context) ?? name,
    valueText(meta[name]),
  ]);
}
