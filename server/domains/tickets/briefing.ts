import { actionsOf } from '@contract/access/grants';
import type { HostBriefing, SignInProspect } from '@contract/tickets/tickets';
import { formatWireTime } from '@contract/time/datetime';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { forbidden } from '../../engine/requests/errors';
import { defineOperation } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { loginFor } from '../hosts/logins';
import { accessTo } from '../permissions/access';
import { ableApprovers } from './approvers';
import { type AssetRequest, termsOf } from './details';

/** Hosts times system users. The console says how many hosts are left out. */
const MOST_PAIRS = 500;

/** Goes by what is stored. It connects to nothing. */
function prospectOf(
  asset: Stored<'assets'>,
  systemUser: Stored<'systemUsers'> | undefined,
  username: string,
  home: Context,
): SignInProspect {
  if (!systemUser) return 'deleted';
  if (!asset.is_active) return 'inactive';
  if (!asset.protocols.some((entry) => entry.startsWith(`${systemUser.protocol}/`))) return 'noProtocol';
  if (systemUser.protocol !== 'ssh') return 'unsupported';
  if (systemUser.login_mode === 'manual') return 'manual';
  const login = loginFor(home, asset, systemUser, username);
  if ((login.from ?? login).credentials.length === 0) return 'noSecret';
  const link = home.records('accounts').first({ asset: asset.id, systemuser: systemUser.id });
  return link?.connectivity ?? 'unknown';
}

function briefOn(request: AssetRequest, applicant: string, home: Context): HostBriefing[] {
  const username = home.lookup('users', applicant)?.username ?? '';
  const most = Math.ceil(MOST_PAIRS / request.apply_system_users.length);
  return request.apply_assets.slice(0, most).map((id, place) => {
    const asset = home.records('assets').find(id);
    return {
      id,
      name: request.apply_assets_display[place] ?? '',
      held: accessTo(home, applicant, id).logins.map(({ systemUser, actions, ends }) => ({
        name: systemUser.name,
        actions: actionsOf(actions),
        date_expired: formatWireTime(ends, home.request.zone),
      })),
      accounts: request.apply_system_users.map((account, index) => ({
        name: request.apply_system_users_display[index] ?? '',
        prospect: asset ? prospectOf(asset, home.lookup('systemUsers', account), username, home) : 'deleted',
      })),
    };
  });
}

/** For whoever can decide the ticket now, whatever their role, and about its hosts alone. */
export const ticketBriefing = defineOperation('ticketBriefing', {
  rule: signedIn,
  run(context) {
    const ticket = context.records('tickets').get(context.parameter('ticket'));
    if (!ableApprovers(ticket, context).includes(context.caller.id)) throw forbidden(context.t('ticket.notApprover'));
    const { details, applicant, org_id } = ticket;
    return details.type === 'apply_asset' ? briefOn(termsOf(details), applicant ?? '', context.within(org_id)) : [];
  },
});
