import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { ownersOfAsset } from '../assets/owners';
import { ticketsInProgress } from '../common/beyondScope';
import { type AssetRequest, keepingHosts, termsOf } from './details';
import { recordStep } from './history';
import { refreshParticipants, retireNotices } from './notices';
import type { Ticket } from './tickets';
import { handToApprovers } from './workflow';

/** The hosts of a request that the same people own. `owners` is empty for those that nobody but the applicant does. */
export interface OwnedPart {
  details: AssetRequest;
  owners: string[];
}

/** Each part becomes a ticket, so that nobody decides about another owner's host, or is passed by. */
export function splitByOwners(request: AssetRequest, applicant: string, context: Context): OwnedPart[] {
  const assets = context.records('assets').all(isIn('assets.id', request.apply_assets));
  const parts = new Map<string, { hosts: string[]; owners: string[] }>();
  for (const asset of assets) {
    const owners = ownersOfAsset(asset, context, applicant).toSorted();
    const part = parts.get(owners.join()) ?? { hosts: [], owners };
    part.hosts.push(asset.id);
    parts.set(owners.join(), part);
  }
  return [...parts.values()].map(({ hosts, owners }) => ({ details: keepingHosts(request, hosts), owners }));
}

/** Those who own every host that is left in it. Undefined where none is left, and the ticket can only be rejected. */
function presentOwners(ticket: Ticket, request: AssetRequest, context: Context): string[] | undefined {
  const [first, ...others] = splitByOwners(termsOf(request), ticket.applicant ?? '', context.within(ticket.org_id));
  const owners = first?.owners.filter((id) => others.every((part) => part.owners.includes(id)));
  const fresh = owners?.filter((id) => !ticket.process_map.some(({ decided }) => decided?.by === id));
  return fresh?.length ? fresh : owners;
}

/** A level that went to owners follows them: whoever no longer owns the hosts no longer decides about them. */
export function followOwners(context: Context): void {
  const records = ticketsInProgress(context);
  for (const before of records.all({ type: 'apply_asset' })) {
    const step = before.process_map[before.approval_step - 1];
    if (!step?.asks_owners || before.details.type !== 'apply_asset') continue;
    const assignees = presentOwners(before, before.details, context);
    if (!assignees || assignees.join() === step.assignees.toSorted().join()) continue;
    const assignees_display = assignees.map((id) => context.describe('users', id));
    records.set(before, {
      process_map: before.process_map.with(before.approval_step - 1, { ...step, assignees, assignees_display }),
    });
    const ticket = records.get(before.id);
    retireNotices(before, context);
    if (assignees.length > 0) recordStep('reassigned', before, ticket, context);
    handToApprovers(ticket, context);
    refreshParticipants(ticket, context);
  }
}
