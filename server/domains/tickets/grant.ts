import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { type Refusal, refusal } from '../../engine/requests/errors';
import { rolesOf } from '../identity/membership';
import type { ApplicationRequest, AssetRequest } from './details';
import type { Ticket } from './tickets';

/** System admins and auditors belong to every organisation without being listed in it. */
export function belongsHere(userId: string, context: Context): boolean {
  const user = context.lookup('users', userId);
  return user !== undefined && !context.isRoot && (user.role !== 'User' || rolesOf(context, userId).length > 0);
}

/**
 * Creates the permission that an approved request asked for. It has the ticket's id, so the primary key alone rules
 * out a second one. Time has passed since the request: what has been deleted is left out, and an approval that would
 * grant nothing is refused.
 */
export function grantAccess(ticket: Ticket, request: AssetRequest | ApplicationRequest, context: Context): void {
  // In Gatehouse's name, since an approver from elsewhere would put the entry in their own organisation's log.
  const home = context.within(ticket.org_id).as(undefined);
  const pointless = (reason: 'applicantLeft' | 'periodOver' | 'nothingLeft'): Refusal =>
    refusal(400, 'nothing_to_grant', context.t(`ticket.${reason}`));
  const remaining = (table: 'assets' | 'applications' | 'systemUsers', ids: string[]): string[] => {
    const records = home.records(table);
    const found = records.ids(isIn(`${records.model.table}.id`, ids));
    if (found.length === 0) throw pointless('nothingLeft');
    return found;
  };
  if (!ticket.applicant || !belongsHere(ticket.applicant, home)) throw pointless('applicantLeft');
  if (request.apply_date_expired <= context.request.time) throw pointless('periodOver');
  const shared = {
    id: ticket.id,
    name: request.apply_permission_name,
    users: [ticket.applicant],
    system_users: remaining('systemUsers', request.apply_system_users),
    date_start: request.apply_date_start,
    date_expired: request.apply_date_expired,
    from_ticket: true,
    created_by: ticket.process_map.map(({ decided }) => decided?.name).join(', '),
    comment: ticket.comment,
  };
  if (request.type === 'apply_asset') {
    const assets = remaining('assets', request.apply_assets);
    home.records('assetPermissions').create({ ...shared, assets, actions: request.apply_actions });
  } else {
    const applications = remaining('applications', request.apply_applications);
    home
      .records('applicationPermissions')
      .create({ ...shared, applications, category: request.apply_category, type: request.apply_type });
  }
}
