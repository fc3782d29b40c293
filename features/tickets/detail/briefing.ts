import { skipToken } from '@reduxjs/toolkit/query';
import type { AssetRow, SystemUserRow } from '@contract/endpoints/assets';
import { hasExtension } from '@contract/settings/publicSettings';
import type { HostBriefing, SignInProspect, TicketRow } from '@contract/tickets/tickets';
import { allows } from '@kit/registry/access';
import { api } from '@store/api';
import { useOperation, useViewer } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { fromEndpoints, type Send } from '@store/send';

/** Each takes three requests. */
const MOST_HOSTS_ON_A_CORE = 10;

function obstacleOf(asset: AssetRow, account: SystemUserRow): SignInProspect | undefined {
  if (!asset.is_active) return 'inactive';
  if (!asset.protocols.some((entry) => entry.startsWith(`${account.protocol}/`))) return 'noProtocol';
  return account.login_mode === 'manual' ? 'manual' : undefined;
}

async function gather({ applicant, meta }: TicketRow, send: Send): Promise<HostBriefing[]> {
  const accounts = await Promise.all(
    (meta.apply_system_users ?? []).map((id) => send(resourceApi('systemUsers').get, { id })),
  );
  return Promise.all(
    (meta.apply_assets ?? []).slice(0, MOST_HOSTS_ON_A_CORE).map(async (id) => {
      const [asset, held, links] = await Promise.all([
        send(resourceApi('assets').get, { id }),
        send(operationApi('userAssetSystemUsers'), { parameters: { user: applicant ?? '', asset: id } }),
        send(resourceApi('accounts').list, { parameters: { asset: id, limit: 100 } }),
      ]);
      const tested = (account: SystemUserRow): SignInProspect =>
        links.results.find((link) => link.asset === id && link.systemuser === account.id)?.connectivity ?? 'unknown';
      return {
        id,
        name: `${asset.hostname}(${asset.ip})`,
        held: held.map(({ name, actions = [] }) => ({ name, actions })),
        accounts: accounts.map((account) => ({
          name: `${account.name}(${account.username})`,
          prospect: obstacleOf(asset, account) ?? tested(account),
        })),
      };
    }),
  );
}

const { endpoints } = api.injectEndpoints({
  endpoints: (build) => ({
    briefingFromCore: build.query<HostBriefing[], TicketRow>({
      queryFn: (ticket, store) => fromEndpoints(store, ticket.org_id, (send) => gather(ticket, send)),
      providesTags: ['assetPermissions', 'accounts'],
    }),
  }),
});

/** A core has no such answer, but lets an admin read what it is made of. */
export function useBriefing(ticket: TicketRow): { hosts?: HostBriefing[]; isOffered: boolean; hasFailed: boolean } {
  const viewer = useViewer();
  const isServed = hasExtension(viewer.settings, 'requestTerms');
  const isGathered = !isServed && allows({ permission: 'admin' }, viewer);
  // Quiet, since it is refused the moment that somebody has decided.
  const served = useOperation('ticketBriefing', { ticket: ticket.id }, isServed, { quiet: [403] });
  const gathered = endpoints.briefingFromCore.useQuery(isGathered ? ticket : skipToken);
  return {
    hosts: served.isCurrent ? served.data : gathered.currentData,
    isOffered: isServed || isGathered,
    hasFailed: Boolean(served.error ?? gathered.error),
  };
}
