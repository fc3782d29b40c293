import type { ReactNode } from 'react';
import { skipToken } from '@reduxjs/toolkit/query';
import type { ResourceName } from '@contract/endpoints';
import type { TicketRow } from '@contract/tickets/tickets';
import { type MessageKey, useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { DateValue } from '@kit/values/basicFormatters';
import { Facts } from '@kit/values/Facts';
import type { ShownField } from '@kit/values/formatter';
import { api } from '@store/api';
import { isApiError } from '@store/apiError';
import { useViewer } from '@store/hooks';
import { recordUrl } from '@store/resourceRequests';
import { fact, PermissionLink, permissionsOf, requestedFacts } from './facts';
import { cutDown } from './terms';

type Period = NonNullable<TicketRow['granted']>;

type Shown = TicketRow & { absence?: string };

const NOT_REPEATED = ['meta', 'meta.apply_type', 'meta.apply_date_start', 'meta.apply_date_expired'];

const PERIOD: ShownField<Shown>[] = [
  { field: 'granted.date_start', title: 'tickets:from', cell: DateValue },
  { field: 'granted.date_expired', title: 'tickets:until', cell: DateValue },
];

const { endpoints } = api.injectEndpoints({
  endpoints: (build) => ({
    // Quiet, since an auditor is refused and that is no fault.
    grantedPermission: build.query<Period, { resource: ResourceName; id: string; organisation: string }>({
      query: ({ resource, id, organisation }) => ({ url: recordUrl(resource, id), organisation, quiet: [403, 404] }),
      providesTags: (_result, _error, { resource }) => [resource],
    }),
  }),
});

/** The dates of the permission itself, or why there are none to show. Neither while they are being read. */
function useGranted(ticket: TicketRow): { granted?: Period; absence?: MessageKey } {
  const { id, org_id: organisation, granted } = ticket;
  const mayRead = useViewer().organisations.some((each) => each.id === organisation);
  const { currentData, error } = endpoints.grantedPermission.useQuery(
    granted === undefined && mayRead ? { resource: permissionsOf(ticket), id, organisation } : skipToken,
  );
  const status = isApiError(error) ? error.status : undefined;
  if (granted) return { granted };
  if (granted === null || status === 404) return { absence: 'tickets:granted.deleted' };
  if (!mayRead || status === 403) return { absence: 'tickets:granted.forAdmins' };
  return error ? { absence: 'state.failed' } : { granted: currentData };
}

/** What was asked for may not be what holds: a core can read the period in another zone, and an admin can edit it. */
export function GrantedCard({ ticket }: { ticket: TicketRow }): ReactNode {
  const t = useText();
  const { granted, absence } = useGranted(ticket);
  const facts: ShownField<Shown>[] = [
    fact('apply_permission_name', 'tickets:permission', PermissionLink),
    ...requestedFacts(ticket).filter(({ field }) => !NOT_REPEATED.includes(field)),
    ...(granted ? PERIOD : []),
    ...(absence ? [{ field: 'absence', title: 'tickets:period' } as const] : []),
  ];
  return (
    <Card title={t('tickets:granted')}>
      <Facts
        resource="tickets"
        row={{ ...cutDown(ticket), granted, absence: absence && t(absence) }}
        facts={facts}
        fields={undefined}
      />
    </Card>
  );
}
